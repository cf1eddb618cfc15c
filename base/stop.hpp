#pragma once

#include <atomic>
#include <exception>

namespace pzl {

// Thrown by work that has no partial result to return.
struct Stopped : std::exception {
  const char* what() const noexcept override { return "stopped"; }
};

#ifdef __EMSCRIPTEN__
// A browser's worker has no second thread and no signals, so its host keeps time here.
void ring_due_alarms();
#else
inline void ring_due_alarms() {}
#endif

// Asks long work to end. `request` is safe from any thread and from a signal handler.
class Stop {
 public:
  constexpr Stop() = default;
  // Also counts as requested whenever `parent` is.
  constexpr explicit Stop(const Stop* parent) : parent_(parent) {}

  static const Stop& never() {
    static constinit Stop stop;
    return stop;
  }

  void request() { requested_.store(true, std::memory_order_relaxed); }
  bool requested() const {
    ring_due_alarms();
    return requested_.load(std::memory_order_relaxed) || (parent_ && parent_->requested());
  }
  void throw_if_requested() const {
    if (requested()) throw Stopped();
  }

 private:
  std::atomic<bool> requested_ = false;
  const Stop* parent_ = nullptr;
};

}  // namespace pzl

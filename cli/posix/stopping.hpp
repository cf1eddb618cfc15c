// What ends a run early: signals and the clock.
#pragma once

#include <memory>
#include <optional>

#include "base/stop.hpp"
#include "base/stopwatch.hpp"

namespace pzl {

// Ctrl-C, SIGTERM and SIGHUP then request `interrupts`; another one a second later ends the process
// there and then. A closed pipe or a full quota becomes an error of the write that meets it.
void handle_signals();
const Stop& interrupts();
// The file to remove if the process is ended there and then; null for none.
void remove_on_abort(const char* path);

// A Stop that is requested after so many seconds, if any, or when its parent is.
class Deadline {
 public:
  Deadline(std::optional<double> seconds, const Stop& parent);
  ~Deadline();

  // Sets the time, if the constructor did not. At most once.
  void start(double seconds);

  const Stop& stop() const { return stop_; }
  bool has_passed() const { return passed_; }

 private:
  struct Timer;
  Stop stop_;
  std::atomic<bool> passed_ = false;
  std::unique_ptr<Timer> timer_;
};

}  // namespace pzl

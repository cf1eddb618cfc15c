#pragma once

#include "verbs/host.hpp"

namespace pzl {

// A Stop that is requested when its time has passed, or when its parent is.
class Deadline {
 public:
  explicit Deadline(const Stop& parent) : stop_(&parent) {}

  // `also` is called from any thread once the time has passed.
  void start(
      Host& host, double seconds, std::function<void()> also = [] {}) {
    alarm_ = host.set_alarm(seconds, [this, also = std::move(also)] {
      passed_ = true;
      stop_.request();
      also();
    });
  }
  const Stop& stop() const { return stop_; }
  bool has_passed() const { return passed_; }

 private:
  Stop stop_;
  std::atomic<bool> passed_ = false;
  Host::Alarm alarm_;  // Last, so that it cannot ring once the rest is gone.
};

}  // namespace pzl

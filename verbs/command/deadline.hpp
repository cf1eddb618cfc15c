#pragma once

#include "verbs/host.hpp"

namespace pzl {

// A Stop that is requested when its time has passed, or when its parent is.
class Deadline {
 public:
  explicit Deadline(const Stop& parent) : stop_(&parent) {}

  void start(Host& host, double seconds) {
    alarm_ = host.set_alarm(seconds, [this] {
      passed_ = true;
      stop_.request();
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

#pragma once

#include <cstddef>
#include <utility>

#include "base/stop.hpp"

namespace pzl {

// The Stop of this thread's run, for work that is handed none: arithmetic, and the building of
// large tables. These nest, and the threads of a Crew take over that of the thread that starts
// them.
class AmbientStop {
 public:
  explicit AmbientStop(const Stop& stop) : outer_(std::exchange(innermost_, &stop)) {}
  AmbientStop(const AmbientStop&) = delete;
  AmbientStop& operator=(const AmbientStop&) = delete;
  ~AmbientStop() { innermost_ = outer_; }

  static const Stop& current() { return innermost_ ? *innermost_ : Stop::never(); }
  // For a loop of short steps. One of few steps never throws.
  static void poll(std::size_t step) {
    if ((step + 1) % (1 << 16) == 0) current().throw_if_requested();
  }

 private:
  static constinit inline thread_local const Stop* innermost_ = nullptr;

  const Stop* outer_;
};

}  // namespace pzl

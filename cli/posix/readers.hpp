// Waiting for whoever reads our output, in a way that can be stopped on any thread.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <functional>
#include <string>
#include <string_view>

#include "base/stop.hpp"

namespace pzl {

// A reader may take as long as it likes, until there is an interrupt or the run is overdue. Then
// one that takes nothing for a moment is given up, and the error is EINTR.
class Readers {
 public:
  // Comes before any thread is started.
  explicit Readers(const Stop& interrupts);

  // Gives 0, or the error.
  int write_all(int descriptor, std::string_view bytes);
  // For a device or a named pipe. Gives a descriptor, or -1 with `errno` set.
  int open_stream(const std::string& path);

  bool must_end() const { return overdue || interrupts_.requested(); }

  std::atomic<bool> overdue = false;

 private:
  ssize_t wait_for(const std::function<ssize_t()>& call);

  const Stop& interrupts_;
  // Shared, since one reader often has both stdout and stderr.
  std::atomic<int> idle_ticks_ = 0;
};

}  // namespace pzl

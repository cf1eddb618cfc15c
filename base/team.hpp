#pragma once

#include <atomic>
#include <cstddef>
#include <deque>

#include "base/crew.hpp"

namespace pzl {

// Runs many short loops, each on several threads. The caller is one of them, and never waits for
// another to arrive. The others start when they are first wanted.
class Team {
 public:
  // No two calls at one time have the same `member`. The caller's is 0.
  using Task = std::function<void(std::size_t index, unsigned member)>;

  // Calls `task` for each index below `size`. A member tends to get the same ones in each loop, so
  // that it finds their data in its cache. An exception ends the loop, and is thrown again here.
  void for_each(std::size_t size, unsigned threads, const Task& task);

 private:
  struct alignas(64) Range {
    std::atomic<std::size_t> next = 0;
    std::size_t end = 0;
  };

  void serve();
  void work(unsigned member, const Task& task);

  // These change with the crew's lock held. The atomic ones are also watched without it.
  const Task* task_ = nullptr;  // Null once the loop wants no more members.
  std::deque<Range> ranges_;    // Per member.
  unsigned members_ = 0, started_ = 1, arrived_ = 1;
  std::atomic<std::size_t> loops_ = 0;
  std::atomic<unsigned> busy_ = 0;
  std::exception_ptr fault_;
  std::condition_variable idle_;
  Crew crew_;  // Last, so that its threads end before the rest goes.
};

}  // namespace pzl

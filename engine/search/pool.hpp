#pragma once

#include "base/crew.hpp"
#include "engine/search/exploration.hpp"

namespace pzl {

// One run of an Exploration on several threads. After each turn, a busy thread gives a tail of its
// task to an idle one. The calling thread hands over the solutions of the first task as they come.
class Exploration::Pool {
 public:
  Pool(Exploration& exploration, Work budget, unsigned threads);
  Status run();

 private:
  using TaskAt = std::list<Task>::iterator;

  void work();
  TaskAt claim(Crew::Lock& lock);
  void work_on(TaskAt task, Search& search, Crew::Lock& lock);
  bool has_room(TaskAt task) const;
  Status supervise();

  Exploration& all_;
  const Work work_limit_;
  const unsigned threads_;
  // Under the crew's lock, as is everything in the Exploration but an owned task's walk.
  std::size_t idle_ = 0;
  std::size_t unowned_ = 0;
  std::size_t waiting_bytes_ = 0;
  Crew crew_;  // Last, so that its threads end before the rest goes.
};

}  // namespace pzl

#pragma once

#include <list>

#include "base/crew.hpp"
#include "base/stopwatch.hpp"
#include "engine/long_run/portion.hpp"
#include "engine/solve/symmetry_plan.hpp"
#include "engine/symmetry/classes.hpp"

namespace pzl {

// Portions that threads work through. At every moment the list covers each solution exactly once: a
// portion is only ever replaced by its two sides of a choice, or the two sides by the portion.
class Worklist {
 public:
  Worklist(const std::vector<Portion>& portions, const SymmetryPlan& plan, Compiled& puzzle,
           Method method);

  // Calls `watch` many times a second on this thread, which is one of the `threads`, until all is
  // done or it returns false. Ends too once a portion is finished past the budget.
  void run(unsigned threads, Work budget, const std::function<bool()>& watch);
  std::vector<Portion> snapshot();
  // The work done since this was last called.
  Work take_work();

 private:
  struct Entry : Portion {
    bool claimed = false;
  };
  using EntryAt = std::list<Entry>::iterator;
  struct Worker;

  void work(const std::function<bool()>& watch);
  void split(EntryAt entry, const Part& choices, std::size_t branches);
  void finish(EntryAt entry, const ClassTally& tally);
  bool is_finished() const;

  Compiled& puzzle_;
  const Method method_;
  const SolutionClasses classes_;
  const std::vector<const Engine*> splitters_;
  Stop ended_;
  std::list<Entry> entries_;       // Under the crew's lock.
  Work budget_ = 0, untaken_ = 0;  // So are these.
  Crew crew_;
};

}  // namespace pzl

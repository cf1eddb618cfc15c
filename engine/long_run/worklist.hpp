#pragma once

#include <list>

#include "base/crew.hpp"
#include "engine/long_run/portion.hpp"
#include "engine/solve/engines.hpp"
#include "engine/solve/session.hpp"
#include "engine/solve/symmetry_plan.hpp"
#include "engine/symmetry/classes.hpp"

namespace pzl {

// Portions that threads work through. At every moment the list covers each solution exactly once: a
// portion is only ever replaced by its two sides of a choice, or the two sides by the portion.
class Worklist {
 public:
  Worklist(const std::vector<Portion>& portions, const SymmetryPlan& plan, Engines& engines,
           Session& session);

  // Calls `watch` many times a second on this thread, until all is done or it returns false.
  void run(const std::function<bool()>& watch);
  std::vector<Portion> snapshot();

 private:
  struct Entry : Portion {
    bool claimed = false;
  };
  using EntryAt = std::list<Entry>::iterator;
  struct Worker;

  void work();
  void split(EntryAt entry, const Part& choices, std::size_t branches);
  void finish(EntryAt entry, const ClassTally& tally);
  bool is_finished() const;

  Session& session_;
  const SolutionClasses classes_;
  const Engine& engine_;
  const std::vector<const Engine*> splitters_;
  Stop ended_;
  std::list<Entry> entries_;  // Under the crew's lock.
  Crew crew_;
};

}  // namespace pzl

// Which values occur in the solutions of a position. No answer depends on which solutions the
// engines happen to find. Nothing is worked out until it is asked for.
#pragma once

#include <map>

#include "engine/explain/hint/marks.hpp"
#include "engine/explain/hint/plain_rules.hpp"
#include "engine/solve/solve.hpp"

namespace pzl::hint {

class Prospects {
 public:
  // The position is `options.forced`. All but the options must outlive it.
  Prospects(Compiled& puzzle, SolveOptions options, const PlainRules& plain, const Marks& marks);

  // Values that occur: all those of the puzzle's own unknowns, and of options too if there is just
  // one solution.
  const ValueSet& known();
  // The same, but empty if it has not been asked for.
  const ValueSet& known_so_far() const { return known_; }
  // The value that all solutions give to one of these, which ascend. It takes one with few left.
  std::optional<Loss> sure_entry(std::vector<SlotId> open);
  // A value that is left to one of these, and that no solution gives it.
  std::optional<Loss> false_hope(const std::vector<SlotId>& open);

 private:
  void witness(const Assignment& solution, ValueSet& set) const;
  bool occurs(SlotId option, SlotValue truth);

  Compiled& puzzle_;
  SolveOptions options_;
  const PlainRules& plain_;
  const Marks& marks_;
  bool is_unique_ = false;
  ValueSet known_, seen_, refuted_;
};

}  // namespace pzl::hint

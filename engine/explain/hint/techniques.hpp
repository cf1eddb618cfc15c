// Ways to find values that can go, from the easiest to the hardest. None changes the marks.
#pragma once

#include <map>

#include "engine/explain/hint/plan.hpp"

namespace pzl::hint {

class Techniques {
 public:
  using Moves = std::vector<Move>;

  explicit Techniques(Reasoner& reasoner) : reasoner_(reasoner), marks_(reasoner.marks()) {}

  // What the propagation of each of these rules removes.
  Moves propagate_each(const Rules& rules);
  // Values that no way of obeying one rule uses, or two rules that overlap.
  Moves exhaust_each();
  Moves exhaust_pairs();
  // Values that lead to a dead end, with the fewest rules that are soon found. Those that are
  // `known` to occur are not tried. Propagation must be at rest.
  Moves try_values(const ValueSet& known);

 private:
  void exhaust(const Rules& rules, Work effort, Moves& moves);
  Losses unsupported(const Rules& rules, const std::vector<SlotId>& open, Work effort);
  std::size_t rank(std::vector<Claim>& claims, const Losses& foreseen);
  void refute_some(std::span<const Claim> claims, Work effort, Moves& moves);
  void shorten(Move& move);
  void widen(Move& move, const ValueSet& known);
  std::size_t size_of(const Move& move) const { return reasoner_.plain().size_of(move.rules); }

  Reasoner& reasoner_;
  Marks& marks_;
  ValueSet unseen_;
  // What `unsupported` gave for the rules when their unknowns last had these values.
  std::map<Rules, std::vector<std::pair<std::vector<Mask>, Losses>>> exhausted_;
};

}  // namespace pzl::hint

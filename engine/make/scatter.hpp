// Random demands all over the board. A search alone would close a loop, or use up a count, in the
// corner where it begins.
#pragma once

#include "base/hash.hpp"
#include "engine/backtrack/store/store.hpp"
#include "engine/solve/compiled.hpp"

namespace pzl {

// All of it throws Stopped on request.
class Scatter {
 public:
  // The puzzle has no objective, and must outlive it.
  explicit Scatter(Compiled& puzzle);

  // Gives a value to one visible slot after another, while the backtracker's reasoning sees no
  // clash with the rules and `forced`. So there may yet be no such solution.
  Part demands(const Part& forced, Work budget, Random& random) const;

 private:
  const Compiled& puzzle_;
  const backtrack::Network network_;
};

// Drops the last demands, which had the least room.
inline void loosen(Part& demands) { demands.resize(demands.size() * 3 / 4); }

// The slots that are no helpers.
std::vector<SlotId> visible_slots(const Model& model);

}  // namespace pzl

// From silent pencil marks to the few steps that one deduction needs.
#pragma once

#include "engine/explain/hint/path.hpp"
#include "engine/explain/hint/reasoner.hpp"

namespace pzl::hint {

// So many rules are still easy to take in as one step.
inline constexpr std::size_t kShortStep = 5;

// What some rules remove once the first `basis` moves are made.
struct Move {
  Rules rules;
  Losses losses;  // By unknown, and then by word.
  std::size_t basis = 0;
  Work effort = 0;  // Of the search that it takes, if propagation is not enough.
  Technique technique = Technique::Direct;
};

// The rules prove the claim from what has been shown. Fewer may do.
struct Lemma {
  Claim claim;
  Rules rules;
  Technique technique = Technique::Direct;  // The hardest of its moves.
};
// Each builds on those before it.
using Plan = std::vector<Lemma>;

// The marks are as before the moves. The goal's losses are the last claim of the plan; moves that
// it needs are part of its lemma if that stays short, and otherwise get their own.
Plan plan_for(Reasoner& reasoner, const std::vector<Move>& moves, const Move& goal);

}  // namespace pzl::hint

#include "base/mapped.hpp"
#include "engine/explain/givens_tester.hpp"
#include "engine/explain/why/diagnosis.hpp"

namespace pzl {
namespace {

Model without_givens(Model model) {
  std::erase_if(model.rules, is_given);
  model.clues.clear();
  return model;
}

Given as_given(const Model& model, const Rule& rule) {
  if (const std::optional<Choice> value = given_choice(model, rule)) return *value;
  if (const std::optional<GivenPiece> piece = given_piece(model, rule)) return *piece;
  return GivenClue{rule};
}

}  // namespace

SpareGivens spare_givens(Compiled& puzzle, const Assignment& solution,
                         const SolveOptions& options) {
  const Model& model = puzzle.model();
  const std::vector<RuleId> givens = all_givens(model);
  SpareGivens spare{givens.size()};
  if (givens.empty()) return spare;
  try {
    Variant rules(without_givens(model), puzzle);
    GivensTester tester(rules.puzzle, puzzle.symmetries(options.up_to), options);
    tester.take_up(solution,
                   mapped(givens, [&](RuleId rule) { return as_given(model, model.rules[rule]); }));
    std::vector<bool> on(givens.size(), true);
    std::vector<std::size_t> spare_alone;
    for (std::size_t i = 0; i < givens.size(); ++i) {
      if (tester.twin_without({&i, 1}, on)) continue;
      spare_alone.push_back(i);
      spare.alone.push_back(givens[i]);
    }
    for (const std::size_t i : spare_alone) {
      on[i] = !spare.together.empty() && tester.twin_without({&i, 1}, on);
      if (!on[i]) spare.together.push_back(givens[i]);
    }
  } catch (const Stopped&) {
    spare.complete = false;
  }
  return spare;
}

}  // namespace pzl

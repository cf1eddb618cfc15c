#include "engine/explain/why/diagnosis.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "engine/explain/attempt.hpp"
#include "engine/reasons/turning.hpp"

namespace pzl {
namespace {

std::vector<PieceId> newly_turned(const Model& model, const Model& freer,
                                  const Assignment& solution) {
  std::vector<PieceId> pieces;
  for (const PlacementId placement : placements_in(freer, solution)) {
    const PieceId piece = freer.placements[placement].piece;
    if (!std::ranges::binary_search(model.pieces[piece].orientations, freer.shape_of(placement))) {
      pieces.push_back(piece);
    }
  }
  sort_unique(pieces);
  return pieces;
}

std::optional<TurningCure> turning_cure(Compiled& puzzle, const SolveOptions& options) {
  const Model& model = puzzle.model();
  for (const Turning turning : freer_turnings(Turning::Fixed)) {
    const std::optional<Model> freer = with_freer_pieces(model, turning, puzzle.stop());
    if (!freer) continue;
    Compiled relaxed(*freer, puzzle);
    const Attempt attempt = attempt_to_solve(relaxed, options);
    if (attempt.solution)
      return TurningCure{turning, newly_turned(model, *freer, *attempt.solution)};
  }
  return std::nullopt;
}

NoSolution explain_none(Compiled& puzzle, const SolveOptions& options) {
  const std::optional<PlainReason>& plain = puzzle.plain_reason();
  std::vector<RuleId> suspects =
      plain ? plain->rules : indices<RuleId>(puzzle.model().rules.size());
  NoSolution none{plain, minimal_clash(puzzle, std::move(suspects), options)};
  none.complete = none.clash.minimal;
  try {
    none.cure = turning_cure(puzzle, options);
  } catch (const Stopped&) {
    none.complete = false;
  }
  return none;
}

TwoSolutions contrast(Assignment first, Assignment second) {
  std::vector<bool> differ(first.size());
  for (std::size_t slot = 0; slot < first.size(); ++slot)
    differ[slot] = first[slot] != second[slot];
  return {std::move(first), std::move(second), std::move(differ)};
}

}  // namespace

Diagnosis diagnose(Compiled& puzzle, const SolveOptions& options) {
  std::vector<Assignment> found = first_solutions(puzzle, options, 2);
  if (found.empty()) return explain_none(puzzle, options);
  if (found.size() == 1) return OneSolution{std::move(found[0]), spare_givens(puzzle, options)};
  std::ranges::sort(found);  // So that the same two are shown alike on every engine.
  return contrast(std::move(found[0]), std::move(found[1]));
}

}  // namespace pzl

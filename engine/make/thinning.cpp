#include "engine/make/thinning.hpp"

#include "engine/model/checker.hpp"

namespace pzl {

Thinner::Thinner(Compiled& puzzle, const std::vector<Site>& sites, const SolveOptions& options)
    : model_(puzzle.model()),
      sites_(sites),
      tester_(puzzle, puzzle.symmetries(options.up_to), options) {}

std::variant<std::vector<Thinner::Kept>, Thinner::Twin> Thinner::thin(
    const Assignment& solution, const std::vector<Bundle>& bundles) {
  const std::vector<Given> givens = givens_of(solution, bundles);
  tester_.take_up(solution, givens);
  std::vector<bool> on(givens.size(), true);
  if (std::optional<Assignment> twin = tester_.twin(on)) return Twin{std::move(*twin)};
  std::vector<Kept> kept;
  std::vector<std::size_t> tried;
  for (std::size_t bundle = 0, next = 0; bundle < bundles.size(); ++bundle) {
    tried.resize(bundles[bundle].size());
    for (std::size_t& given : tried) given = next++;
    if (std::optional<Assignment> twin = tester_.twin_without(tried, on)) {
      for (const std::size_t given : tried) tester_.keep(given);
      kept.push_back({bundle, std::move(*twin)});
    } else {
      for (const std::size_t given : tried) on[given] = false;
    }
  }
  return kept;
}

// Bundle after bundle.
std::vector<Given> Thinner::givens_of(const Assignment& solution,
                                      const std::vector<Bundle>& bundles) const {
  std::vector<Integer> values;
  std::vector<Given> givens;
  for (const Bundle& bundle : bundles) {
    for (const std::size_t index : bundle) {
      const Site& site = sites_[index];
      if (site.kind == Site::Kind::Value) {
        givens.emplace_back(Choice{SlotId(site.cell), solution[site.cell]});
      } else if (site.kind == Site::Kind::Piece) {
        const PieceId piece = model_.placements[solution[model_.cover_slot(site.cell)]].piece;
        givens.emplace_back(GivenPiece{site.cell, model_.pieces[piece].name});
      } else {
        if (values.empty()) values = node_values(model_, solution);
        givens.emplace_back(GivenClue{{.holds = site.is_defined}, site.value, values[site.value]});
      }
    }
  }
  return givens;
}

bool is_only_solution(Compiled& puzzle, const Assignment& solution, const SolveOptions& options) {
  GivensTester tester(puzzle, puzzle.symmetries(options.up_to), options);
  tester.take_up(solution, {});
  return !tester.twin({});
}

}  // namespace pzl

#include "engine/explain/overview.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "engine/reasons/givens.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {
namespace {

std::vector<UnknownGroup> unknown_groups(const Model& model) {
  std::vector<UnknownGroup> groups;
  if (model.has_values() && !model.cells.empty()) {
    groups.push_back({"", SlotId(0), model.cells.size(), {}});
  }
  for (const Variable& variable : model.variables) {
    if (variable.size == 0) continue;
    groups.push_back({variable.name, variable.first, variable.size, variable.lengths});
  }
  if (model.has_links()) groups.push_back({"", model.links.first, model.links.ends.size(), {}});
  std::ranges::sort(groups, {}, &UnknownGroup::first);
  return groups;
}

std::vector<std::vector<RuleId>> rules_by_statement(const Model& model) {
  std::vector<std::vector<RuleId>> statements;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> by_place;
  for (const RuleId rule : rules_of_kind(model, Rule::Kind::Require)) {
    const Span span = model.rules[rule].span;
    const auto entry = by_place.try_emplace({span.file, span.begin}, statements.size());
    if (entry.second) statements.emplace_back();
    statements[entry.first->second].push_back(rule);
  }
  return statements;
}

// Adds cells until no symmetry that moves any cell leaves all of them in place.
std::vector<CellId> landmark_cells(const std::vector<Symmetry>& symmetries) {
  std::vector<CellId> landmarks;
  for (const Symmetry& symmetry : symmetries) {
    const auto moves = [&](CellId cell) { return symmetry.image[cell] != cell; };
    if (std::ranges::any_of(landmarks, moves)) continue;
    const std::vector<CellId> images = symmetry.image.list();
    const auto moved = std::ranges::find_if(images, moves);
    if (moved != images.end()) landmarks.push_back(symmetry.image.source(*moved));
  }
  return landmarks;
}

}  // namespace

Overview::Overview(Compiled& puzzle, EngineKind kind)
    : is_sat(kind == EngineKind::Sat),
      engine(puzzle, is_sat ? EngineKind::Backtrack : kind),
      unknowns(unknown_groups(puzzle.model())),
      placements(placement_counts(puzzle.model())),
      statements(rules_by_statement(puzzle.model())),
      forms(puzzle.model().rules.size()),
      symmetries(
          puzzle.symmetries(has_visible_board(puzzle.model()) ? UpTo::Symmetry : UpTo::None)),
      log_candidates(log_search_space(puzzle.model())),
      landmarks_(landmark_cells(symmetries)) {
  if (!engine.matrix() && !is_sat) plan = puzzle.backtracker().plan();
  for (const Constraint& constraint : engine.problem().constraints) {
    forms[constraint.rule].push_back(&constraint);
  }
}

std::string Overview::symmetry_text(const Symmetry& symmetry) const {
  std::vector<CellId> moved = landmarks_;
  std::erase_if(moved, [&](CellId cell) { return symmetry.image[cell] == cell; });
  const std::string_view kind = symmetry.shift    ? "a shift"
                                : symmetry.mirror ? "a mirror"
                                                  : "a turn";
  if (moved.empty()) return fmt::format("{} that leaves every cell in place", kind);
  return fmt::format("{} that takes {}", kind, in_prose(moved.size(), [&](std::size_t i) {
                       return fmt::format("{} to {}", cell_name(model(), moved[i]),
                                          cell_name(model(), symmetry.image[moved[i]]));
                     }));
}

}  // namespace pzl

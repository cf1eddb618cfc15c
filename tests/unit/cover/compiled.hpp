// A puzzle's text taken to its matrix, and a brute force to compare searches with.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "dsl/formats/formats.hpp"
#include "engine/cover/cover.hpp"
#include "tests/support/catch.hpp"

namespace pzl {

inline Model model_of_text(const std::string& text, Format format) {
  Loaded loaded = load_as(format, {.name = "test", .bytes = text}, {}, {});
  INFO(text);
  REQUIRE(loaded.ok());
  return std::move(loaded.model);
}

struct Covered {
  explicit Covered(const std::string& text, Format format = Format::Pzl)
      : model(model_of_text(text, format)),
        problem(normalise(model)),
        matrix(compile_cover(problem)),
        engine(make_dancing_links(problem, matrix)) {}

  std::size_t secondary_count() const { return matrix.items.size() - matrix.primary_count; }
  bool is_coloured() const {
    return std::ranges::any_of(matrix.entries, [](Entry entry) { return entry.colour != 0; });
  }

  const Model model;
  const Problem problem;
  const Matrix matrix;
  const std::unique_ptr<Engine> engine;
};

// Tries every way to fill the open slots from `slot` on, and asks the checker.
inline void try_all(const Model& model, Assignment& assignment, SlotId slot,
                    std::vector<Assignment>& solutions) {
  if (slot == assignment.size()) {
    if (is_solution(model, assignment)) solutions.push_back(assignment);
    return;
  }
  const auto go_on = [&](const std::vector<SlotId>& slots, SlotValue value) {
    if (std::ranges::any_of(slots, [&](SlotId s) { return assignment[s] != kOpen; })) return;
    for (const SlotId filled : slots) assignment[filled] = value;
    try_all(model, assignment, SlotId(slot + 1), solutions);
    for (const SlotId filled : slots) assignment[filled] = kOpen;
  };
  if (assignment[slot] != kOpen) return try_all(model, assignment, SlotId(slot + 1), solutions);
  if (model.is_unknown(slot)) {
    for (SlotValue value = 0; value < model.domain(slot).values.size(); ++value)
      go_on({slot}, value);
    return;
  }
  if (model.cells[model.covered_cell(slot)].optional) go_on({slot}, kBare);
  for (PlacementId id(0); id < model.placements.size(); ++id.index) {
    std::vector<SlotId> slots;
    for (const CellId cell : model.cells_of(id)) slots.push_back(model.cover_slot(cell));
    if (slots[0] == slot) go_on(slots, id);
  }
}

// Sorted.
inline std::vector<Assignment> brute_force(const Model& model) {
  std::vector<Assignment> solutions;
  Assignment assignment(model.slot_count(), kOpen);
  try_all(model, assignment, SlotId(0), solutions);
  std::ranges::sort(solutions);
  return solutions;
}

// Those under the cursor, sorted.
inline std::vector<Assignment> listed(Search& search) {
  std::vector<Assignment> solutions;
  const SolutionVisitor keep = [&](const Assignment& solution) {
    solutions.push_back(solution);
    return true;
  };
  search.explore(UINT64_MAX, &keep);
  std::ranges::sort(solutions);
  return solutions;
}

}  // namespace pzl

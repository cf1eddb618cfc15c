// What the pieces demand of the cover slots, as small rules and sums. It suits few small pieces.
#include "engine/count/slots/rules/rules.hpp"

namespace pzl::layered {
namespace {

// Adds a rule on two slots whose first slot matters in at most 2^width ways.
void add_pair_rule(SlotId a, SlotId b, unsigned width, const Test& test, Options& options,
                   RuleSet& set) {
  Scope scope{std::min(a, b), std::max(a, b)};
  std::erase_if(scope, [&](SlotId slot) { return options.count(slot) == 1; });
  if (scope.empty()) {
    if (!test(options.assignment())) set.impossible = true;
    return;
  }
  TrackedRule rule = tabulated_rule(scope, options, [test] { return std::pair(test, Work{8}); });
  rule.width = std::min(rule.width, width);
  rule.weight = std::min<double>(rule.weight, width);
  set.rules.push_back(std::move(rule));
}

// A placement that covers two cells is on both or on neither. It is enough to ask that of each cell
// and the next in the placement.
void add_placements(Options& options, RuleSet& set) {
  const Model& model = options.model();
  for (PlacementId placement(0); placement < model.placements.size(); ++placement.index) {
    const std::span<const CellId> cells = model.cells_of(placement);
    for (std::size_t at = 1; at < cells.size(); ++at) {
      const SlotId a = model.cover_slot(cells[at - 1]);
      const SlotId b = model.cover_slot(cells[at]);
      const auto agree = [a, b, placement](const Assignment& assignment) {
        return (assignment[a] == placement) == (assignment[b] == placement);
      };
      add_pair_rule(a, b, 1, agree, options, set);
    }
  }
}

void add_puts(Options& options, RuleSet& set) {
  const Model& model = options.model();
  for (CellId cell(0); cell < model.cells.size(); ++cell.index) {
    const SlotId cover = model.cover_slot(cell);
    const auto obeyed = [&model, cell, cover](const Assignment& assignment) {
      const SlotValue put = value_put(model, cell, assignment[cover]);
      return put == ShapeCell::kNoValue || put == assignment[cell];
    };
    add_pair_rule(SlotId(cell.index), cover, 64, obeyed, options, set);
  }
}

// A copy counts at its first cell.
void add_copies(Options& options, RuleSet& set) {
  struct Copies {
    Scope scope;
    Addends addends;
    std::int64_t fixed = 0;
  };
  const Model& model = options.model();
  std::vector<Copies> copies(model.pieces.size());
  for (CellId cell(0); cell < model.cells.size(); ++cell.index) {
    const SlotId slot = model.cover_slot(cell);
    for (std::size_t option = 0; option < options.count(slot); ++option) {
      const PlacementId placement(options.value(slot, option));
      if (placement == kBare || model.cells_of(placement)[0] != cell) continue;
      Copies& of_piece = copies[model.placements[placement].piece];
      if (options.count(slot) == 1) {
        ++of_piece.fixed;
        continue;
      }
      if (of_piece.scope.empty() || of_piece.scope.back() != slot) {
        of_piece.scope.push_back(slot);
        of_piece.addends.emplace_back(options.count(slot));
      }
      of_piece.addends.back()[option] = 1;
    }
  }
  for (std::size_t piece = 0; piece < copies.size(); ++piece) {
    add_sum(copies[piece].scope, std::move(copies[piece].addends),
            model.pieces[piece].fewest - copies[piece].fixed,
            model.pieces[piece].most - copies[piece].fixed, set);
  }
}

}  // namespace

void add_pieces(Options& options, RuleSet& set) {
  add_placements(options, set);
  if (options.model().has_values()) add_puts(options, set);
  add_copies(options, set);
}

}  // namespace pzl::layered

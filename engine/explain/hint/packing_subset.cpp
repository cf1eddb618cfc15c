#include "engine/explain/hint/packing_subset.hpp"

#include <algorithm>

#include "engine/reasons/givens.hpp"

namespace pzl::hint {
namespace {

// The fewest cells that any packing covers.
std::size_t least_covered(const Model& model, const Part& forced) {
  std::vector<std::size_t> sizes(model.pieces.size(), model.cells.size()), laid(sizes.size());
  for (PlacementId id(0); id < model.placements.size(); ++id.index) {
    std::size_t& size = sizes[model.placements[id].piece];
    size = std::min(size, model.cells_of(id).size());
  }
  for (const Choice& choice : forced) {
    if (!model.is_unknown(choice.slot) && !choice.denied && choice.value != kBare)
      ++laid[model.placements[choice.value].piece];
  }
  std::vector<bool> is_given(model.texts.size());
  for (const Rule& rule : model.rules) {
    if (const std::optional<GivenPiece> given = given_piece(model, rule))
      is_given[given->name] = true;
  }
  std::size_t covered = 0;
  for (std::size_t id = 0; id < sizes.size(); ++id) {
    const Piece& piece = model.pieces[id];
    covered += sizes[id] * std::max<std::size_t>({laid[id], piece.fewest, is_given[piece.name]});
  }
  return covered;
}

}  // namespace

PackingSubset::PackingSubset(const Model& puzzle, const PlainRules& plain, const Rules& rules,
                             const Part& marks)
    : model(puzzle) {
  model.helper_unknowns.clear();
  model.helper_pieces = false;
  model.clues.clear();
  std::erase_if(model.rules, [](const Rule& rule) {
    return rule.kind != Rule::Kind::Given && rule.kind != Rule::Kind::Cut;
  });
  for (Cell& cell : model.cells) cell.optional = true;
  for (Piece& piece : model.pieces) {
    piece.fewest = 0;
    piece.most = Piece::kAny;
  }
  for (const RuleId rule : rules) {
    const Reason reason = plain.sources[rule].cited.value_or(Reason{});
    if (reason.kind == Reason::Kind::Cover) {
      model.cells[reason.index].optional = false;
    } else if (reason.kind == Reason::Kind::Copies) {
      model.pieces[reason.index] = puzzle.pieces[reason.index];
    } else {
      model.rules.emplace_back(puzzle.rules[reason.index]).kind = Rule::Kind::Require;
    }
  }

  // The other unknowns follow from these.
  for (const Choice& mark : marks) {
    const Choice& option = plain.unknowns[mark.slot].option;
    if (puzzle.is_unknown(mark.slot)) forced.push_back(mark);
    if (option.slot.valid()) forced.push_back({option.slot, option.value, mark.value == 0});
  }
  is_full = least_covered(model, forced) >= model.cells.size();
  for (Cell& cell : model.cells) cell.optional = cell.optional && !is_full;
}

}  // namespace pzl::hint

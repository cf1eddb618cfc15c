#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/model/excerpt.hpp"
#include "engine/symmetry/symmetries.hpp"

namespace pzl {
namespace {

// Numbers the cycles of a permutation, in order of their first members.
template <class Index>
struct Cycles {
  template <class Next>
  Cycles(std::size_t count, const Next& next) : of(count) {
    for (Index first(0); first < count; ++first.index) {
      if (of[first].valid()) continue;
      for (Index at = first; !of[at].valid(); at = next(at)) of[at] = Index(firsts.size());
      firsts.push_back(first);
    }
  }
  std::vector<Index> of, firsts;
};

// A placement and its images, if a solution could hold them all: they must not overlap, nor be more
// copies than there are.
std::vector<PlacementId> placement_cycle(const Model& model, const Symmetry& symmetry,
                                         PlacementId first) {
  std::vector<PlacementId> cycle;
  std::vector<CellId> cells;
  std::uint32_t copies = 0;
  for (PlacementId at = first; cycle.empty() || at != first; at = symmetry.move(model, at)) {
    cycle.push_back(at);
    cells.insert(cells.end(), model.cells_of(at).begin(), model.cells_of(at).end());
    copies += model.placements[at].piece == model.placements[first].piece;
  }
  const bool fits =
      copies <= model.pieces[model.placements[first].piece].most && !has_repeat(std::move(cells));
  return fits ? cycle : std::vector<PlacementId>();
}

// Each cycle of unknowns becomes one.
Model folded_values(const Model& model, const Symmetry& symmetry) {
  const Cycles<SlotId> cycles(model.unknowns.size(),
                              [&](SlotId slot) { return symmetry.move(model, slot); });
  const auto renumber = [&](SlotId slot) { return cycles.of[slot]; };
  return excerpt(model, cycles.firsts, mapped(model.rules, &Rule::holds), renumber, false);
}

// Whether nothing but covering the board limits the packings.
bool is_free_tiling(const Model& model) {
  if (!model.unknowns.empty() || !model.rules.empty()) return false;
  const bool full = std::ranges::none_of(model.cells, &Cell::optional);
  return std::ranges::all_of(model.pieces, [&](const Piece& piece) {
    const std::size_t size = piece.shape.size();
    const bool may_be_alone = model.pieces.size() == 1 && full;
    return piece.most >= model.cells.size() / size &&
           piece.fewest * size <= (may_be_alone ? model.cells.size() : 0);
  });
}

// Each cycle of cells becomes one cell, and each cycle of placements a piece that covers those.
Model folded_tiling(const Model& model, const Symmetry& symmetry) {
  const Cycles<CellId> cycles(model.cells.size(), [&](CellId at) { return symmetry.image[at]; });
  Model folded;
  folded.lattice = model.lattice;
  for (const CellId first : cycles.firsts) folded.cells.push_back(model.cells[first]);
  for (PlacementId id(0); id < model.placements.size(); ++id.index) {
    const std::vector<PlacementId> cycle = placement_cycle(model, symmetry, id);
    if (cycle.empty() || *std::min_element(cycle.begin(), cycle.end()) != id) continue;
    std::map<CellId, Point> covered;
    for (const CellId cell : model.cells_of(id)) {
      covered[cycles.of[cell]] = folded.cells[cycles.of[cell]].at;
    }
    folded.placements.push_back({PieceId(folded.pieces.size()), 0, folded.placement_cells.size()});
    Piece piece{.name = TextId(0), .fewest = 0, .most = Piece::kAny, .turning = Turning::Fixed};
    for (const auto& [cell, at] : covered) {
      folded.placement_cells.push_back(cell);
      piece.shape.push_back({at});
    }
    piece.orientations = {piece.shape};
    folded.pieces.push_back(std::move(piece));
  }
  return folded;
}

// The same unknowns and pieces, with rules that tie each to its image.
Model tied_to_images(Model model, const Symmetry& symmetry) {
  Graph& graph = model.graph;
  const auto require = [&](Op op, std::vector<NodeId> operands) {
    model.rules.push_back({.holds = graph.make(op, std::move(operands))});
  };
  const auto taken = [&](PlacementId id) {
    return graph.leaf(Op::Taken, {model.cells_of(id)[0].index, id.index}, Sort::Truth, 0, 1);
  };
  for (SlotId slot(0); slot < model.unknowns.size(); ++slot.index) {
    const SlotId image = symmetry.move(model, slot);
    if (image != slot) require(Op::Equal, {unknown_node(model, slot), unknown_node(model, image)});
  }
  for (PlacementId id(0); id < model.placements.size(); ++id.index) {
    const std::vector<PlacementId> cycle = placement_cycle(model, symmetry, id);
    if (cycle.empty()) require(Op::Not, {taken(id)});
    if (cycle.size() > 1) require(Op::Equal, {taken(id), taken(cycle[1])});
  }
  return model;
}

bool strands_a_piece(const Model& model, const Symmetry& symmetry) {
  std::vector<bool> stranded =
      mapped(model.pieces, [](const Piece& one) { return one.fewest > 0; });
  for (PlacementId id(0); id < model.placements.size(); ++id.index) {
    const PieceId piece = model.placements[id].piece;
    stranded[piece] = stranded[piece] && placement_cycle(model, symmetry, id).empty();
  }
  return std::find(stranded.begin(), stranded.end(), true) != stranded.end();
}

}  // namespace

// Folding gives a model that a layered count takes as quickly as the whole.
std::optional<Model> model_fixed_by(const Model& model, const Symmetry& symmetry) {
  if (strands_a_piece(model, symmetry)) return std::nullopt;
  if (!model.has_pieces() && model.tiles.empty()) return folded_values(model, symmetry);
  if (is_free_tiling(model)) {
    Model folded = folded_tiling(model, symmetry);
    if (folded.has_pieces()) return folded;
  }
  return tied_to_images(model, symmetry);
}

}  // namespace pzl

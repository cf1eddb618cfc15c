#include "engine/model/checker.hpp"

#include <algorithm>
#include <cassert>

#include "base/disjoint_sets.hpp"
#include "base/lists.hpp"
#include "engine/model/meaning.hpp"
#include "engine/model/network_rules.hpp"

namespace pzl {
namespace {

void check_tiles(const Model& model, const Assignment& assignment, std::vector<Reason>& broken) {
  if (model.tiles.empty()) return;
  std::vector<std::uint32_t> used(model.tiles.size());
  for (std::size_t cell = 0; cell < model.cells.size(); ++cell) ++used[assignment[cell]];
  for (std::uint32_t value = 0; value < used.size(); ++value) {
    if (used[value] != model.tiles[value]) broken.push_back({Reason::Kind::Tile, value});
  }
}

// A cell is covered properly if it lies in its placement, and every cell of that placement agrees.
void check_cell(const Model& model, const Assignment& assignment, CellId cell,
                std::vector<Reason>& broken) {
  const SlotValue cover = assignment[model.cover_slot(cell)];
  if (cover == kBare) {
    if (!model.cells[cell].optional) broken.push_back({Reason::Kind::Cover, cell});
    return;
  }
  const std::span<const CellId> cells = model.cells_of(PlacementId(cover));
  const auto agrees = [&](CellId other) { return assignment[model.cover_slot(other)] == cover; };
  const auto place = std::lower_bound(cells.begin(), cells.end(), cell);
  // The first cell answers for the whole placement, which keeps big pieces linear.
  if (place == cells.end() || *place != cell ||
      !(cell == cells[0] ? std::ranges::all_of(cells, agrees) : agrees(cells[0]))) {
    broken.push_back({Reason::Kind::Cover, cell});
    return;
  }
  const std::uint32_t put = model.shape_of(PlacementId(cover))[place - cells.begin()].put;
  if (put != ShapeCell::kNoValue && assignment[cell] != put) {
    broken.push_back({Reason::Kind::Put, cell});
  }
}

void check_pieces(const Model& model, const Assignment& assignment, std::vector<Reason>& broken) {
  if (!model.has_pieces()) return;
  for (std::size_t cell = 0; cell < model.cells.size(); ++cell) {
    check_cell(model, assignment, CellId(cell), broken);
  }
  std::vector<std::uint32_t> used(model.pieces.size());
  for (const PlacementId id : placements_in(model, assignment)) ++used[model.placements[id].piece];
  for (std::uint32_t piece = 0; piece < used.size(); ++piece) {
    if (used[piece] < model.pieces[piece].fewest || used[piece] > model.pieces[piece].most) {
      broken.push_back({Reason::Kind::Copies, piece});
    }
  }
}

// The value of an Op::Reach. It groups the cells once for all the nodes with the same edges.
class RegionSizes {
 public:
  Integer of(const Graph& graph, NodeId reach, const std::vector<Integer>& values) {
    const Edges edges(graph, reach);
    const std::uint32_t start = edges.start();
    const std::vector<std::uint32_t> counted = edges.counted();
    if (!last_.valid() || !have_same_edges(graph, last_, reach)) {
      sets_.reset(size_ = edges.vertex_count());
      for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        if (values[edges.truths()[edge]] != 0) sets_.join(edges.ends(edge)[0], edges.ends(edge)[1]);
      }
    }
    last_ = reach;
    const auto leader = [&](std::size_t cell) { return cell < size_ ? sets_.leader(cell) : cell; };
    const auto is_reached = [&](std::size_t cell) { return leader(cell) == leader(start); };
    if (!counted.empty()) return std::ranges::count_if(counted, is_reached);
    return start < size_ ? std::ranges::count_if(indices(size_), is_reached) : 1;
  }

 private:
  NodeId last_;
  std::size_t size_ = 0;
  DisjointSets sets_;
};

}  // namespace

std::vector<Integer> node_values(const Model& model, const Assignment& assignment) {
  const Graph& graph = model.graph;
  std::vector<Integer> values(graph.size());
  std::vector<Integer> operands;
  RegionSizes regions;
  for (NodeId id(0); id < graph.size(); ++id.index) {
    if (is_leaf(graph.op(id))) {
      values[id] = leaf_value(model, id, assignment[leaf_slot(model, id)]);
      continue;
    }
    if (graph.op(id) == Op::Reach) {
      values[id] = regions.of(graph, id, values);
      continue;
    }
    operands.clear();
    for (const NodeId operand : graph.operands(id)) operands.push_back(values[operand]);
    values[id] = meaning(graph.op(id), operands, graph.data(id));
    assert(graph.low(id) <= values[id] && values[id] <= graph.high(id));
  }
  return values;
}

std::vector<Reason> breaches(const Model& model, const Assignment& assignment) {
  std::vector<Reason> broken;
  const std::vector<Integer> values = node_values(model, assignment);
  for (std::uint32_t rule = 0; rule < model.rules.size(); ++rule) {
    if (values[model.rules[rule].holds] == 0) broken.push_back({Reason::Kind::Rule, rule});
  }
  check_tiles(model, assignment, broken);
  check_pieces(model, assignment, broken);
  return broken;
}

}  // namespace pzl

#include "engine/model/regions.hpp"

#include "base/disjoint_sets.hpp"

namespace pzl {
namespace {

void join_equal_values(const Model& model, const Assignment& assignment, DisjointSets& sets) {
  const Region board = model.region();
  for (CellId cell(0); cell < model.cells.size(); ++cell.index) {
    for (const CellId other : board.neighbours(cell)) {
      if (assignment[cell] != kOpen && assignment[cell] == assignment[other])
        sets.join(cell, other);
    }
  }
}

void join_drawn(const Model& model, const PairSlots& pairs, const Assignment& assignment,
                DisjointSets& sets) {
  for (std::size_t pair = 0; pair < pairs.ends.size(); ++pair) {
    const SlotId slot = pairs.slot(pair);
    if (assignment[slot] != kOpen && model.domain(slot).values[assignment[slot]] != 0)
      sets.join(pairs.ends[pair][0], pairs.ends[pair][1]);
  }
}

}  // namespace

std::vector<std::vector<CellId>> regions_in(const Model& model, const Assignment& assignment) {
  if (model.regions == Regions::None) return {};
  DisjointSets sets(model.cells.size());
  if (model.regions == Regions::ByValue) {
    join_equal_values(model, assignment, sets);
  } else {
    join_drawn(model, model.regions == Regions::Free ? model.joins : model.links, assignment, sets);
  }
  std::vector<std::vector<CellId>> regions;
  std::vector<std::size_t> numbers(model.cells.size());  // By leader, from 1.
  for (CellId cell(0); cell < model.cells.size(); ++cell.index) {
    std::size_t& number = numbers[sets.leader(cell)];
    if (number == 0) {
      regions.emplace_back();
      number = regions.size();
    }
    regions[number - 1].push_back(cell);
  }
  return regions;
}

}  // namespace pzl

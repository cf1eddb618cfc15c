#include <algorithm>
#include <set>

#include "engine/backtrack/compile/inferences.hpp"
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

// Finds the one constant that a constraint compares cells with, if it does nothing else with them.
class TestedValue {
 public:
  explicit TestedValue(const Model& model) : model_(model), graph_(model.graph) {}

  std::optional<Integer> of(const Constraint& constraint) {
    constexpr std::size_t kMostNodes = 200'000;
    if (nodes_read_ > kMostNodes) return std::nullopt;
    raw_.clear();
    tested_.clear();
    const std::vector<NodeId> cone = graph_.cone(constraint.terms);
    nodes_read_ += cone.size();
    if (!std::ranges::all_of(cone, [&](NodeId node) { return read(node); })) return std::nullopt;
    if (any_raw(constraint.terms)) {
      if (constraint.kind != Constraint::Kind::Sum || constraint.terms.size() > 1 ||
          constraint.weights[0] != 1 || constraint.low != constraint.high) {
        return std::nullopt;
      }
      tested_.insert(constraint.low);
    }
    // A rule on a few cells is better off with its own propagator.
    const bool is_broad = 2 * raw_.size() > model_.cells.size();
    return tested_.size() == 1 && is_broad ? std::optional(*tested_.begin()) : std::nullopt;
  }

 private:
  bool any_raw(std::span<const NodeId> nodes) const {
    return std::ranges::any_of(nodes, [&](NodeId node) { return raw_.contains(node); });
  }

  bool read(NodeId node) {
    const Op op = graph_.op(node);
    const std::span<const NodeId> x = graph_.operands(node);
    if (is_leaf(op) || (op == Op::Element && !raw_.contains(x[0]) && any_raw(x))) {
      raw_.insert(node);
      return !is_leaf(op) || leaf_slot(model_, node) < model_.cells.size();
    }
    if (!any_raw(x)) return true;
    if (op != Op::Equal && op != Op::Index) return false;
    const NodeId key = x[op == Op::Equal ? 1 : 0];
    tested_.insert(graph_.low(key));
    return graph_.is_constant(key);
  }

  const Model& model_;
  const Graph& graph_;
  std::set<NodeId> raw_;  // The nodes that may have the value of a cell.
  std::set<Integer> tested_;
  std::size_t nodes_read_ = 0;
};

// Every set of `size` cells, unless there are very many.
std::vector<Mask> cell_sets(std::size_t cells, std::size_t size) {
  constexpr std::size_t kMostSets = 10'000;
  std::vector<Mask> sets{0};
  for (; size > 0; --size) {
    for (const Mask set : std::exchange(sets, {})) {
      const Mask above = from_bit(set == 0 ? 0 : highest(set) + 1);
      for (const int cell : Bits{above & ~from_bit(static_cast<std::int64_t>(cells))}) {
        sets.push_back(set | bit(cell));
      }
    }
    if (sets.size() > kMostSets) return {};
  }
  return sets;
}

// Keeps the places of the value that obey the constraint. Which value the other cells hold is
// nothing to it.
void keep_obeying(const Model& model, Formula formula, SlotValue value, std::vector<Mask>& sets) {
  Assignment assignment(model.slot_count());
  std::erase_if(sets, [&](Mask set) {
    std::fill_n(assignment.begin(), model.cells.size(), value == 0 ? 1 : 0);
    for (const int cell : Bits{set}) assignment[cell] = value;
    return !formula.holds(assignment);
  });
}

}  // namespace

std::vector<bool> post_tile_places(const Problem& problem, Builder& builder) {
  constexpr std::size_t kMostKeptSets = 1000, kMostConstraintsPerValue = 20;
  const Model& model = problem.model;
  std::vector<bool> covered(problem.constraints.size());
  if (model.tiles.size() < 2 || model.tiles.size() > 64 || model.cells.size() > 64) return covered;
  std::vector<std::vector<std::size_t>> by_value(model.tiles.size());
  TestedValue tested(model);
  for (std::size_t index = 0; index < covered.size(); ++index) {
    const std::optional<Integer> constant = tested.of(problem.constraints[index]);
    const SlotValue value = constant ? model.domains[model.board_domain].find(*constant) : kOpen;
    if (value != kOpen && by_value[value].size() < kMostConstraintsPerValue) {
      by_value[value].push_back(index);
    }
  }
  for (SlotValue value = 0; value < by_value.size(); ++value) {
    if (by_value[value].empty() || model.tiles[value] == 0) continue;
    std::vector<Mask> sets = cell_sets(model.cells.size(), model.tiles[value]);
    if (sets.empty()) continue;
    for (const std::size_t index : by_value[value]) {
      keep_obeying(model, Formula(model, problem.constraints[index]), value, sets);
    }
    if (sets.size() > kMostKeptSets) continue;
    builder.blame({Reason::Kind::Rule, problem.constraints[by_value[value][0]].rule});
    post_places(builder, builder.slots().position_of(0, value).value_or(0), std::move(sets));
    for (const std::size_t index : by_value[value]) covered[index] = true;
  }
  return covered;
}

}  // namespace pzl::backtrack

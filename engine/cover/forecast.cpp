#include "engine/cover/forecast.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "engine/normal/networks.hpp"

namespace pzl {
namespace {

bool is_settled(const Bounds& range) { return range.low == range.high; }

bool has_settled_repeat(std::span<const Bounds> ranges) {
  std::vector<Integer> settled;
  for (const Bounds& range : ranges) {
    if (is_settled(range)) settled.push_back(range.low);
  }
  return has_repeat(std::move(settled));
}

// From the first entry that may equal the key to the first that surely does.
Bounds index_range(const Bounds& key, std::span<const Bounds> entries) {
  const auto may_match = [&](const Bounds& e) { return e.low <= key.high && key.low <= e.high; };
  const auto matches = [&](const Bounds& e) {
    return is_settled(key) && is_settled(e) && may_match(e);
  };
  return {std::ranges::find_if(entries, may_match) - entries.begin(),
          std::ranges::find_if(entries, matches) - entries.begin()};
}

}  // namespace

Forecast::Forecast(const Model& model, std::vector<const Constraint*> constraints)
    : model_(&model), constraints_(std::move(constraints)) {
  const Graph& graph = model.graph;
  std::vector<NodeId> terms, first_readers;
  for (const Constraint* one : constraints_)
    terms.insert(terms.end(), one->terms.begin(), one->terms.end());
  const std::vector<NodeId> nodes = graph.cone(terms);
  ranges_.resize(nodes.size());
  const auto add_place = [&](NodeId node) {
    const auto at = std::ranges::lower_bound(nodes, node.index, {}, &NodeId::index);
    places_.push_back(static_cast<std::uint32_t>(at - nodes.begin()));
  };
  for (const NodeId node : nodes) {
    Step step{node};
    std::span<const NodeId> operands = graph.operands(node);
    if (reads_edges(graph.op(node))) {
      const Edges edges(graph, node);
      const auto first = std::ranges::find_if(
          first_readers, [&](NodeId other) { return same_network(graph, node, other); });
      step.network = static_cast<std::uint32_t>(first - first_readers.begin());
      cells_named_ += operands.size() - edges.size();
      operands = operands.first(first == first_readers.end() ? edges.size() : 0);
      if (first == first_readers.end()) {
        first_readers.push_back(node);
        networks_.emplace_back(edges);
      }
    }
    step.operand_count = static_cast<std::uint32_t>(operands.size());
    std::ranges::for_each(operands, add_place);
    steps_.push_back(step);
  }
  std::ranges::for_each(terms, add_place);
}

std::vector<SlotId> Forecast::slots() const {
  std::vector<SlotId> slots;
  for (const Step& step : steps_) {
    if (is_leaf(model_->graph.op(step.node))) slots.push_back(leaf_slot(*model_, step.node));
  }
  sort_unique(slots);
  return slots;
}

const Constraint* Forecast::find_broken(const Assignment& assignment) {
  std::span<const std::uint32_t> places = places_;
  const auto gather_next = [&](std::size_t count) {
    gather(places.first(count));
    places = places.subspan(count);
  };
  for (std::size_t at = 0; at < steps_.size(); ++at) {
    gather_next(steps_[at].operand_count);
    ranges_[at] = range_of(steps_[at], assignment);
  }
  for (const Constraint* constraint : constraints_) {
    gather_next(constraint->terms.size());
    if (!terms_may_hold(*constraint)) return constraint;
  }
  return nullptr;
}

void Forecast::gather(std::span<const std::uint32_t> places) {
  operands_.clear();
  for (const std::uint32_t place : places) operands_.push_back(ranges_[place]);
}

Bounds Forecast::range_of(const Step& step, const Assignment& assignment) {
  const NodeId node = step.node;
  const Graph& graph = model_->graph;
  const Op op = graph.op(node);
  if (is_leaf(op) && assignment[leaf_slot(*model_, node)] != kOpen) {
    const Integer value = leaf_value(*model_, node, assignment[leaf_slot(*model_, node)]);
    return {value, value};
  }
  if (reads_edges(op)) {
    if (!operands_.empty()) networks_[step.network].read(operands_);
    return networks_[step.network].range_of(graph, node);
  }
  if (operands_.empty()) return {graph.low(node), graph.high(node)};
  if (op == Op::If && is_settled(operands_[0])) return operands_[operands_[0].low != 0 ? 1 : 2];
  if (op == Op::Index) return index_range(operands_[0], std::span(operands_).subspan(1));
  if (op == Op::Distinct && has_settled_repeat(operands_)) return {};
  if (op == Op::Connected && !may_be_connected(graph.data(node))) return {};
  return bounds_of(op, operands_, graph.data(node));
}

// Whether the operands that are true can all be joined through those that may be.
bool Forecast::may_be_connected(std::span<const Integer> edges) {
  groups_.reset(operands_.size());
  for (std::size_t edge = 0; edge < edges.size(); edge += 2) {
    const auto a = static_cast<std::size_t>(edges[edge].small());
    const auto b = static_cast<std::size_t>(edges[edge + 1].small());
    if (operands_[a].high.sign() != 0 && operands_[b].high.sign() != 0) groups_.join(a, b);
  }
  std::optional<std::size_t> group;
  for (std::size_t at = 0; at < operands_.size(); ++at) {
    if (operands_[at].low.sign() == 0) continue;
    if (group && *group != groups_.leader(at)) return false;
    group = groups_.leader(at);
  }
  return true;
}

bool Forecast::terms_may_hold(const Constraint& constraint) const {
  switch (constraint.kind) {
    case Constraint::Kind::Distinct:
      return !has_settled_repeat(operands_);
    case Constraint::Kind::Other:
      return operands_[0].low <= constraint.low && constraint.low <= operands_[0].high;
    case Constraint::Kind::Sum:
    case Constraint::Kind::Remainder:
      break;
  }
  Bounds sum;
  for (std::size_t at = 0; at < operands_.size(); ++at) {
    const Integer& weight = constraint.weights[at];
    (weight > 0 ? sum.low : sum.high) += weight * operands_[at].low;
    (weight > 0 ? sum.high : sum.low) += weight * operands_[at].high;
  }
  if (constraint.kind == Constraint::Kind::Remainder)
    return !is_settled(sum) || floor_mod(sum.low, constraint.modulus) == constraint.low;
  return sum.low <= constraint.high && constraint.low <= sum.high;
}

}  // namespace pzl

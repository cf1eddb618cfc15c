// Finds the constraints that a partition can stand for: Op::Closed, and any that reads one
// Op::Reach and at most one slot besides.
#include "engine/count/slots/graphs/partition.hpp"

#include <map>

#include "base/lists.hpp"
#include "engine/model/edges.hpp"
#include "engine/normal/operations.hpp"

namespace pzl::layered {
namespace {

// A constraint as a function of the value of its Op::Reach, and of the option of its other slot.
class ReachRule {
 public:
  ReachRule(const Constraint& constraint, Options& options)
      : constraint_(constraint), graph_(options.model().graph), options_(options) {
    for (const NodeId term : constraint.terms) nodes_[term];
    // Operands have lower ids than their users.
    for (auto at = nodes_.end(); fits_ && at != nodes_.begin();) read((--at)->first);
  }

  bool fits() const { return fits_ && reach_.valid(); }
  NodeId reach() const { return reach_; }
  SlotId slot() const { return slot_; }

  // As Demand::allowed has them.
  std::vector<std::vector<bool>> verdicts() {
    for (auto& [node, known] : nodes_) {
      if (options_.sole_slot(node) != kManySlots) known.by_option = options_.share(node).amounts;
    }
    const std::int64_t most = graph_.high(reach_).small();
    std::vector<std::vector<bool>> all(slot_ == kNoSlot ? 1 : options_.count(slot_));
    for (std::size_t option = 0; option < all.size(); ++option) {
      std::vector<bool>& allowed = all[option];
      options_.spend(40 * nodes_.size() * (most + 1));
      for (std::int64_t number = 0; number <= most; ++number) {
        // Other nodes' bounds rest on those of this one.
        allowed.push_back(holds(std::max<Integer>(number, graph_.low(reach_)), option));
      }
      while (allowed.size() > 1 && allowed.back() == allowed.end()[-2]) allowed.pop_back();
    }
    return all;
  }

 private:
  struct Known {
    std::vector<Integer> by_option;  // If it reads just one slot, or none.
    Integer value;
  };

  void read(NodeId node) {
    options_.spend(30);
    const SlotId slot = options_.sole_slot(node);
    if (slot == kNoSlot) return;
    if (slot != kManySlots) {
      fits_ = slot_ == kNoSlot || slot_ == slot;
      slot_ = slot;
    } else if (graph_.op(node) == Op::Reach) {
      fits_ = !reach_.valid();
      reach_ = node;
    } else {
      for (const NodeId operand : graph_.operands(node)) nodes_[operand];
    }
  }

  bool holds(const Integer& number, std::size_t option) {
    for (auto& [node, known] : nodes_) {
      if (!known.by_option.empty()) {
        known.value = known.by_option[known.by_option.size() == 1 ? 0 : option];
      } else {
        known.value = node == reach_ ? number
                                     : operations::compute<Integer>(
                                           graph_.op(node), values_of(graph_.operands(node)),
                                           graph_.data(node));
      }
    }
    std::vector<Integer>& terms = values_of(constraint_.terms);
    Integer sum;
    for (std::size_t at = 0; at < constraint_.weights.size(); ++at)
      sum += constraint_.weights[at] * terms[at];
    switch (constraint_.kind) {
      case Constraint::Kind::Sum:
        return constraint_.low <= sum && sum <= constraint_.high;
      case Constraint::Kind::Remainder:
        return floor_mod(sum, constraint_.modulus) == constraint_.low;
      case Constraint::Kind::Distinct:
        return !has_repeat(terms);
      case Constraint::Kind::Other:
        break;
    }
    return terms[0] == constraint_.low;
  }

  std::vector<Integer>& values_of(std::span<const NodeId> nodes) {
    values_.clear();
    for (const NodeId node : nodes) values_.push_back(nodes_.at(node).value);
    return values_;
  }

  const Constraint& constraint_;
  const Graph& graph_;
  Options& options_;
  std::map<NodeId, Known> nodes_;
  std::vector<Integer> values_;
  NodeId reach_;
  SlotId slot_;
  bool fits_ = true;
};

// Nothing if some edge reads too much.
std::optional<Partition> partition_on(const Edges& edges, Options& options) {
  Partition partition{.vertices = edges.vertex_count()};
  for (std::size_t at = 0; at < edges.size(); ++at) {
    Partition::Edge edge{edges.ends(at), options.scope(edges.truths().subspan(at, 1))};
    const auto is_wide = [&](SlotId slot) { return options.count(slot) > Partition::kMostOptions; };
    if (edge.slots.size() > 2 || std::ranges::any_of(edge.slots, is_wide)) return std::nullopt;
    Formula formula(options.model(), edges.truths()[at]);
    options.spend(600);
    options.for_each_tuple(edge.slots, [&](std::span<const std::size_t> /*tuple*/) {
      options.spend(10 + 3 * formula.cost());
      edge.there.push_back(formula.holds(options.assignment()));
    });
    options.meter().hold(edge.there.size() / 8);
    partition.scope.insert(partition.scope.end(), edge.slots.begin(), edge.slots.end());
    partition.edges.push_back(std::move(edge));
  }
  return partition;
}

void add_demand(ReachRule& rule, const Edges& reach, Partition& partition) {
  std::vector<Partition::Measure>& measures = partition.measures;
  std::vector<std::uint32_t> counted = reach.counted();
  auto measure = std::ranges::find(measures, counted, &Partition::Measure::counted);
  if (measure == measures.end()) measure = measures.insert(measure, {std::move(counted)});
  Partition::Demand demand{reach.start(), static_cast<std::uint32_t>(measure - measures.begin()),
                           rule.slot(), rule.verdicts()};
  for (const std::vector<bool>& allowed : demand.allowed)
    measure->cap = std::max(measure->cap, allowed.size() - 1);
  partition.vertices = std::max(partition.vertices, reach.vertex_count());
  if (demand.slot != kNoSlot) partition.scope.push_back(demand.slot);
  partition.demands.push_back(std::move(demand));
}

// The edges that one slot decides meet at their ends, as links do. Any other ties two cells.
void add_ties(const Partition& partition, RuleSet& set) {
  std::vector<Scope> junctions(partition.vertices);
  for (const auto& [ends, slots, there] : partition.edges) {
    if (slots.size() == 2) set.ties.push_back(slots);
    if (slots.size() != 1) continue;
    for (const std::uint32_t end : ends) junctions[end].push_back(slots[0]);
  }
  std::ranges::move(junctions, std::back_inserter(set.junctions));
}

}  // namespace

ConstraintList add_partitions(const Problem& problem, const ConstraintList& left, Options& options,
                              RuleSet& set) {
  const Graph& graph = problem.model.graph;
  bool has_some = false;
  for (NodeId node(0); node < graph.size() && !has_some; ++node.index)
    has_some = graph.op(node) == Op::Closed || graph.op(node) == Op::Reach;
  if (!has_some) return left;

  std::vector<std::pair<NodeId, std::optional<Partition>>> found;
  const auto partition_for = [&](NodeId node) -> std::optional<Partition>& {
    for (auto& [other, partition] : found) {
      options.spend(2 * graph.operands(node).size());
      if (have_same_edges(graph, other, node)) return partition;
    }
    return found.emplace_back(node, partition_on(Edges(graph, node), options)).second;
  };
  const auto take = [&](const Constraint& constraint) {
    const std::optional<NodeId> closed = asserted(constraint, Op::Closed, graph);
    if (closed && options.sole_slot(*closed) == kManySlots) {
      std::optional<Partition>& partition = partition_for(*closed);
      return partition && (partition->closed = true);
    }
    ReachRule rule(constraint, options);
    if (!rule.fits()) return false;
    std::optional<Partition>& partition = partition_for(rule.reach());
    if (partition) add_demand(rule, Edges(graph, rule.reach()), *partition);
    return partition.has_value();
  };
  ConstraintList others =
      filtered(left, [&](std::uint32_t index) { return !take(problem.constraints[index]); });
  for (auto& [node, partition] : found) {
    if (!partition) continue;
    sort_unique(partition->scope);
    add_ties(*partition, set);
    set.rules.push_back(partition_rule(std::move(*partition), options));
  }
  return others;
}

}  // namespace pzl::layered

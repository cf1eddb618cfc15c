// The walk over the graph.
#include "engine/sat/node_gates.hpp"

#include "base/mapped.hpp"
#include "engine/model/network_rules.hpp"

namespace pzl::sat {

NodeGates::NodeGates(const Model& model, const std::vector<Use>& uses, Sums& sums,
                     SlotVariables& slots, Cuts* cuts)
    : Tabulator(model),
      graph_(model.graph),
      uses_(uses),
      sums_(sums),
      numbers_(sums.numbers()),
      circuit_(numbers_.circuit()),
      math_(circuit_),
      slots_(slots),
      cuts_(cuts),
      of_node_(graph_.size()),
      truths_(graph_.size()),
      is_built_(graph_.size()),
      was_required_(graph_.size()) {
  fix(mapped(slots.domains(), [](const Live& live) { return live.size() == 1 ? live[0] : kOpen; }));
}

std::vector<SlotValue> NodeGates::values(SlotId slot) const {
  return slots_.domains()[slot].values();
}

void NodeGates::spend(std::uint64_t work) { circuit_.charge(work / 64); }

bool NodeGates::is_tabulated(NodeId node) const {
  const SlotId slot = sole_slot(node);
  return slot == kNoSlot || (slot != kManySlots && slots_.number(slot).is_listed());
}

// Whether it is a sum whose readers take its terms instead.
bool NodeGates::is_spread(NodeId node) const {
  return is_sum(graph_.op(node)) && !uses_[node].is_shared_sum &&
         (!is_tabulated(node) || graph_.operands(node).size() == 1);
}

void NodeGates::build(std::span<const NodeId> roots) {
  std::vector<NodeId> missing;
  for (std::vector<NodeId> pending(roots.begin(), roots.end()); !pending.empty();) {
    const NodeId node = pending.back();
    pending.pop_back();
    if (is_built_[node] || is_tabulated(node)) continue;
    is_built_[node] = true;
    if (!is_spread(node)) missing.push_back(node);
    if (graph_.op(node) == Op::Reach) {
      const NodeId last = std::exchange(last_reach_, node);
      if (last.valid() && have_same_edges(graph_, last, node)) continue;
    }
    pending.insert(pending.end(), graph_.operands(node).begin(), graph_.operands(node).end());
  }
  std::sort(missing.begin(), missing.end());
  for (const NodeId node : missing) {
    circuit_.charge(graph_.op(node) == Op::Reach ? 0 : graph_.operands(node).size());
    if (gives_truth(graph_.op(node))) {
      truths_[node] = truth_gate(node);
    } else {
      of_node_[node] = &number_gate(node);
    }
  }
}

Number& NodeGates::tabulated(const Share& share) {
  if (share.slot == kNoSlot) return numbers_.constant(share.amounts[0]);
  return numbers_.map(slots_.number(share.slot), share.amounts);
}

Number& NodeGates::number(NodeId node) {
  if (of_node_[node]) return *of_node_[node];
  const Op op = graph_.op(node);
  if (op == Op::Unknown) return slots_.number(leaf_slot(model_, node));
  if (truths_[node] != 0 || is_plain_test(node))
    return *(of_node_[node] = &numbers_.from_truth(is_true(node)));
  return *(of_node_[node] = is_tabulated(node) ? &tabulated(share(node)) : &number_gate(node));
}

std::vector<Number*> NodeGates::numbers(std::span<const NodeId> nodes) {
  return mapped(nodes, [&](NodeId node) { return &number(node); });
}

void NodeGates::spread(NodeId sum, const Integer& weight, const Integer& modulus,
                       std::vector<WeightedNode>& terms, Integer& offset) {
  const std::span<const NodeId> x = graph_.operands(sum);
  const std::span<const Integer> d = graph_.data(sum);
  const bool is_digits = graph_.op(sum) == Op::Digits;
  if (!is_digits) offset += weight * d.back();
  Integer place = weight;
  for (std::size_t at = x.size(); at-- > 0;) {
    terms.push_back({x[at], is_digits ? place : weight * d[at]});
    circuit_.charge(terms.back().weight.bits() / 8);
    if (is_digits) place = modulus == 0 ? place * d[0] : floor_mod(place * d[0], modulus);
  }
}

Sum NodeGates::sum_of(std::vector<WeightedNode> pending, const Integer& modulus) {
  Sum sum;
  std::vector<WeightedNode> terms;
  while (!pending.empty()) {
    const WeightedNode term = std::move(pending.back());
    pending.pop_back();
    if (graph_.is_constant(term.node)) {
      sum.offset += term.weight * graph_.low(term.node);
    } else if (is_spread(term.node)) {
      spread(term.node, term.weight, modulus, pending, sum.offset);
    } else {
      terms.push_back(term);
    }
  }
  // Terms of one sign on one slot become one addend, since their values go together.
  const auto kin = [&](const WeightedNode& term) {
    const bool has_slot = is_tabulated(term.node) && sole_slot(term.node) != kNoSlot;
    return has_slot ? std::pair(sole_slot(term.node).index, std::int64_t{term.weight.sign()})
                    : std::pair(kManySlots.index, std::int64_t{term.node.index});
  };
  std::ranges::stable_sort(terms, {}, kin);
  for (auto first = terms.begin(), end = first; first != terms.end(); first = end) {
    Integer weight;
    bool is_one_node = true;
    for (; end != terms.end() && kin(*end) == kin(*first); ++end) {
      weight += end->weight;
      is_one_node &= end->node == first->node;
    }
    if (weight == 0) continue;
    if (is_one_node) {
      sum.addends.push_back({&number(first->node), weight});
      continue;
    }
    const std::span<const WeightedNode> all(first, end);
    const auto weights = mapped(all, [](const WeightedNode& term) { return abs(term.weight); });
    sum.addends.push_back(
        {&tabulated(shares(mapped(all, &WeightedNode::node), weights)[0]), weight.sign()});
  }
  return sum;
}

Number& NodeGates::residue(NodeId node, const Integer& modulus) {
  return sums_.residue(sum_of({{node, 1}}, modulus), modulus);
}

Literal NodeGates::cost_at_most(const Integer& most) {
  const NodeId cost = model_.objective->cost;
  build({&cost, 1});
  // One number serves every bound, so what is learnt under one helps with the next.
  if (!std::exchange(has_tried_cost_, true)) cost_ = sums_.listed_total(sum_of({{cost, 1}}));
  if (cost_) return -numbers_.at_least(*cost_, most + 1);
  return sums_.test(sum_of({{cost, 1}}), std::nullopt, most, {.true_is_sure = true});
}

}  // namespace pzl::sat

#include "engine/sat/node_gates.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/mapped.hpp"
#include "engine/sat/arithmetic.hpp"

namespace pzl {

NodeGates::NodeGates(const Model& model, Circuit& circuit, const SlotVariables& slots)
    : Tabulator(model),
      graph_(model.graph),
      circuit_(circuit),
      arithmetic_(circuit),
      slots_(slots),
      bits_(graph_.size()) {}

void NodeGates::build(std::span<const NodeId> roots) {
  std::set<std::uint32_t> missing;
  for (std::vector<NodeId> pending(roots.begin(), roots.end()); !pending.empty();) {
    const NodeId node = pending.back();
    pending.pop_back();
    if (has_cases(node) || !bits_[node].empty() || !missing.insert(node).second) continue;
    pending.insert(pending.end(), graph_.operands(node).begin(), graph_.operands(node).end());
  }
  for (const std::uint32_t index : missing) {
    const NodeId node(index);
    bits_[node] = gate(node);
    if (gives_truth(graph_.op(node))) continue;
    bits_[node] = narrowed(std::move(bits_[node]), graph_.low(node), graph_.high(node));
  }
}

std::vector<SlotValue> NodeGates::values(SlotId slot) const {
  return mapped(slots_.cases(slot), &SlotVariables::Case::value);
}

const NodeGates::Cases& NodeGates::cases(NodeId node) {
  const auto [known, is_new] = cases_.try_emplace(node);
  if (!is_new) return known->second;
  const SlotId slot = sole_slot(node);
  if (slot == kNoSlot) return known->second = {{graph_.low(node), Circuit::kTrue}};
  std::map<Integer, Literals> ways;
  const std::vector<Integer> amounts = share(node).amounts;
  for (std::size_t at = 0; at < amounts.size(); ++at)
    ways[amounts[at]].push_back(slots_.cases(slot)[at].holds);
  for (auto& [value, literals] : ways) known->second[value] = circuit_.any(std::move(literals));
  return known->second;
}

Bits NodeGates::bits_of_cases(const Cases& known, const Integer& weight) {
  if (known.empty()) return constant_bits(0);
  const auto [low, high] =
      std::minmax({known.begin()->first * weight, known.rbegin()->first * weight});
  std::vector<Literals> setters(width_for(low, high));
  for (const auto& [value, holds] : known) {
    Bits pattern = constant_bits(value * weight);
    pattern.resize(setters.size(), Literal{pattern.back()});
    for (std::size_t at = 0; at < setters.size(); ++at) {
      if (pattern[at] == Circuit::kTrue) setters[at].push_back(holds);
    }
  }
  Bits number;
  for (Literals& literals : setters) number.push_back(circuit_.any(std::move(literals)));
  return narrowed(std::move(number), low, high);
}

const Bits& NodeGates::bits(NodeId node) {
  if (bits_[node].empty()) bits_[node] = bits_of_cases(cases(node), 1);
  return bits_[node];
}

Literal NodeGates::is_true(NodeId node) {
  const bool is_bit = graph_.low(node) == 0 && graph_.high(node) == 1;
  return is_bit ? equals(node, 1) : -equals(node, 0);
}

Literal NodeGates::equals(NodeId node, const Integer& value) {
  if (!has_cases(node)) return arithmetic_.equal(bits(node), constant_bits(value));
  const Cases& known = cases(node);
  const auto match = known.find(value);
  return match == known.end() ? Circuit::kFalse : match->second;
}

Literal NodeGates::equal(NodeId a, NodeId b) {
  if (!has_cases(a) || !has_cases(b)) return arithmetic_.equal(bits(a), bits(b));
  if (cases(a).size() > cases(b).size()) std::swap(a, b);
  Literals matches;
  for (const auto& [value, holds] : cases(a))
    matches.push_back(circuit_.both(holds, equals(b, value)));
  return circuit_.any(std::move(matches));
}

Bits NodeGates::weighted_sum(std::span<const NodeId> terms, std::span<const Integer> weights) {
  std::vector<Bits> addends;
  for (std::size_t at = 0; at < terms.size(); ++at) {
    addends.push_back(has_cases(terms[at])
                          ? bits_of_cases(cases(terms[at]), weights[at])
                          : arithmetic_.multiply(bits(terms[at]), constant_bits(weights[at])));
  }
  return arithmetic_.sum(std::move(addends));
}

std::optional<std::map<Integer, Literals>> NodeGates::holders(std::span<const NodeId> terms) {
  if (any_reads_many_slots(terms)) return std::nullopt;
  std::map<Integer, Literals> by_value;
  for (const NodeId term : terms) {
    for (const auto& [value, holds] : cases(term)) by_value[value].push_back(holds);
  }
  return by_value;
}

Literal NodeGates::distinct(std::span<const NodeId> terms) {
  Literals tests;
  if (const auto by_value = holders(terms)) {
    for (const auto& [value, literals] : *by_value) tests.push_back(circuit_.at_most_one(literals));
    return circuit_.all(std::move(tests));
  }
  for (std::size_t a = 0; a < terms.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) tests.push_back(-equal(terms[a], terms[b]));
  }
  return circuit_.all(std::move(tests));
}

// It walks from index 0, with a literal for each index that a step may reach.
Literal NodeGates::is_tour(std::span<const NodeId> next) {
  const auto is_index = [&](const Integer& value) { return value >= 0 && value < next.size(); };
  std::map<std::size_t, Literals> ways{{0, {Circuit::kTrue}}};
  for (std::size_t step = 0; step < next.size(); ++step) {
    for (auto& [at, literals] : std::exchange(ways, {})) {
      // A walk that is back at 0 too soon goes no further.
      if (at == 0 && step > 0) continue;
      const Literal here = circuit_.any(std::move(literals));
      if (has_cases(next[at])) {
        for (const auto& [to, holds] : cases(next[at])) {
          if (is_index(to)) ways[to.small()].push_back(circuit_.both(here, holds));
        }
        continue;
      }
      for (std::size_t to = 0; to < next.size(); ++to)
        ways[to].push_back(circuit_.both(here, equals(next[at], to)));
    }
  }
  return circuit_.any(std::move(ways[0]));
}

Literal NodeGates::is_a_row(std::span<const NodeId> x, std::span<const Integer> rows) {
  Literals matches;
  for (; !rows.empty(); rows = rows.subspan(x.size())) {
    Literals entries(x.size());
    for (std::size_t at = 0; at < x.size(); ++at) entries[at] = equals(x[at], rows[at]);
    matches.push_back(circuit_.all(std::move(entries)));
  }
  return circuit_.any(std::move(matches));
}

Literals NodeGates::truths(std::span<const NodeId> nodes) {
  return mapped(nodes, [&](NodeId node) { return is_true(node); });
}

template <class Join>
Bits NodeGates::fold(std::span<const NodeId> nodes, Join join) {
  Bits result = bits(nodes[0]);
  for (const NodeId node : nodes.subspan(1)) result = join(result, bits(node));
  return result;
}

Bits NodeGates::gate(NodeId node) {
  const std::span<const NodeId> x = graph_.operands(node);
  const std::span<const Integer> d = graph_.data(node);
  const Op op = graph_.op(node);
  const std::size_t width = width_for(graph_.low(node), graph_.high(node));
  Arithmetic& math = arithmetic_;
  switch (op) {
    case Op::Sum:
      return math.add(weighted_sum(x, d), constant_bits(d.back()));
    case Op::Digits:
      return fold(x, [&](const Bits& head, const Bits& digit) {
        return math.add(math.multiply(head, constant_bits(d[0]), width), digit);
      });
    case Op::Product:
      return fold(x, [&](const Bits& a, const Bits& b) { return math.multiply(a, b, width); });
    case Op::Divide:
      return math.divide(bits(x[0]), bits(x[1])).first;
    case Op::Modulo:
      return math.divide(bits(x[0]), bits(x[1])).second;
    case Op::Power:
      return math.power(bits(x[0]), bits(x[1]), width);
    case Op::Abs:
      return math.magnitude(bits(x[0]));
    case Op::Min:
    case Op::Max:
      return fold(x, [&](const Bits& a, const Bits& b) {
        return math.choose(op == Op::Min ? math.at_most(a, b) : math.at_most(b, a), a, b);
      });
    case Op::If:
      return math.choose(is_true(x[0]), bits(x[1]), bits(x[2]));
    case Op::Element:
    case Op::Index: {
      const bool is_element = op == Op::Element;
      Bits result = constant_bits(is_element ? 0 : x.size() - 1);
      for (std::size_t at = x.size() - 1; at-- > 0;) {
        result = is_element ? math.choose(equals(x[0], at), bits(x[1 + at]), result)
                            : math.choose(equal(x[0], x[1 + at]), constant_bits(at), result);
      }
      return result;
    }
    case Op::Equal:
      return truth_bits(equal(x[0], x[1]));
    case Op::AtMost:
      return truth_bits(math.at_most(bits(x[0]), bits(x[1])));
    case Op::Not:
      return truth_bits(-is_true(x[0]));
    case Op::And:
      return truth_bits(circuit_.all(truths(x)));
    case Op::Or:
      return truth_bits(circuit_.any(truths(x)));
    case Op::Divides: {
      const Bits left = math.divide(bits(x[1]), bits(x[0])).second;
      return truth_bits(math.is_zero(math.choose(equals(x[0], 0), bits(x[1]), left)));
    }
    case Op::Prime:
      return truth_bits(prime_gate(circuit_, bits(x[0]), graph_.high(x[0])));
    case Op::Distinct:
      return truth_bits(distinct(x));
    case Op::Table:
      return truth_bits(is_a_row(x, d));
    case Op::Runs: {
      const auto lengths = mapped(x.subspan(d[0].small()), [&](NodeId run) { return bits(run); });
      return truth_bits(runs_gate(circuit_, truths(x.first(d[0].small())), lengths));
    }
    case Op::Connected:
      return truth_bits(connected_gate(circuit_, truths(x), d));
    case Op::Tour:
      return truth_bits(is_tour(x));
    case Op::Agree:
      return truth_bits(agree_gate(circuit_, truths(x), d));
    case Op::Constant:
    case Op::Unknown:
    case Op::Owner:
    case Op::Area:
    case Op::Together:
    case Op::Taken:
      break;  // They have cases.
  }
  std::abort();
}

}  // namespace pzl

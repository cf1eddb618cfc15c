#include "engine/symmetry/orbits/wiring.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/normal/linear.hpp"

namespace pzl::orbits {
namespace {

using Vertex = std::uint32_t;
using Vertices = std::vector<Vertex>;

// With its data, what a gate is of its inputs.
enum class GateKind : std::uint8_t {
  Times,      // d0 times their sum.
  Plus,       // d0 plus their sum.
  Operand,    // Its one input, as operand d0.
  Repeat,     // Its one input, which its user has had d0 times already.
  Operation,  // The Op in the last datum, with the others as its data.
  Crowded,    // Whether one is over 1, if d0 is 1; or else whether none is.
  Negative,   // Whether none is over 0.
  Rule,       // A constraint on their sum, or that they differ.
};

class Wiring {
 public:
  explicit Wiring(Literals& literals)
      : literals_(literals), graph_(literals.model().graph), heights_(literals.choices().size()) {}

  void add(const Constraint& rule) {
    const auto require = [&](const Vertices& inputs, const Integer& low, const Integer& high) {
      gate(GateKind::Rule, {static_cast<int>(rule.kind), low, high, rule.modulus}, inputs);
    };
    if (rule.kind == Constraint::Kind::Other) return require(vertices_of(rule.terms), rule.low, 0);
    // A symmetry may turn sums upside down, so the rule is also said of their negations.
    for (const int sign : {1, -1}) {
      if (rule.kind == Constraint::Kind::Distinct) {
        const auto signed_gate = [&](NodeId term) {
          return sum_gate(flattened({{term, 1}}), sign);
        };
        require(mapped(rule.terms, signed_gate), 0, 0);
      } else if (rule.kind == Constraint::Kind::Sum) {
        const LinearForm excess{rule.terms, rule.weights, sign == 1 ? -rule.low : -rule.high};
        require({sum_gate(excess, sign)}, 0, rule.high - rule.low);
      } else {
        require({sum_gate({rule.terms, rule.weights, -rule.low}, sign)}, 0, 0);
      }
    }
  }

  // Makes the gates of these nodes' cone, operands first. Those that read one slot are left to
  // their users, and so are sums, which those may flatten.
  void prepare(std::span<const NodeId> roots) {
    for (const NodeId node : graph_.cone(roots)) {
      if (reads_many(node) && !is_sum(node)) made_[node] = operation_gate(node);
    }
  }

  std::vector<Gate> gates;

 private:
  bool reads_many(NodeId node) const { return literals_.sole_slot(node) == kManySlots; }
  bool is_sum(NodeId node) const {
    return graph_.op(node) == Op::Sum || graph_.op(node) == Op::Digits;
  }

  // Equal gates are made once, or exchanging them would be one more symmetry to find.
  Vertex plain_gate(GateKind kind, std::vector<Integer> data, Vertices inputs) {
    constexpr std::uint64_t kWorkPerGate = 600, kWorkPerEntry = 30;
    literals_.spend(kWorkPerGate + kWorkPerEntry * (inputs.size() + data.size()));
    std::ranges::sort(inputs);
    std::uint32_t height = 1;
    for (const Vertex input : inputs) height = std::max(height, heights_[input] + 1);
    data.insert(data.end(), {static_cast<int>(kind), height});
    const auto fresh = static_cast<std::uint32_t>(colours_.size());
    const std::uint32_t colour = colours_.try_emplace(std::move(data), fresh).first->second;
    const auto [known, is_new] =
        vertices_.try_emplace({colour, inputs}, static_cast<Vertex>(heights_.size()));
    if (is_new) {
      gates.push_back({colour, std::move(inputs)});
      heights_.push_back(height);
    }
    return known->second;
  }

  Vertex gate(GateKind kind, std::vector<Integer> data, Vertices inputs) {
    std::map<Vertex, std::size_t> times;
    for (Vertex& input : inputs) {
      if (const std::size_t before = times[input]++) {
        input = plain_gate(GateKind::Repeat, {before}, {input});
      }
    }
    return plain_gate(kind, std::move(data), std::move(inputs));
  }

  Vertex total_gate(const LiteralSum& sum, std::map<Integer, Vertices> by_weight = {}) {
    for (const auto& [literal, weight] : sum.weights) by_weight[weight].push_back(literal);
    const Vertices parts = mapped(by_weight, [&](const auto& part) {
      return gate(GateKind::Times, {part.first}, part.second);
    });
    return parts.size() == 1 && sum.offset == 0 ? parts[0]
                                                : gate(GateKind::Plus, {sum.offset}, parts);
  }

  Vertex sum_gate(const LinearForm& form, int sign) {
    LiteralSum sum = literals_.sum(form.terms, form.weights, sign);
    sum.offset += sign * form.offset;
    std::map<Integer, Vertices> others;
    for (std::size_t at = 0; at < form.terms.size(); ++at) {
      const NodeId term = form.terms[at];
      if (reads_many(term)) others[sign * form.weights[at]].push_back(vertex_of(term));
    }
    return total_gate(sum, std::move(others));
  }

  LinearForm flattened(std::vector<WeightedNode> sum) {
    constexpr std::int64_t kWorkPerOperand = 50, kMostOperands = 1'000'000;
    std::int64_t budget = kMostOperands;
    std::optional<LinearForm> form = linear_form(graph_, std::move(sum), 0, budget);
    if (!form) throw Exhausted();
    literals_.spend(static_cast<std::uint64_t>(kWorkPerOperand * (kMostOperands - budget)));
    return std::move(*form);
  }

  Vertex vertex_of(NodeId node) {
    if (!made_.contains(node)) made_[node] = sum_gate(flattened({{node, 1}}), 1);
    return made_[node];
  }

  Vertices vertices_of(std::span<const NodeId> nodes) {
    return mapped(nodes, [&](NodeId node) { return vertex_of(node); });
  }

  Vertices both_signs(std::vector<WeightedNode> sum) {
    const LinearForm form = flattened(std::move(sum));
    return {sum_gate(form, 1), sum_gate(form, -1)};
  }

  // Values lose their names where terms are only compared, and a difference loses its sign.
  Vertex operation_gate(NodeId node) {
    const Op op = graph_.op(node);
    const std::span<const NodeId> x = graph_.operands(node);
    if ((op == Op::Equal || op == Op::Distinct) && !literals_.any_reads_many_slots(x)) {
      const auto count = [&](const LiteralSum& takers) { return total_gate(takers); };
      return gate(GateKind::Crowded, {op == Op::Equal}, mapped(literals_.takers(x), count));
    }
    if (op == Op::Equal) return gate(GateKind::Negative, {}, both_signs({{x[0], 1}, {x[1], -1}}));
    if (op == Op::AtMost) {
      return gate(GateKind::Negative, {}, {sum_gate(flattened({{x[0], 1}, {x[1], -1}}), 1)});
    }
    if (op == Op::Abs) {
      return gate(GateKind::Operation, {static_cast<int>(Op::Max)}, both_signs({{x[0], 1}}));
    }
    Vertices inputs = vertices_of(x);
    constexpr std::array kInAnyOrder{Op::Product, Op::Min, Op::Max, Op::And, Op::Or, Op::Distinct};
    if (std::ranges::count(kInAnyOrder, op) == 0) {
      for (std::size_t at = 0; at < inputs.size(); ++at) {
        inputs[at] = gate(GateKind::Operand, {at}, {inputs[at]});
      }
    }
    std::vector<Integer> data(graph_.data(node).begin(), graph_.data(node).end());
    data.emplace_back(static_cast<int>(op));
    return gate(GateKind::Operation, std::move(data), std::move(inputs));
  }

  Literals& literals_;
  const Graph& graph_;
  std::vector<std::uint32_t> heights_;  // Per vertex.
  std::map<std::vector<Integer>, std::uint32_t> colours_;
  std::map<std::pair<std::uint32_t, Vertices>, Vertex> vertices_;
  std::map<NodeId, Vertex> made_;
};

}  // namespace

std::vector<Gate> wire(Literals& literals, std::span<const Constraint* const> rules) {
  std::vector<NodeId> roots;
  for (const Constraint* rule : rules) {
    roots.insert(roots.end(), rule->terms.begin(), rule->terms.end());
  }
  Wiring wiring(literals);
  wiring.prepare(roots);
  for (const Constraint* rule : rules) wiring.add(*rule);
  return std::move(wiring.gates);
}

}  // namespace pzl::orbits

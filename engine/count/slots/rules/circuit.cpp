#include <map>
#include <numeric>

#include "base/mapped.hpp"
#include "engine/count/slots/rules/rules.hpp"
#include "engine/normal/linear.hpp"
#include "engine/normal/operations.hpp"

namespace pzl::layered {
namespace {

constexpr std::size_t kGateBits = 62;

std::int64_t gate_word(const Integer& value, std::int64_t modulus = 0) {
  if (modulus != 0) return floor_mod(value, modulus).small();
  if (value.bits() > kGateBits) throw GiveUp();
  return value.small();
}

Gate::Fold fold_of(Op op) {
  if (op == Op::Sum || op == Op::Digits) return Gate::Fold::Sum;
  if (op == Op::Min || op == Op::And) return Gate::Fold::Min;
  if (op == Op::Max || op == Op::Or) return Gate::Fold::Max;
  return op == Op::Product ? Gate::Fold::Product : Gate::Fold::None;
}

bool keeps_remainders(Op op) { return op == Op::Sum || op == Op::Digits || op == Op::Product; }

class CircuitBuilder {
 public:
  explicit CircuitBuilder(Options& options) : options_(options), graph_(options.model().graph) {}

  Circuit build(const Constraint& constraint) {
    const bool remainder = constraint.kind == Constraint::Kind::Remainder;
    const std::int64_t modulus = remainder ? gate_word(constraint.modulus) : 0;
    for (const NodeId term : constraint.terms) need(term, modulus);
    // Users have higher ids than their operands, so each node has heard from all of its users.
    for (auto use = uses_.end(); use != uses_.begin();) {
      --use;
      need_operands(use->first, use->second.modulus);
    }
    for (auto& [node, use] : uses_) {
      use.gate = static_cast<std::uint32_t>(circuit_.gates.size());
      circuit_.gates.push_back(gate_for(node, use.modulus));
    }
    add_root(constraint, modulus);
    return std::move(circuit_);
  }

 private:
  struct Use {
    std::int64_t modulus = 0;
    std::uint32_t gate = 0;
  };

  bool is_input(NodeId node) const { return options_.sole_slot(node) != kManySlots; }

  // Notes that the node is read modulo this, or in full if it is 0.
  void need(NodeId node, std::int64_t modulus) {
    options_.meter().spend(300);
    if (!is_input(node) && !keeps_remainders(graph_.op(node))) modulus = 0;
    std::int64_t& known = uses_.try_emplace(node, Use{modulus}).first->second.modulus;
    if (known == modulus) return;
    const Integer both = Integer(known / std::gcd(known, modulus)) * modulus;
    known = both.bits() <= kGateBits ? both.small() : 0;
  }

  std::int64_t constant_divisor(NodeId node) const {
    const bool fits = graph_.is_constant(node) && graph_.low(node).bits() <= kGateBits;
    return fits ? abs(graph_.low(node)).small() : 0;
  }

  void need_operands(NodeId node, std::int64_t modulus) {
    if (is_input(node)) return;
    const std::span<const NodeId> x = graph_.operands(node);
    if (graph_.op(node) == Op::Modulo || graph_.op(node) == Op::Divides) {
      const std::size_t divisor = graph_.op(node) == Op::Modulo ? 1 : 0;
      need(x[divisor], 0);
      need(x[1 - divisor], constant_divisor(x[divisor]));
    } else {
      for (const NodeId operand : x) need(operand, modulus);
    }
  }

  Gate gate_for(NodeId node, std::int64_t modulus) {
    Gate gate = is_input(node)
                    ? input(node, modulus)
                    : operation(graph_.op(node), graph_.operands(node), graph_.data(node), modulus);
    if (modulus == 0) {
      gate.low = gate_word(graph_.low(node));
      gate.high = gate_word(graph_.high(node));
    }
    return gate;
  }

  Gate input(NodeId node, std::int64_t modulus) {
    Gate gate{.modulus = modulus, .slot = options_.sole_slot(node)};
    const std::vector<Integer> values = options_.share(node).amounts;
    gate.values = mapped(values, [&](const Integer& value) { return gate_word(value, modulus); });
    return gate;
  }

  Gate operation(Op op, std::span<const NodeId> x, std::span<const Integer> data,
                 std::int64_t modulus) {
    Gate gate{.op = op, .fold = fold_of(op), .modulus = modulus};
    for (const NodeId operand : x) gate.operands.push_back(uses_.at(operand).gate);
    for (const Integer& datum : data) gate.data.push_back(gate_word(datum, modulus));
    if (op == Op::Sum) gate.initial = gate.data.back();
    if (op == Op::Product) gate.initial = 1;
    if (gate.fold == Gate::Fold::Min) gate.initial = INT64_MAX;
    if (gate.fold == Gate::Fold::Max) gate.initial = INT64_MIN;
    if (op == Op::Digits) weigh_digits(gate);
    if (op == Op::Distinct) try_set(gate);
    return gate;
  }

  static void weigh_digits(Gate& gate) {
    const std::int64_t base = gate.data[0];
    const Gate times{.fold = Gate::Fold::Product, .modulus = gate.modulus};
    gate.data.assign(gate.operands.size(), 1);
    for (std::size_t at = gate.data.size(); at-- > 1;) {
      gate.data[at - 1] = times.folded(gate.data[at], 0, base);
    }
  }

  // Operands in a short range are remembered as a set, in whatever order they came.
  void try_set(Gate& gate) const {
    std::int64_t low = INT64_MAX;
    std::int64_t high = INT64_MIN;
    for (const std::uint32_t operand : gate.operands) {
      low = std::min(low, circuit_.gates[operand].low);
      high = std::max(high, circuit_.gates[operand].high);
    }
    if (high - low > static_cast<std::int64_t>(kGateBits)) return;
    gate.fold = Gate::Fold::Distinct;
    gate.data = {low};
  }

  void add_root(const Constraint& constraint, std::int64_t modulus) {
    switch (constraint.kind) {
      case Constraint::Kind::Sum:
        return add_total(constraint, constraint.high, 0);
      case Constraint::Kind::Remainder:
      case Constraint::Kind::Other:
        return add_total(constraint, constraint.low, modulus);
      case Constraint::Kind::Distinct:
        circuit_.gates.push_back(operation(Op::Distinct, constraint.terms, {}, 0));
        circuit_.low = circuit_.high = 1;
    }
  }

  void add_total(const Constraint& constraint, const Integer& high, std::int64_t modulus) {
    std::vector<Integer> weights = constraint.weights;
    weights.resize(constraint.terms.size(), 1);
    // Its partial sums are compared with bounds, so they may not wrap.
    if (modulus == 0 && largest_sum(graph_, constraint.terms, weights).bits() > kGateBits) {
      throw GiveUp();
    }
    weights.emplace_back(0);
    circuit_.gates.push_back(operation(Op::Sum, constraint.terms, weights, modulus));
    circuit_.low = gate_word(constraint.low);
    circuit_.high = gate_word(high);
  }

  Options& options_;
  const Graph& graph_;
  std::map<NodeId, Use> uses_;
  Circuit circuit_;
};

}  // namespace

std::int64_t Gate::folded(std::int64_t running, std::size_t operand, std::int64_t value) const {
  const auto multiply_add = [&](std::int64_t a, std::int64_t b, std::int64_t c) {
    if (modulus == 0) return operations::multiply_add(a, b, c);
    const auto left = static_cast<std::int64_t>((Int128{a} * b + c) % modulus);
    return left < 0 ? left + modulus : left;
  };
  switch (fold) {
    case Fold::Sum:
      return multiply_add(data[operand], value, running);
    case Fold::Product:
      return multiply_add(running, value, 0);
    case Fold::Min:
      return std::min(running, value);
    case Fold::Max:
      return std::max(running, value);
    case Fold::Distinct: {
      const std::int64_t member = std::int64_t{1} << (value - data[0]);
      return (running & member) != 0 ? kClash : running | member;
    }
    case Fold::None:
      break;
  }
  std::abort();
}

Circuit circuit_of(const Constraint& constraint, Options& options) {
  return CircuitBuilder(options).build(constraint);
}

}  // namespace pzl::layered

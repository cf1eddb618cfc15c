#include "engine/normal/problem.hpp"

#include <algorithm>
#include <cassert>

#include "engine/normal/gather.hpp"
#include "engine/normal/linear.hpp"

namespace pzl {
namespace {

// Some of what Constraint promises.
[[maybe_unused]] bool is_well_formed(const Constraint& c) {
  const auto is_reduced = [&](const Integer& n) { return n >= 0 && n < c.modulus; };
  switch (c.kind) {
    case Constraint::Kind::Sum:
      return !c.terms.empty() && c.weights.size() == c.terms.size() && c.low <= c.high;
    case Constraint::Kind::Remainder:
      return is_reduced(c.low) && std::ranges::all_of(c.weights, is_reduced);
    case Constraint::Kind::Distinct:
      return c.terms.size() >= 2;
    case Constraint::Kind::Other:
      return c.terms.size() == 1 && (c.low == 0 || c.low == 1);
  }
  return false;
}

class Normaliser {
 public:
  Normaliser(const Graph& graph, std::vector<Constraint>& constraints)
      : graph_(graph), constraints_(constraints), required_(2 * graph.size()) {
    flattening_budget_ += 4 * static_cast<std::int64_t>(graph.size());
  }

  void require(RuleId rule, NodeId holds) {
    rule_ = rule;
    pending_.push_back({holds, true});
    while (!pending_.empty()) {
      const Claim claim = pending_.back();
      pending_.pop_back();
      if (required_[2 * claim.node + claim.wanted]) continue;
      required_[2 * claim.node + claim.wanted] = true;
      if (!take_apart(claim) && !specialise(claim)) {
        add({.kind = Constraint::Kind::Other, .terms = {claim.node}, .low = claim.wanted});
      }
    }
  }

 private:
  struct Claim {
    NodeId node;
    bool wanted;
  };

  void add(Constraint constraint) {
    assert(is_well_formed(constraint));
    constraint.rule = rule_;
    constraints_.push_back(std::move(constraint));
  }

  // Each of these returns whether it has dealt with the claim.
  bool take_apart(Claim claim) {
    const Op op = graph_.op(claim.node);
    if (op == Op::Constant) return (graph_.low(claim.node) != 0) == claim.wanted;
    if (op != Op::Not && op != (claim.wanted ? Op::And : Op::Or)) return false;
    const std::span<const NodeId> x = graph_.operands(claim.node);
    for (std::size_t at = x.size(); at-- > 0;) {
      pending_.push_back({x[at], claim.wanted != (op == Op::Not)});
    }
    return true;
  }

  bool specialise(Claim claim) {
    const Op op = graph_.op(claim.node);
    const std::span<const NodeId> x = graph_.operands(claim.node);
    if (op == (claim.wanted ? Op::Distinct : Op::Equal)) {
      add({.kind = Constraint::Kind::Distinct, .terms = {x.begin(), x.end()}});
      return true;
    }
    if (op == Op::AtMost) {
      return claim.wanted ? add_sum(x[0], x[1], {}, 0) : add_sum(x[0], x[1], 1, {});
    }
    if (op == Op::Equal) return add_equality(x[0], x[1]);
    if (op == Op::Divides && claim.wanted && graph_.is_constant(x[0])) {
      return add_remainder({{x[1], 1}}, abs(graph_.low(x[0])), 0);
    }
    return false;
  }

  // The divisor of `n % k`, for a constant k; otherwise 0.
  Integer constant_modulus(NodeId node) const {
    if (graph_.op(node) != Op::Modulo || !graph_.is_constant(graph_.operands(node)[1])) return 0;
    return graph_.low(graph_.operands(node)[1]);
  }

  bool add_equality(NodeId a, NodeId b) {
    const Integer modulus = constant_modulus(a);
    if (modulus > 1) {
      const NodeId dividend = graph_.operands(a)[0];
      // The graph has already folded a constant that is no remainder.
      if (graph_.is_constant(b)) return add_remainder({{dividend, 1}}, modulus, graph_.low(b));
      if (constant_modulus(b) == modulus) {
        return add_remainder({{dividend, 1}, {graph_.operands(b)[0], -1}}, modulus, 0);
      }
    }
    return add_sum(a, b, 0, 0);
  }

  bool add_remainder(std::vector<WeightedNode> sum, const Integer& modulus, const Integer& left) {
    if (modulus < 2) return false;
    std::optional<LinearForm> form =
        linear_form(graph_, std::move(sum), modulus, flattening_budget_);
    if (!form) return false;
    const Integer wanted = floor_mod(left - form->offset, modulus);
    if (form->terms.empty()) return wanted == 0;
    add({.kind = Constraint::Kind::Remainder,
         .terms = std::move(form->terms),
         .weights = std::move(form->weights),
         .low = wanted,
         .modulus = modulus});
    return true;
  }

  // low <= a - b <= high, in lowest terms and with a positive first weight.
  bool add_sum(NodeId a, NodeId b, const std::optional<Integer>& low,
               const std::optional<Integer>& high) {
    std::optional<LinearForm> form = linear_form(graph_, {{a, 1}, {b, -1}}, 0, flattening_budget_);
    if (!form) return false;
    Integer least;
    Integer most;
    Integer unit;
    for (std::size_t at = 0; at < form->terms.size(); ++at) {
      const Integer& weight = form->weights[at];
      (weight > 0 ? least : most) += weight * graph_.low(form->terms[at]);
      (weight > 0 ? most : least) += weight * graph_.high(form->terms[at]);
      if (unit != 1) unit = gcd(unit, weight);
    }
    Integer from = low ? std::max(least, *low - form->offset) : least;
    Integer to = high ? std::min(most, *high - form->offset) : most;
    if (from > to) return false;
    if (from == least && to == most) return true;
    if (form->weights[0] < 0) {
      unit = -unit;
      std::swap(from, to);
    }
    from = ceil_div(from, unit);
    to = floor_div(to, unit);
    if (from > to) return false;
    for (Integer& weight : form->weights) weight = floor_div(weight, unit);
    add({.kind = Constraint::Kind::Sum,
         .terms = std::move(form->terms),
         .weights = std::move(form->weights),
         .low = from,
         .high = to});
    return true;
  }

  const Graph& graph_;
  std::vector<Constraint>& constraints_;
  std::vector<bool> required_;  // Per node and truth value.
  std::vector<Claim> pending_;
  RuleId rule_;
  // Rules on each of a chain of running totals would flatten to the square of the file's size. Past
  // this budget they stay as they are, sharing their nodes.
  std::int64_t flattening_budget_ = 10'000'000;
};

}  // namespace

Problem normalise(const Model& model, const Stop& stop, bool gather) {
  Problem problem{model, {}};
  Normaliser normaliser(model.graph, problem.constraints);
  for (RuleId rule(0); rule < model.rules.size(); ++rule.index) {
    stop.throw_if_requested();
    normaliser.require(rule, model.rules[rule].holds);
  }
  return gather ? gathered(std::move(problem), stop) : std::move(problem);
}

Problem gathered(Problem problem, const Stop& stop) {
  gather_ranges(problem.constraints);
  gather_cliques(problem.model.graph, problem.constraints, stop);
  return gather_shifted(std::move(problem), stop);
}

}  // namespace pzl

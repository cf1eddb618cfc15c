// Finds what each value of each slot adds to the cost, and the rules that keep slots from all
// taking their cheapest values.
#include "engine/backtrack/costs/costs.hpp"

#include "base/lists.hpp"
#include "engine/backtrack/compile/inferences.hpp"
#include "engine/normal/linear.hpp"

namespace pzl::backtrack {
namespace {

// The cost as a flat sum. An unknown that an equation ties to a longer sum gives way to that.
std::optional<LinearForm> flat_cost(const Problem& problem, NodeId cost) {
  const Graph& graph = problem.model.graph;
  std::int64_t budget = 1'000'000;
  std::optional<LinearForm> form = linear_form(graph, {{cost, 1}}, 0, budget);
  if (!form || form->terms.size() != 1) return form;
  for (const Constraint& sum : problem.constraints) {
    if (sum.kind != Constraint::Kind::Sum || sum.low != sum.high || sum.terms.size() < 3) continue;
    const std::size_t at = std::ranges::find(sum.terms, form->terms[0]) - sum.terms.begin();
    if (at == sum.terms.size() || abs(sum.weights[at]) != 1) continue;
    const Integer times = form->weights[0] * sum.weights[at];
    LinearForm longer{.offset = form->offset + times * sum.low};
    for (std::size_t other = 0; other < sum.terms.size(); ++other) {
      if (other == at) continue;
      longer.terms.push_back(sum.terms[other]);
      longer.weights.push_back(-times * sum.weights[other]);
    }
    return longer;
  }
  return form;
}

class BoundFinder {
 public:
  BoundFinder(Lowering& lowering, Builder& builder)
      : graph_(builder.slots().model().graph),
        prices_(builder.cost().prices),
        sole_(sole_slots(builder.slots().model())),
        assignment_(builder.slots().size()),
        lowering_(lowering),
        builder_(builder) {}

  void find_prices(const LinearForm& cost) {
    constexpr std::size_t kMostBaseBits = 50;
    Integer base = cost.offset;
    Amounts amounts = amounts_of(cost.terms, cost.weights, base, false);
    if (base.bits() > kMostBaseBits || builder_.cost().term.huge()) return;
    builder_.cost().base = base.small();
    prices_.resize(builder_.slots().size());
    for (auto& [slot, prices] : amounts) prices_[slot] = std::move(prices);
    priced_ = amounts.size();
  }

  void post_all(const Problem& problem, const LinearForm& cost) {
    for (const Constraint& constraint : problem.constraints) {
      builder_.blame({Reason::Kind::Rule, constraint.rule});
      if (constraint.kind == Constraint::Kind::Sum && restate(constraint, cost)) continue;
      if (constraint.kind == Constraint::Kind::Distinct) {
        add_assignment(constraint.terms);
      } else if (const std::optional<NodeId> tour = asserted(constraint, Op::Tour, graph_)) {
        add_tour(graph_.operands(*tour));
      } else if (is_clause(graph_, constraint)) {
        add_need(graph_.operands(constraint.terms[0]), constraint.low == 1, 1);
      } else if (constraint.kind == Constraint::Kind::Sum &&
                 std::ranges::count(constraint.weights, 1) == std::ssize(constraint.terms)) {
        add_need(constraint.terms, true, constraint.low);
        add_need(constraint.terms, false, constraint.terms.size() - constraint.high);
      } else if (constraint.kind == Constraint::Kind::Sum && constraint.terms.size() > 2) {
        add_limit(constraint, 1, constraint.high);
        add_limit(constraint, -1, -constraint.low);
      }
    }
    post_needs_bound(builder_, std::move(needs_));
    post_loads_bound(builder_, limits_);
  }

 private:
  bool is_priced(Var var) const { return var < prices_.size() && !prices_[var].empty(); }

  // If a sum holds the whole cost, says it again with the cost's own term, so that a limit on the
  // cost reaches the rest of the sum.
  bool restate(const Constraint& sum, const LinearForm& cost) {
    if (cost.terms.size() < 2 || sum.terms.size() < cost.terms.size()) return false;
    std::map<NodeId, Integer> rest;
    for (std::size_t at = 0; at < sum.terms.size(); ++at) rest[sum.terms[at]] = sum.weights[at];
    const Integer times = floor_div(rest[cost.terms[0]], cost.weights[0]);
    for (std::size_t at = 0; at < cost.terms.size(); ++at) {
      if (times == 0 || rest[cost.terms[at]] != times * cost.weights[at]) return false;
      rest.erase(cost.terms[at]);
    }
    const Term others = lowering_.sum(mapped(rest, [](const auto& entry) { return entry.first; }),
                                      mapped(rest, [](const auto& entry) { return entry.second; }),
                                      -times * cost.offset);
    post_sum(builder_, {{builder_.cost().term, times}, {others, 1}}, sum.low, sum.high);
    return true;
  }

  // What each slot adds to a sum. A term that is not listed goes into the base, at its least.
  Amounts amounts_of(std::span<const NodeId> terms, std::span<const Integer> weights, Integer& base,
                     bool as_loads) {
    constexpr std::size_t kMostPositions = 4096, kMostBits = 32;
    const SlotCodes& slots = builder_.slots();
    Amounts amounts;
    std::map<Var, Integer> sizes;
    for (std::size_t at = 0; at < terms.size(); ++at) {
      const SlotId slot = sole_[terms[at]];
      const Integer a = weights[at] * graph_.low(terms[at]),
                    b = weights[at] * graph_.high(terms[at]);
      if (slot >= slots.size() || slots.span(slot) > (as_loads ? 64 : kMostPositions) ||
          (as_loads && !is_priced(slot)) || budget_ < 0 ||
          (sizes[slot] += std::max(abs(a), abs(b))).bits() > kMostBits) {
        base += std::min(a, b);
        continue;
      }
      Formula formula(slots.model(), terms[at]);
      budget_ -= static_cast<std::int64_t>(100 + slots.span(slot) * formula.cost());
      std::vector<std::int64_t>& listed = amounts[slot];
      listed.resize(slots.span(slot));
      for (std::int64_t position = 0; position < std::ssize(listed); ++position) {
        assignment_[slot] = slots.value_at(slot, position);
        listed[position] += (weights[at] * formula.value(assignment_)).small();
      }
    }
    return amounts;
  }

  // A limit counts if the cheapest values break it.
  void add_limit(const Constraint& sum, const Integer& sign, const Integer& most) {
    constexpr std::size_t kMostBits = 42;
    if (limits_.size() == kMostLimits) return;
    Integer base;
    Amounts loads = amounts_of(
        sum.terms, mapped(sum.weights, [&](const Integer& weight) { return sign * weight; }), base,
        true);
    Integer excess = base - most;
    for (const auto& [slot, listed] : loads) {
      excess += listed[std::ranges::min_element(prices_[slot]) - prices_[slot].begin()];
    }
    if (excess <= 0 || (most - base).bits() > kMostBits) return;
    limits_.push_back({std::move(loads), (most - base).small()});
  }

  // The slots of the nodes, if they carry most of the cost and a table of their values is small.
  std::optional<std::vector<Var>> main_slots(std::span<const NodeId> nodes) const {
    constexpr std::size_t kLongestSide = 200, kMostTables = 8;
    std::optional<std::vector<Var>> slots = alike_unknowns(builder_.slots(), nodes);
    const auto fits = [&](Var slot) {
      return is_priced(slot) && prices_[slot].size() <= kLongestSide &&
             prices_[slot].size() >= nodes.size();
    };
    const bool worth = slots && nodes.size() >= 3 && 2 * nodes.size() > priced_ &&
                       tables_ < kMostTables && std::ranges::all_of(*slots, fits) &&
                       !has_repeat(*slots);
    return worth ? slots : std::nullopt;
  }

  void add_assignment(std::span<const NodeId> nodes) {
    const std::optional<std::vector<Var>> slots = main_slots(nodes);
    if (!slots) return;
    ++tables_;
    post_assignment_bound(builder_, *slots);
  }

  void add_tour(std::span<const NodeId> nodes) {
    const std::optional<std::vector<Var>> next = main_slots(nodes);
    if (!next || !builder_.slots().is_dense(next->front()) || graph_.low(nodes[0]) != 0) return;
    ++tables_;
    post_tour_bound(builder_, *next);
  }

  void add_need(std::span<const NodeId> nodes, bool wanted, const Integer& count) {
    const auto fits = [&](NodeId node) {
      return is_priced(sole_[node]) && builder_.positions(sole_[node]).small() &&
             graph_.low(node) >= 0 && graph_.high(node) <= 1;
    };
    if (count < 1 || nodes.size() < 2 || !std::ranges::all_of(nodes, fits)) return;
    Need need{lowering_.literals(nodes), count.small()};
    for (Literal& literal : need.literals) literal = wanted ? literal : !literal;
    const std::vector<Var> vars = mapped(need.literals, [](Literal one) { return one.var; });
    if (has_repeat(vars) || !std::ranges::all_of(vars, [&](Var var) { return is_priced(var); })) {
      return;
    }
    needs_.push_back(std::move(need));
  }

  const Graph& graph_;
  std::vector<std::vector<std::int64_t>>& prices_;
  const std::vector<SlotId> sole_;
  Assignment assignment_;
  Lowering& lowering_;
  Builder& builder_;
  std::int64_t budget_ = 20'000'000;  // In operands evaluated.
  std::size_t priced_ = 0;            // The number of slots that are.
  std::size_t tables_ = 0;
  std::vector<Need> needs_;
  std::vector<Limit> limits_;
};

}  // namespace

void post_cost(const Problem& problem, const BacktrackOptions& options, Lowering& lowering,
               Builder& builder) {
  const std::optional<CostLimit>& limit = options.limit;
  const NodeId node = limit ? limit->cost : problem.model.objective.value_or(Objective()).cost;
  Cost& cost = builder.cost();
  cost.term = lowering.term(node);
  cost.is_limited = builder.cells(1, limit.has_value());
  if (options.reasoning != Reasoning::Propagate || options.single_rules) return;
  if (limit) builder.narrow(cost.term, problem.model.graph.low(node), limit->most);
  const std::optional<LinearForm> form = flat_cost(problem, node);
  if (!form) return;
  BoundFinder finder(lowering, builder);
  finder.find_prices(*form);
  finder.post_all(problem, *form);
}

}  // namespace pzl::backtrack

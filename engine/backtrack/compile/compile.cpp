// Which rule serves each kind of constraint.
#include "engine/backtrack/compile/compile.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/backtrack/compile/case_finder.hpp"
#include "engine/backtrack/compile/inferences.hpp"
#include "engine/backtrack/compile/lowering.hpp"
#include "engine/backtrack/compile/table_rules.hpp"
#include "engine/backtrack/costs/costs.hpp"
#include "engine/normal/automata.hpp"

namespace pzl::backtrack {
namespace {

constexpr std::size_t kMostTabulatedSlots = 20;

class Compiler {
 public:
  Compiler(const Problem& problem, const BacktrackOptions& options, Lowering& lowering,
           Builder& builder)
      : problem_(problem),
        graph_(problem.model.graph),
        options_(options),
        builder_(builder),
        sole_slots_(sole_slots(problem.model)),
        lowering_(lowering),
        tables_(builder, unequal_, sole_slots_),
        case_finder_(builder) {}

  // Rules on one slot come first, as they make the tables of the others smaller.
  void post_all() {
    for (const Constraint& constraint : problem_.constraints) {
      if (reads_one_slot(constraint)) post(constraint);
    }
    if (!options_.single_rules) unequal_ = Unequal(problem_, builder_);
    const Model& model = problem_.model;
    if (!model.tiles.empty() && !model.cells.empty()) post_tiles(builder_, options_.single_rules);
    if (model.has_pieces()) post_packing(builder_);
    if (model.has_pieces() && model.has_values()) post_puts(builder_);
    std::vector<bool> covered(problem_.constraints.size());
    if (!options_.single_rules) covered = post_tile_places(problem_, builder_);
    for (std::size_t index = 0; index < covered.size(); ++index) {
      const Constraint& constraint = problem_.constraints[index];
      if (!covered[index] && !reads_one_slot(constraint)) post(constraint);
    }
    if (!options_.single_rules) {
      case_finder_.post_converses();
      for (const Constraint& constraint : implied_sums(problem_, builder_)) post(constraint);
      if (builder_.may_sharpen()) post_implied_intervals(problem_, *options_.stop, builder_);
    }
    tables_.finish();
  }

 private:
  bool reads_one_slot(const Constraint& constraint) const {
    return sole_slot_of(constraint.terms, sole_slots_) != kManySlots;
  }

  // Then tabulating would find little that reasoning on the terms does not.
  bool read_separate_slots(std::span<const NodeId> nodes) const {
    std::vector<SlotId> slots = mapped(nodes, [&](NodeId node) { return sole_slots_[node]; });
    std::erase(slots, kNoSlot);
    return std::ranges::count(slots, kManySlots) == 0 && !has_repeat(std::move(slots));
  }

  void post(const Constraint& constraint) {
    options_.stop->throw_if_requested();
    builder_.blame({Reason::Kind::Rule, constraint.rule});
    if (options_.single_rules) lowering_.stop_sharing();
    switch (constraint.kind) {
      case Constraint::Kind::Sum:
        return post_sum_constraint(constraint);
      case Constraint::Kind::Remainder:
        if (tabulates(constraint, constraint.terms)) return;
        return post_remainder(builder_, addends(constraint), constraint.modulus, constraint.low);
      case Constraint::Kind::Distinct:
        return post_distinct_constraint(constraint);
      case Constraint::Kind::Other:
        return post_other(constraint);
    }
  }

  bool tabulates(const Constraint& constraint, std::span<const NodeId> operands) {
    const bool separate = read_separate_slots(operands);
    if (separate && operands.size() > 2) return false;
    return tables_.post(constraint, separate ? 2 : kMostTabulatedSlots);
  }

  Addends addends(const Constraint& constraint) {
    Addends all(constraint.terms.size());
    for (std::size_t at = 0; at < all.size(); ++at) {
      all[at] = {lowering_.term(constraint.terms[at]), constraint.weights[at]};
    }
    return all;
  }

  void post_sum_constraint(const Constraint& sum) {
    const bool is_range = sum.terms.size() == 1 && sum.weights[0] == 1;
    const bool is_plain_range = is_range && is_leaf(graph_.op(sum.terms[0]));
    if (!is_plain_range && (tabulates(sum, sum.terms) || post_as_cage(sum))) return;
    if (is_range) return lowering_.narrow(sum.terms[0], {sum.low, sum.high});
    if (!post_as_tally(sum)) post_sum(builder_, addends(sum), sum.low, sum.high);
  }

  // A sum of unknowns of which all, or some, must differ.
  bool post_as_cage(const Constraint& sum) {
    const std::optional<std::vector<Var>> vars = alike_unknowns(builder_.slots(), sum.terms);
    if (!vars || vars->size() < 3 || !builder_.slots().is_dense(vars->front())) return false;
    const Integer offset = graph_.low(sum.terms[0]) * vars->size();
    if (std::ranges::count(sum.weights, 1) == std::ssize(*vars) && unequal_.all_differ(*vars) &&
        post_cage(builder_, *vars, (sum.low - offset).small(), (sum.high - offset).small(),
                  unequal_.peers_of(*vars))) {
      return true;
    }
    const auto differs = [&](Var var) { return unequal_.differ(var, vars->front()); };
    if (sum.low != sum.high || std::ranges::none_of(*vars, differs)) return false;
    // A longer table is slower to keep up than it is sharp.
    constexpr std::uint64_t kMostTuples = 7000;
    std::uint64_t tuples = 1;
    for (const Var var : *vars) {
      tuples *= size_of(builder_.allowed(var));
      if (tuples > kMostTuples) return false;
    }
    return tables_.post(sum, kMostTabulatedSlots);
  }

  bool post_as_tally(const Constraint& sum) {
    std::optional<std::vector<WeightedLiteral>> literals =
        lowering_.as_tally(sum.terms, sum.weights);
    if (literals) post_tally(builder_, std::move(*literals), sum.low.small(), sum.high.small());
    return literals.has_value();
  }

  void post_distinct_constraint(const Constraint& distinct) {
    const std::vector<NodeId>& nodes = distinct.terms;
    const bool is_exclusion =
        nodes.size() == 2 && graph_.op(nodes[0]) == Op::Unknown && graph_.is_constant(nodes[1]);
    if (is_exclusion) return exclude(leaf_slot(problem_.model, nodes[0]), graph_.low(nodes[1]));
    if (nodes.size() == 2 && tabulates(distinct, nodes)) return;
    if (builder_.may_sharpen() && !options_.single_rules) {
      const std::optional<Differences> found = find_differences(problem_, distinct, builder_);
      if (found) return post_differences(builder_, *found);
    }
    const std::optional<std::vector<Var>> vars = alike_unknowns(builder_.slots(), nodes);
    if (!vars) return post_distinct(builder_, lowering_.terms(nodes));
    post_distinct(builder_, mapped(*vars, [&](Var var) { return builder_.positions(var); }));
  }

  void exclude(SlotId slot, const Integer& value) {
    const SlotValue index = problem_.model.domain(slot).find(value);
    if (const std::optional<std::int64_t> position = builder_.slots().position_of(slot, index)) {
      builder_.remove(builder_.positions(slot), *position, *position);
    }
  }

  void post_other(const Constraint& constraint) {
    const NodeId node = constraint.terms[0];
    const std::span<const NodeId> x = graph_.operands(node);
    const Op op = graph_.op(node);
    const bool wanted = constraint.low != 0;
    if (op == Op::And || op == Op::Or) {
      std::optional<CaseFinder::Found> found = case_finder_.find(constraint);
      if (tabulates(constraint, x)) return;
      if (found) post_cases(builder_, std::move(found->cases));
      if (found && found->exact) return;
      Literals literals = lowering_.literals(x);
      for (Literal& literal : literals) literal = wanted ? literal : !literal;
      return post_clause(builder_, literals);
    }
    if (wanted && !reads_one_slot(constraint) && post_global(node)) return;
    if (!tables_.post(constraint, kMostTabulatedSlots) && !(wanted && post_global(node))) {
      lowering_.narrow(node, {wanted, wanted});
    }
  }

  // The operations that have a rule of their own for when they must hold.
  bool post_global(NodeId node) {
    const std::span<const NodeId> x = graph_.operands(node);
    const Op op = graph_.op(node);
    if (op == Op::Table) {
      Terms terms = lowering_.terms(x);
      if (std::ranges::any_of(terms, &Term::huge)) return false;
      post_table(builder_, std::move(terms), graph_.data(node));
    } else if (op == Op::Runs) {
      const std::optional<std::vector<Integer>> lengths = run_lengths(graph_, node);
      return lengths &&
             post_runs(builder_, builder_.truth(true),
                       lowering_.literals(x.first(x.size() - lengths->size())), *lengths);
    } else if (op == Op::Connected) {
      post_connected(builder_, builder_.truth(true), lowering_.literals(x), graph_.data(node));
    } else if (op == Op::Tour) {
      const Terms next = lowering_.terms(x);
      if (std::ranges::any_of(next, &Term::huge)) return false;
      post_tour(builder_, builder_.truth(true), next);
    } else if (op == Op::Agree) {
      post_agree(builder_, lowering_.literals(x), graph_.data(node));
    } else {
      return false;
    }
    return true;
  }

  const Problem& problem_;
  const Graph& graph_;
  const BacktrackOptions& options_;
  Builder& builder_;
  std::vector<SlotId> sole_slots_;
  Unequal unequal_;
  Lowering& lowering_;
  TableRules tables_;
  CaseFinder case_finder_;
};

void post_checks(const Problem& problem, const Stop& stop, Builder& builder) {
  const Model& model = problem.model;
  if (!model.tiles.empty() && !model.cells.empty()) {
    post_quotas(builder, board_positions(builder), 0, tile_quotas(builder.slots()), false);
  }
  if (model.has_pieces()) post_piece_checks(builder);
  for (const Constraint& constraint : problem.constraints) {
    stop.throw_if_requested();
    builder.blame({Reason::Kind::Rule, constraint.rule});
    post_check(builder, Formula(model, constraint));
  }
}

}  // namespace

std::optional<SlotId> empty_slot(const SlotCodes& slots) {
  for (Var slot = 0; slot < slots.size(); ++slot) {
    if (slots.span(slot) == 0) return SlotId(slot);
  }
  return std::nullopt;
}

Network compile_network(const Problem& problem, const BacktrackOptions& options) {
  const bool has_cost = problem.model.objective || options.limit;
  Builder builder(problem.model, has_cost);
  if (const std::optional<SlotId> slot = empty_slot(builder.slots())) {
    builder.blame(emptiness_reason(problem.model, *slot));
    builder.fail();
    return builder.finish();
  }
  Lowering lowering(builder, {problem, options.single_rules}, *options.stop);
  if (options.reasoning == Reasoning::Propagate) {
    Compiler(problem, options, lowering, builder).post_all();
  } else if (options.reasoning == Reasoning::ForwardCheck) {
    post_forward_checks(builder, problem, *options.stop);
  } else {
    post_checks(problem, *options.stop, builder);
  }
  if (has_cost) post_cost(problem, options, lowering, builder);
  lowering.post_networks();
  return builder.finish();
}

}  // namespace pzl::backtrack

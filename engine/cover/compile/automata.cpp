#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "engine/cover/compile/steps.hpp"
#include "engine/normal/automata.hpp"

namespace pzl {
namespace {

// An automaton as in normal/automata.hpp, but on the amounts of a chain's steps.
struct Automaton {
  std::function<Integer(std::size_t step, const Integer& state, const Integer& amount)> next;
  Integer start;
  std::function<void(std::size_t step)> enter = [](std::size_t) {};
  // If set, the least and the greatest amount that are worth trying.
  std::function<std::pair<Integer, Integer>(const Integer& state)> window;
};

TermTable table_of_share(const Share& share) {
  auto [classes, amounts] = by_amount(share);
  TermTable table{free_step(std::move(classes)), std::move(amounts)};
  table.step.moves.clear();
  return table;
}

// Keeps the amounts ascending.
void sort_by_amount(TermTable& table) {
  std::vector<std::uint32_t> tuples;
  for (const std::uint32_t at : sorting_order(table.amounts)) {
    const std::span<const std::uint32_t> tuple = table.step.tuple({.tuple = at});
    tuples.insert(tuples.end(), tuple.begin(), tuple.end());
  }
  table.step.tuples = std::move(tuples);
  std::ranges::sort(table.amounts);
}

class ChainBuilder {
 public:
  ChainBuilder(Draft& draft, const std::vector<std::uint32_t>& rank, std::size_t& tries)
      : draft_(draft), graph_(draft.model().graph), rank_(rank), tries_(tries) {}

  std::vector<ChainStep> take_steps() {
    std::vector<ChainStep> steps;
    steps.reserve(tables_.size());
    for (TermTable& table : tables_) steps.push_back(std::move(table.step));
    return steps;
  }

  bool build(const Constraint& constraint) {
    if (constraint.kind == Constraint::Kind::Sum) return build_sum(constraint);
    if (constraint.kind == Constraint::Kind::Remainder) return build_remainder(constraint);
    if (constraint.kind != Constraint::Kind::Other) return false;
    const NodeId node = constraint.terms[0];
    if (is_clause(graph_, constraint)) return build_clause(node, constraint.low);
    if (constraint.low == 0) return false;
    if (graph_.op(node) == Op::Runs) return build_runs(node);
    return graph_.op(node) == Op::Table && build_rows(node);
  }

 private:
  // The widest terms come first, where the bounds cut most.
  bool build_sum(const Constraint& sum) {
    if (!tabulate_in_any_order(sum.terms, sum.weights, 0)) return false;
    std::ranges::stable_sort(tables_, std::greater(), [](const TermTable& table) {
      return table.amounts.size() < 2 ? 0 : table.amounts[1] - table.amounts[0];
    });
    SumAutomaton<Integer> adder{sum.high, sum.high - sum.low, 0};
    for (TermTable& table : tables_) {
      const Integer least = table.amounts.front();
      for (Integer& amount : table.amounts) amount -= least;
      adder.room -= least;
      adder.reach += table.amounts.back();
    }
    return run({[&](std::size_t, const Integer& state, const Integer& amount) {
                  return adder.next(state, amount);
                },
                adder.start(), [&](std::size_t step) { adder.enter(tables_[step].amounts.back()); },
                [&](const Integer& state) { return adder.window(state); }});
  }

  bool build_remainder(const Constraint& rule) {
    if (!tabulate_in_any_order(rule.terms, rule.weights, rule.modulus)) return false;
    RemainderAutomaton<Integer> adder{rule.low, rule.modulus, tables_.size()};
    return run({[&](std::size_t, const Integer& state, const Integer& amount) {
                  return adder.next(state, floor_mod(amount, rule.modulus));
                },
                adder.start(), [&](std::size_t) { adder.enter(rule.modulus - 1); }});
  }

  // The state is whether an operand has had the wanted value.
  bool build_clause(NodeId node, const Integer& wanted) {
    return tabulate_in_order(graph_.operands(node)) &&
           run({[&](std::size_t step, const Integer& state, const Integer& amount) {
             const bool met = state == 1 || amount == wanted;
             return is_last(step) && !met ? kRejected : std::int64_t{met};
           }});
  }

  bool build_runs(NodeId node) {
    const auto size = static_cast<std::size_t>(graph_.data(node)[0].small());
    const std::optional<RunsAutomaton> pattern = RunsAutomaton::of(graph_, node);
    return pattern && tabulate_in_order(graph_.operands(node).first(size)) &&
           run({[&](std::size_t step, const Integer& state, const Integer& amount) {
             return pattern->next(state.small(), amount != 0, size - 1 - step);
           }});
  }

  // The state is a node in the trie of the rows.
  bool build_rows(NodeId node) {
    const std::size_t width = graph_.operands(node).size();
    const std::span<const Integer> rows = graph_.data(node);
    std::map<std::pair<Integer, Integer>, std::size_t> children;
    for (std::size_t at = 0, parent = 0; at < rows.size(); ++at) {
      draft_.throw_if_stopped();
      if (at % width == 0) parent = 0;
      parent = children.try_emplace({parent, rows[at]}, children.size() + 1).first->second;
    }
    return tabulate_in_order(graph_.operands(node)) &&
           run({[&](std::size_t, const Integer& state, const Integer& amount) {
             const auto child = children.find({state, amount});
             return child == children.end() ? kRejected : Integer(child->second);
           }});
  }

  bool is_last(std::size_t step) const { return step + 1 == tables_.size(); }

  bool add_table(std::optional<TermTable> table) {
    if (!table || table->amounts.empty() || table->amounts.size() > tries_) return false;
    tries_ -= table->amounts.size();
    draft_.spend(kWorkPerMove * table->amounts.size());
    tables_.push_back(std::move(*table));
    return true;
  }

  bool tabulate_in_order(std::span<const NodeId> operands) {
    return !operands.empty() && std::ranges::all_of(operands, [&](NodeId term) {
      return add_table(tabulate_term(draft_, term, 1));
    });
  }

  // The terms of one slot make one step. With a modulus, equal remainders are one class.
  bool tabulate_in_any_order(std::span<const NodeId> nodes, std::span<const Integer> weights,
                             const Integer& modulus) {
    for (Share& share : draft_.shares(nodes, weights)) {
      if (modulus != 0) {
        for (Integer& amount : share.amounts) amount = floor_mod(amount, modulus);
      }
      if (!add_table(table_of_share(share))) return false;
    }
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      if (draft_.sole_slot(nodes[at]) != kManySlots) continue;
      if (!add_table(tabulate_term(draft_, nodes[at], weights[at]))) return false;
    }
    std::ranges::stable_sort(tables_, {}, [&](const TermTable& table) {
      std::uint32_t latest = 0;
      for (const Classes& input : table.step.inputs) latest = std::max(latest, rank_[input.slot]);
      return latest;
    });
    return true;
  }

  bool run(const Automaton& automaton) {
    std::vector<Integer> states{automaton.start};
    for (std::size_t step = 0; step < tables_.size(); ++step) {
      draft_.throw_if_stopped();
      automaton.enter(step);
      std::map<Integer, std::uint32_t> numbers;
      for (std::uint32_t from = 0; from < states.size(); ++from) {
        if (!add_moves(automaton, step, from, states[from], numbers)) return false;
      }
      states.resize(numbers.size());
      for (const auto& [state, number] : numbers) states[number] = state;
    }
    return true;
  }

  bool add_moves(const Automaton& automaton, std::size_t step, std::uint32_t from,
                 const Integer& state, std::map<Integer, std::uint32_t>& numbers) {
    const std::vector<Integer>& amounts = tables_[step].amounts;
    auto first = amounts.begin(), last = amounts.end();
    if (automaton.window) {
      const auto [low, high] = automaton.window(state);
      first = std::lower_bound(first, last, low);
      last = std::upper_bound(first, last, high);
    }
    if (static_cast<std::size_t>(last - first) > tries_) return false;
    tries_ -= last - first;
    draft_.spend(kWorkPerMove / 2 * (last - first));
    for (; first != last; ++first) {
      const Integer next = automaton.next(step, state, *first);
      if (next == kRejected) continue;
      const auto fresh = static_cast<std::uint32_t>(numbers.size());
      const std::uint32_t to = is_last(step) ? 0 : numbers.try_emplace(next, fresh).first->second;
      tables_[step].step.moves.push_back(
          {from, to, static_cast<std::uint32_t>(first - amounts.begin())});
    }
    return true;
  }

  Draft& draft_;
  const Graph& graph_;
  const std::vector<std::uint32_t>& rank_;
  std::size_t& tries_;
  std::vector<TermTable> tables_;
};

}  // namespace

std::optional<TermTable> tabulate_term(Draft& draft, NodeId term, const Integer& weight) {
  constexpr double kMostTuples = 20'000, kMostEffort = 5'000'000;
  TermTable table;
  std::vector<Classes>& inputs = table.step.inputs;
  inputs = draft.classes({&term, 1});
  Formula formula(draft.model(), term);
  const double count = table.step.combinations();
  if (inputs.size() > 1 &&
      !(count <= kMostTuples && count * static_cast<double>(formula.cost()) <= kMostEffort)) {
    return std::nullopt;
  }
  for (std::size_t tuple = 0; tuple < static_cast<std::size_t>(count); ++tuple) {
    draft.throw_if_stopped();
    std::size_t rest = tuple;
    for (const Classes& input : inputs) {
      const auto pick = static_cast<std::uint32_t>(rest % input.members.size());
      rest /= input.members.size();
      table.step.tuples.push_back(pick);
      draft.assignment()[input.slot] = input.members[pick][0];
    }
    table.amounts.push_back(weight * formula.value(draft.assignment()));
  }
  sort_by_amount(table);
  return table;
}

std::optional<Chain> chain_of(Draft& draft, const Constraint& constraint,
                              const std::vector<std::uint32_t>& rank, std::size_t& tries) {
  ChainBuilder builder(draft, rank, tries);
  if (!builder.build(constraint)) return std::nullopt;
  return Chain{reason_of(constraint), builder.take_steps()};
}

}  // namespace pzl

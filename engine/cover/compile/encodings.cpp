#include <algorithm>
#include <cmath>

#include "base/lists.hpp"
#include "engine/cover/compile/steps.hpp"
#include "engine/cover/compile/value_items.hpp"
#include "engine/normal/networks.hpp"
#include "engine/normal/rule_graph.hpp"

namespace pzl {
namespace {

// Effort that every rule may spend up to `free`, and up to `most` while a shared pool lasts. It
// keeps the time and the matrix linear in the number of rules.
struct Allowance {
  std::size_t free, most, pool;

  std::size_t offer() const { return std::min(most, free + pool); }
  void spend(std::size_t used) { pool -= std::min(pool, used - std::min(used, free)); }
};

// A table that allows most tuples prunes little, and every one of them slows the search.
std::size_t most_tuples(const std::vector<ChainStep>& steps, bool is_loose) {
  constexpr std::size_t kOfPair = 500'000, kLoose = 512, kTight = 8192, kEntries = 200'000;
  const auto is_open = [](const ChainStep& step) { return step.combinations() > 1; };
  if (std::ranges::count_if(steps, is_open) <= 2) return kOfPair;
  return std::min(is_loose ? kLoose : kTight, kEntries / steps.size());
}

double combinations_of(const std::vector<ChainStep>& steps) {
  double product = 1;
  for (const ChainStep& step : steps) product *= step.combinations();
  return product;
}

double path_count(const Chain& chain) {
  std::vector<double> paths{1};
  for (const ChainStep& step : chain.steps) {
    std::vector<double> next;
    for (const Move& move : step.moves) {
      if (move.to >= next.size()) next.resize(move.to + 1);
      next[move.to] += paths[move.from];
    }
    paths = std::move(next);
  }
  return paths.empty() ? 0 : paths[0];
}

bool reads_each_slot_alone_and_once(const Chain& chain) {
  std::vector<std::uint32_t> slots;
  for (const ChainStep& step : chain.steps) {
    if (step.inputs.size() != 1) return false;
    slots.push_back(step.inputs[0].slot);
  }
  return !has_repeat(std::move(slots));
}

// The logarithm of how many states a rule has while it is open.
double open_weight(const Constraint& constraint) {
  constexpr double kGuess = 3;
  return constraint.kind == Constraint::Kind::Remainder
             ? std::log2(std::min(constraint.modulus.to_double(), 1e9))
             : kGuess;
}

class RuleEncoder {
 public:
  RuleEncoder(Draft& draft, const Problem& problem)
      : draft_(draft), problem_(problem), rank_(problem.model.slot_count()) {}

  Encodings encode(const std::vector<std::uint32_t>& rules) {
    const std::vector<bool> reads_network = read_large_networks(problem_);
    std::vector<std::uint32_t> others;
    std::vector<NodeId> on_networks;
    for (const std::uint32_t rule : rules) {
      const std::vector<NodeId>& terms = problem_.constraints[rule].terms;
      (reads_network[rule] ? result_.checks : others).push_back(rule);
      if (reads_network[rule]) on_networks.insert(on_networks.end(), terms.begin(), terms.end());
    }
    forbid_defaults(on_networks);
    order_slots(others);
    for (const std::uint32_t rule : others) {
      if (encode(problem_.constraints[rule])) continue;
      result_.checks.push_back(rule);
      forbid_defaults(problem_.constraints[rule].terms);
    }
    prune_chains(draft_, result_.chains);
    for (Chain& chain : result_.chains) shorten(chain);
    prune_chains(draft_, result_.chains);
    return std::move(result_);
  }

 private:
  void forbid_defaults(std::span<const NodeId> checked) {
    for (const SlotId slot : draft_.scope(checked)) draft_.needs(slot).no_default = true;
  }

  void order_slots(const std::vector<std::uint32_t>& rules) {
    std::vector<Scope> scopes;
    std::vector<double> weights;
    for (const std::uint32_t rule : rules) {
      scopes.push_back(draft_.scope(problem_.constraints[rule].terms));
      weights.push_back(open_weight(problem_.constraints[rule]));
    }
    result_.order = closing_order(rank_.size(), scopes, weights);
    for (std::uint32_t at = 0; at < rank_.size(); ++at) rank_[result_.order[at]] = at;
  }

  bool encode(const Constraint& constraint) {
    if (constraint.kind == Constraint::Kind::Distinct) {
      return constraint.terms.size() > 2 ? add_term_tables(constraint) || add_table(constraint)
                                         : add_table(constraint) || add_term_tables(constraint);
    }
    const std::span<const NodeId> operands =
        constraint.kind == Constraint::Kind::Other
            ? problem_.model.graph.operands(constraint.terms[0])
            : constraint.terms;
    return draft_.any_reads_many_slots(operands) ? add_table(constraint) || add_chain(constraint)
                                                 : add_chain(constraint) || add_table(constraint);
  }

  bool add_chain(const Constraint& constraint) {
    const std::size_t offer = moves_.offer();
    std::size_t tries = offer;
    std::optional<Chain> chain = chain_of(draft_, constraint, rank_, tries);
    moves_.spend(offer - tries);
    if (chain) result_.chains.push_back(std::move(*chain));
    return chain.has_value();
  }

  // Tries every combination of classes.
  bool add_table(const Constraint& constraint) {
    constexpr double kMostCombinations = 5e7;
    std::vector<ChainStep> steps;
    for (Classes& input : draft_.classes(constraint.terms, kMostCombinations)) {
      steps.push_back(free_step(std::move(input)));
    }
    if (!(combinations_of(steps) <= kMostCombinations)) return false;
    Formula formula(problem_.model, constraint);
    const auto holds = [&](std::span<const std::uint32_t> picks) {
      for (std::size_t at = 0; at < picks.size(); ++at) {
        const Classes& input = steps[at].inputs[0];
        draft_.assignment()[input.slot] = input.members[picks[at]][0];
      }
      return formula.holds(draft_.assignment());
    };
    std::optional<ChainStep> table = list(steps, false, formula.cost() + 1, holds);
    if (!table) return false;
    const auto size = static_cast<double>(table->moves.size());
    if (table->moves.size() > most_tuples(steps, 2 * size > table->combinations())) return false;
    result_.chains.push_back({reason_of(constraint), {std::move(*table)}});
    return true;
  }

  // A `distinct` over terms that read several slots: a table per term, whose tuples cover the item
  // of the term's value.
  bool add_term_tables(const Constraint& constraint) {
    std::vector<TermTable> tables;
    std::vector<Integer> offered;
    for (const NodeId term : constraint.terms) {
      if (draft_.sole_slot(term) == kNoSlot) continue;
      std::optional<TermTable> table = tabulate_term(draft_, term, 1);
      if (!table || table->amounts.size() > moves_.offer()) return false;
      moves_.spend(table->amounts.size());
      draft_.spend(kWorkPerMove * table->amounts.size());
      std::unique_copy(table->amounts.begin(), table->amounts.end(), std::back_inserter(offered));
      tables.push_back(std::move(*table));
    }
    const ValueItems items(draft_, constraint, std::move(offered), tables.size());
    for (TermTable& table : tables) {
      for (std::uint32_t tuple = 0; tuple < table.amounts.size(); ++tuple) {
        table.step.items.push_back(items.item(table.amounts[tuple]).value_or(ChainStep::kNoItem));
        if (!items.is_taken(table.amounts[tuple])) table.step.moves.push_back({.tuple = tuple});
      }
      result_.chains.push_back({reason_of(constraint), {std::move(table.step)}});
    }
    return true;
  }

  // A chain learns of a slot only when it gets there, and a table at once. So a chain with few
  // paths becomes a table.
  void shorten(Chain& chain) {
    constexpr double kMostClashing = 50;  // Paths per path that claims no value twice.
    if (chain.steps.size() == 1 || !reads_each_slot_alone_and_once(chain)) return;
    const double paths = path_count(chain);
    const bool is_loose = 2 * paths > combinations_of(chain.steps);
    if (paths > kMostClashing * static_cast<double>(most_tuples(chain.steps, is_loose))) return;
    std::optional<ChainStep> table = list(chain.steps, is_loose, 1, [](auto) { return true; });
    if (table) chain.steps = {std::move(*table)};
  }

  std::optional<ChainStep> list(const std::vector<ChainStep>& steps, bool is_loose,
                                std::size_t cost,
                                const std::function<bool(std::span<const std::uint32_t>)>& keep) {
    const std::size_t offer = effort_.offer() / cost;
    TableLimits limits{std::min(most_tuples(steps, is_loose), moves_.offer()), offer,
                       15 + 3 * cost};
    std::optional<ChainStep> table = list_paths(draft_, steps, limits, keep);
    effort_.spend((offer - limits.tries) * cost);
    if (table) moves_.spend(table->moves.size());
    return table;
  }

  Draft& draft_;
  const Problem& problem_;
  std::vector<std::uint32_t> rank_;
  Encodings result_;
  Allowance moves_{.free = 64, .most = 500'000, .pool = 3'000'000};
  Allowance effort_{.free = 4'000, .most = 60'000'000, .pool = 400'000'000};
};

}  // namespace

Encodings encode_rules(Draft& draft, const Problem& problem,
                       const std::vector<std::uint32_t>& rules) {
  if (rules.empty()) return {};
  return RuleEncoder(draft, problem).encode(rules);
}

}  // namespace pzl

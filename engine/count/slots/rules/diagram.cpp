// Tables, and any rule on few enough tuples to try them all. The state is a node of the smallest
// decision diagram of the good tuples, so two beginnings with the same endings are one state.
#include <bit>
#include <cmath>

#include "base/mapped.hpp"
#include "engine/count/slots/rules/rules.hpp"

namespace pzl::layered {
namespace {

// A tuple is a number with a digit per slot, which is its option. The first slot filled is highest.
using Tuples = std::vector<Word>;

class DiagramTracker : public Tracker {
 public:
  // The tuples ascend. It works from the last slot back, naming each distinct row of successors.
  DiagramTracker(const Scope& scope, Positions order, Tuples tuples, Options& options)
      : meter_(options.meter()), levels_(order.size()) {
    std::vector<Word> nodes(tuples.size());
    std::vector<Word> row;
    StateTable rows(meter_);
    for (std::size_t depth = order.size(); depth-- > 0;) {
      const std::size_t radix = options.count(scope[order[depth]]);
      rows.reset(radix, 0);
      std::size_t kept = 0;
      for (std::size_t at = 0; at < tuples.size(); ++kept) {
        meter_.spend(20 + 8 * radix);
        const Word prefix = tuples[at] / radix;
        row.assign(radix, kDead);
        for (; at < tuples.size() && tuples[at] - prefix * radix < radix; ++at) {
          row[tuples[at] - prefix * radix] = nodes[at];
        }
        tuples[kept] = prefix;
        nodes[kept] = rows.name(row.data());
      }
      tuples.resize(kept);
      if (kept == 0) rows.name(std::vector<Word>(radix, kDead).data());
      levels_[depth] = {successors_.size(), rows.size(), radix};
      meter_.hold(rows.size() * radix * sizeof(Word));
      successors_.insert(successors_.end(), rows.key(0), rows.key(rows.size()));
    }
  }
  ~DiagramTracker() override { meter_.release(successors_.size() * sizeof(Word)); }

  Word enter(std::uint32_t /*position*/) override {
    here_ = levels_[depth_++];
    return here_.nodes;
  }
  Word next(Word state, std::size_t option) override {
    return successors_[here_.first + state * here_.radix + option];
  }
  bool is_pure() const override { return true; }

 private:
  struct Level {
    std::size_t first = 0, nodes = 0, radix = 0;
  };

  Meter& meter_;
  std::vector<Level> levels_;
  std::vector<Word> successors_;
  Level here_;
  std::size_t depth_ = 0;
};

Tuples tuples_that_pass(const Scope& scope, Positions order, const Test& test, Work cost,
                        Options& options) {
  Tuples good;
  Word tuple = 0;
  const Scope slots = mapped(order, [&](std::uint32_t position) { return scope[position]; });
  options.for_each_tuple(slots, [&](std::span<const std::size_t> /*digits*/) {
    options.meter().spend(cost);
    if (test(options.assignment())) good.push_back(tuple);
    ++tuple;
  });
  return good;
}

// Each column reads a slot of its own, or none, and tells its options apart.
Tuples tuples_of_table(NodeId table, const Scope& scope, Positions order, Options& options) {
  std::vector<Word> places(order.size());
  Word place = 1;
  for (std::size_t depth = order.size(); depth-- > 0;) {
    places[order[depth]] = place;
    place *= options.count(scope[order[depth]]);
  }
  const std::span<const NodeId> columns = options.model().graph.operands(table);
  const std::span<const Integer> entries = options.model().graph.data(table);
  options.meter().spend(40 * entries.size());
  Tuples tuples(entries.size() / columns.size());
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const std::vector<Integer> values = options.share(columns[column]).amounts;
    const SlotId slot = options.sole_slot(columns[column]);
    place = slot == kNoSlot ? 0 : places[position_in(scope, slot)];
    for (std::size_t row = 0; row < tuples.size(); ++row) {
      const Integer& entry = entries[row * columns.size() + column];
      const auto found = std::lower_bound(values.begin(), values.end(), entry);
      const bool fits = tuples[row] != kDead && found != values.end() && *found == entry;
      tuples[row] = fits ? tuples[row] + place * (found - values.begin()) : kDead;
    }
  }
  std::erase(tuples, kDead);
  std::sort(tuples.begin(), tuples.end());
  return tuples;
}

// No level has more nodes than there are good tuples, or ways to fill all the slots but one.
TrackedRule diagram_rule(const Scope& scope, const Options& options, Word most_good) {
  Word tuples = 1;
  Word fewest_options = kDead;
  for (const SlotId slot : scope) {
    tuples *= options.count(slot);
    fewest_options = std::min<Word>(fewest_options, options.count(slot));
  }
  const Word nodes = std::clamp<Word>(most_good, 1, tuples / fewest_options);
  return {.scope = scope,
          .width = static_cast<unsigned>(std::bit_width(nodes - 1)),
          .weight = std::min(std::log2(tuples) / 2, std::log2(nodes))};
}

}  // namespace

TrackedRule tabulated_rule(const Scope& scope, Options& options,
                           std::function<std::pair<Test, Work>()> make_test) {
  TrackedRule rule = diagram_rule(scope, options, kDead);
  rule.make = [scope, &options, make_test = std::move(make_test)](Positions order) {
    const auto [test, cost] = make_test();
    return std::make_unique<DiagramTracker>(
        scope, order, tuples_that_pass(scope, order, test, cost, options), options);
  };
  return rule;
}

bool add_small(const Constraint& constraint, const Scope& scope, Options& options, RuleSet& set) {
  constexpr double kMostLogTuples = 14;
  if (options.log_tuples(scope) > kMostLogTuples) return false;
  set.rules.push_back(tabulated_rule(scope, options, [&constraint, &options] {
    Formula formula(options.model(), constraint);
    const Work cost = 10 + 3 * formula.cost();
    options.meter().spend(30 * cost);
    Test test = [formula = std::move(formula)](const Assignment& assignment) mutable {
      return formula.holds(assignment);
    };
    return std::pair(std::move(test), cost);
  }));
  return true;
}

bool add_table(const Constraint& constraint, const Scope& scope, Options& options, RuleSet& set) {
  const Graph& graph = options.model().graph;
  const std::optional<NodeId> table = asserted(constraint, Op::Table, graph);
  if (!table || options.log_tuples(scope) > 62) return false;
  const std::span<const NodeId> columns = graph.operands(*table);
  std::size_t free_columns = 0;
  for (const NodeId column : columns) {
    if (options.sole_slot(column) == kNoSlot) continue;
    if (graph.op(column) != Op::Unknown) return false;
    ++free_columns;
  }
  if (free_columns != scope.size()) return false;

  const std::size_t rows = graph.data(*table).size() / columns.size();
  TrackedRule rule = diagram_rule(scope, options, rows);
  rule.pruning = options.log_tuples(scope) - std::log2(rows + 1);
  rule.make = [table = *table, scope, &options](Positions order) {
    return std::make_unique<DiagramTracker>(scope, order,
                                            tuples_of_table(table, scope, order, options), options);
  };
  set.rules.push_back(std::move(rule));
  return true;
}

}  // namespace pzl::layered

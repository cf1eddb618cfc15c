// Turns a problem's constraints, tiles and pieces into rules that a layered count can track.
#pragma once

#include "engine/count/slots/options.hpp"
#include "engine/count/slots/tracker.hpp"

namespace pzl::layered {

struct RuleSet {
  std::vector<TrackedRule> rules;
  // Slots that some rule remembers more of while they are not all filled.
  std::vector<Scope> ties;
  // The same for the edges at one vertex of a graph, which weigh more.
  std::vector<Scope> junctions;
  // If not empty, the order of the slots is settled. It has all that the rules read.
  std::vector<SlotId> order;
  bool impossible = false;
};

// The rules refer to the problem and the options.
RuleSet tracked_rules(const Problem& problem, Options& options);
// Adds the rules on graphs. Returns the other constraints that the options leave, by index.
std::vector<std::uint32_t> add_graphs(const Problem& problem, Options& options, RuleSet& set);
void add_constraint(const Constraint& constraint, Options& options, RuleSet& set);

// The kinds of rule, in the order they are tried. Each returns whether it took the constraint,
// whose free slots are `scope`. The last takes all that it is given, or gives up.
bool add_linear(const Constraint& constraint, const Scope& scope, Options& options, RuleSet& set);
bool add_distinct(const Constraint& constraint, const Scope& scope, Options& options, RuleSet& set);
bool add_table(const Constraint& constraint, const Scope& scope, Options& options, RuleSet& set);
bool add_runs(const Constraint& constraint, const Scope& scope, Options& options, RuleSet& set);
bool add_connected(const Constraint& constraint, const Scope& scope, Options& options,
                   RuleSet& set);
bool add_small(const Constraint& constraint, const Scope& scope, Options& options, RuleSet& set);
bool add_circuit(const Constraint& constraint, const Scope& scope, Options& options, RuleSet& set);

// A Sum or Remainder, from the shares of its terms as Tabulator::shares lists them.
bool add_shares(const Constraint& constraint, std::vector<Share> shares, Meter& meter,
                RuleSet& set);
// A rule that always holds, and whose last slot takes a toll by the value of a Sum, which must stay
// within its bounds, or by the remainder of a Remainder, whose `low` is 0.
void add_toll(const Constraint& constraint, std::function<Cost(std::int64_t)> toll,
              Options& options, RuleSet& set);

void add_tiles(Options& options, RuleSet& set);
void add_pieces(Options& options, RuleSet& set);
// Each placement takes bits of its own there, so many or large pieces are left to the matrix.
inline bool has_too_many_placements(const Model& model) {
  constexpr std::size_t kMostPlacementsPerCell = 40;
  return model.placement_cells.size() > kMostPlacementsPerCell * model.cells.size();
}

// Per slot of a scope and per option, a number below 2^62.
using Addends = std::vector<std::vector<Word>>;
// The addends come to between `low` and `high`. Their greatest sum is below 2^62 too.
void add_sum(const Scope& scope, Addends addends, Integer low, Integer high, RuleSet& set);

// Any rule, from a test that is run on every way to fill its scope. `make_test` is called when the
// count comes to the rule, and gives the test and its cost.
using Test = std::function<bool(const Assignment&)>;
TrackedRule tabulated_rule(const Scope& scope, Options& options,
                           std::function<std::pair<Test, Work>()> make_test);

// A rule with a ListTracker, whose `make` is still to be set.
TrackedRule list_rule(const Scope& scope, const Options& options);

// A truth value that one slot decides, as `runs` and `connected` read it.

struct Signal {
  std::uint32_t depth = 0;  // Of its slot, among the rule's. A constant is known from the first.
  std::vector<bool> on;     // Per option, or just one for a constant.

  bool is_constant() const { return on.size() == 1; }
  bool is_on(std::size_t option) const { return on[is_constant() ? 0 : option]; }
};

// Each node reads at most one free slot, and is on unless it is 0.
inline std::vector<Signal> signals_of(std::span<const NodeId> nodes, const Scope& scope,
                                      Positions order, Options& options) {
  const std::vector<std::uint32_t> depths = depths_of(order);
  std::vector<Signal> signals(nodes.size());
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    const SlotId slot = options.sole_slot(nodes[at]);
    if (slot != kNoSlot) signals[at].depth = depths[position_in(scope, slot)];
    for (const Integer& value : options.share(nodes[at]).amounts)
      signals[at].on.push_back(value != 0);
  }
  return signals;
}

inline void tie_together(NodeId a, NodeId b, const Options& options, RuleSet& set) {
  const Scope tie{options.sole_slot(a), options.sole_slot(b)};
  if (tie[0] != kNoSlot && tie[1] != kNoSlot) set.ties.push_back(tie);
}

// A constraint as gates on machine words, for evaluating a little at a time.

struct Gate {
  // How it takes in its operands: all at once, or each as it comes into a running value.
  enum class Fold : std::uint8_t { None, Sum, Product, Min, Max, Distinct };

  Op op = Op::Constant;
  Fold fold = Fold::None;
  // If not 0, only the value's remainder by this is ever read, and only that is kept.
  std::int64_t modulus = 0;
  std::vector<std::uint32_t> operands;
  // With Fold::None, the operation's. With Fold::Sum, the weights; with Fold::Distinct, the least
  // value of any operand.
  std::vector<std::int64_t> data;
  std::int64_t initial = 0;        // Of a running value.
  std::int64_t low = 0, high = 0;  // Bounds on its value; not set if it has a modulus.

  // An input has no operands. It has a value per option of its slot, or just one if it has no slot.
  SlotId slot;
  std::vector<std::int64_t> values;

  // The running value after one more operand. A Distinct one is a set, or kClash.
  static constexpr std::int64_t kClash = -1;
  std::int64_t folded(std::int64_t running, std::size_t operand, std::int64_t value) const;
};

// Operands come before their users. The constraint holds if the last gate is in [low, high].
struct Circuit {
  std::vector<Gate> gates;
  std::int64_t low = 0, high = 0;
};

// Gives up if a value that matters does not fit a word.
Circuit circuit_of(const Constraint& constraint, Options& options);

}  // namespace pzl::layered

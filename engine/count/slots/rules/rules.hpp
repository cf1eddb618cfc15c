// Turns a problem's constraints, tiles and pieces into rules that a layered count can track.
#pragma once

#include "engine/count/slots/options.hpp"
#include "engine/count/slots/tracker.hpp"

namespace pzl::layered {

struct RuleSet {
  std::vector<TrackedRule> rules;
  // Slots that some rule remembers more of while they are not all filled.
  std::vector<Scope> ties;
  bool impossible = false;
};

// The rules refer to the problem and the options.
RuleSet tracked_rules(const Problem& problem, Options& options);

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

void add_tiles(Options& options, RuleSet& set);
void add_pieces(Options& options, RuleSet& set);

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

}  // namespace pzl::layered

// Every kind of rule that the backtracker reasons with. Each has one file in this folder, and is
// registered where compile/ meets the constraint or the operation that it serves.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/mapped.hpp"
#include "engine/backtrack/store/builder.hpp"
#include "engine/backtrack/store/store.hpp"

namespace pzl::backtrack {

using Terms = std::vector<Term>;
using Literals = std::vector<Literal>;
using Passes = Builder::Passes;

// A longer sum, product or maximum becomes a tree of shorter ones, so that a change costs the
// logarithm of its length.
inline constexpr std::size_t kLongestRule = 128;
inline constexpr std::size_t kBranching = 32;

// Keeps the bounds of x out of a range. Unlike removing the range, it takes no room per value.
void post_gap(Builder& builder, Term x, std::int64_t first, std::int64_t last);

// ---- Truth values

// `partners` has, for each position of `a`, the positions of `b` that go with it.
void post_relation(Builder& builder, Var a, Var b, std::span<const Mask> partners);
// The literal as 0 or 1.
Term number_of(Builder& builder, Literal literal);

struct WeightedLiteral {
  Literal literal;
  std::int64_t weight = 1;  // At most 32 bits.
};
// The weights of the true literals add up to between `low` and `high`.
void post_tally(Builder& builder, std::vector<WeightedLiteral> literals, std::int64_t low,
                std::int64_t high);
// A new variable that equals the offset plus those weights. There are at most kLongestRule.
Term total_of(Builder& builder, std::vector<WeightedLiteral> literals, std::int64_t offset);
void post_clause(Builder& builder, const Literals& literals);
// True if any of them is.
Literal any_of(Builder& builder, Literals literals);

Literal equals(Builder& builder, Term a, Term b);
Literal at_most(Builder& builder, Term a, Term b);

// ---- Sums

struct Addend {
  Term term;
  Integer weight;
};
using Addends = std::vector<Addend>;

void post_sum(Builder& builder, Addends addends, Integer low, Integer high);
// A new variable that equals the sum.
Term sum_of(Builder& builder, Addends addends, const Integer& offset = 0);
// Replaces groups of addends by their sums until at most kLongestRule are left.
Addends shortened(Builder& builder, Addends addends);
// For `post_sum`: distinct Small variables, by position, and sums that fit a machine word.
void post_small_sum(Builder& builder, const Addends& addends, std::int64_t low, std::int64_t high);

// Variables outside a cage that differ from the same members of it.
struct Peers {
  Mask members = 0;
  std::vector<Var> vars;
};
// Small variables whose positions all differ, and add up to between `low` and `high`. Returns
// false, and posts nothing, if too many sets of positions do so.
bool post_cage(Builder& builder, const std::vector<Var>& members, std::int64_t low,
               std::int64_t high, std::vector<Peers> peers);

void post_remainder(Builder& builder, const Addends& addends, const Integer& modulus,
                    const Integer& left);

// ---- Different values

void post_distinct(Builder& builder, Terms terms);

inline constexpr std::int64_t kWidestDifference = 512;
struct Differences {
  Terms terms;                                      // At most 64 slots.
  std::vector<std::array<std::uint32_t, 2>> pairs;  // Each stands for its first less its second.
  std::vector<Mask> subtracted, minuends;           // Per term: what is taken from it, and it from.
  std::vector<std::uint32_t> chain;  // Each is above the one before, and is paired with it.
};
// They all differ.
void post_differences(Builder& builder, const Differences& differences);

struct Interval {
  Term start;           // Not Huge.
  std::int64_t length;  // Positive, with at most 32 bits.
};
// No two overlap. It only prunes, and is posted beside the rules that say so.
void post_intervals(Builder& builder, const std::vector<Interval>& intervals);

// Each board value is used as often as there are tiles of it.
void post_tiles(Builder& builder, bool blame_exactly);

// The cells that hold this position are one of the sets, none of which is empty. The board has at
// most 64 cells, and they are Small.
void post_places(Builder& builder, std::int64_t position, std::vector<Mask> sets);

struct Quota {
  std::uint32_t most = 1;
  std::optional<Reason> reason;  // If it is not that of the whole rule.
};
// At most quotas[i].most of the terms equal least + i, and every value has a quota. Without
// `prunes` it only counts.
void post_quotas(Builder& builder, Terms terms, std::int64_t least, std::vector<Quota> quotas,
                 bool prunes);
// The cells' values as positions, and a quota for each position.
Terms board_positions(const Builder& builder);
std::vector<Quota> tile_quotas(const SlotCodes& slots);

// ---- Tables and look-ups

// Distinct Small variables, and rows of their positions, one after another.
void post_small_table(Builder& builder, const std::vector<Var>& vars,
                      const std::vector<std::uint8_t>& rows);

// A position of a slot.
struct Support {
  Term term;
  std::int64_t position = 0;
};
// One of these must be taken. Unset where nothing is needed.
using Needs = std::optional<std::vector<Support>>;
struct Cases {
  Term hub;                  // The positions of a slot.
  std::vector<Needs> needs;  // For each of them. No support is on the hub itself.
};
void post_cases(Builder& builder, Cases cases);

// No term is Huge.
void post_table(Builder& builder, Terms terms, std::span<const Integer> rows);
// result = values[index]. The values ascend, and outlive the network.
void post_listed_value(Builder& builder, Term index, std::span<const Integer> values, Term result);
// These follow the definitions of their operations.
void post_element(Builder& builder, Term index, const Terms& entries, Term result);
void post_index(Builder& builder, Term key, Terms entries, Term result);

// ---- Arithmetic

// Works out any operation once its operands are fixed, and tries the values of the last one open.
// The data outlive the network.
void post_evaluation(Builder& builder, Op op, Terms operands, std::span<const Integer> data,
                     Term result);
// Narrows the bounds of an operation with few operands and no data, both ways.
void post_arithmetic(Builder& builder, Op op, Terms operands, Term result);
Term product_of(Builder& builder, Terms factors);
// Op::Min or Op::Max.
Term extreme_of(Builder& builder, Op op, Terms operands);
// The divisor is positive.
Term remainder_of(Builder& builder, Term dividend, Term divisor);

// ---- Lines and regions. If the rule cannot hold, `when` is false.

// Returns false, and posts nothing, if the line is too long and too loose to be worth it.
bool post_runs(Builder& builder, Literal when, Literals line, std::span<const Integer> lengths);
void post_connected(Builder& builder, Literal when, Literals members,
                    std::span<const Integer> edges);
// No term is Huge.
void post_tour(Builder& builder, Literal when, const Terms& next);
void post_agree(Builder& builder, const Literals& literals, std::span<const Integer> colours);

// ---- Pieces

// Covering, copies and volume.
void post_packing(Builder& builder);
// The values that pieces put on cells.
void post_puts(Builder& builder);

// ---- No reasoning: each only fails, once it is plain that it must.

void post_check(Builder& builder, const Formula& formula);
// Returns the first of the cells that count the copies laid of each piece.
CellIndex post_piece_checks(Builder& builder);

// ---- Forward checking, of the whole puzzle.

void post_forward_checks(Builder& builder, const Problem& problem, const Stop& stop);

// Applies an operation whose grouping does not matter, as a tree of `Rule`s with few operands each.
template <class Rule>
Term folded(Builder& builder, Op op, Terms terms) {
  constexpr std::size_t kMostOperands = 16;
  do {
    Terms results;
    for (std::size_t first = 0; first < terms.size(); first += kMostOperands) {
      const Terms group(terms.begin() + first,
                        terms.begin() + std::min(first + kMostOperands, terms.size()));
      const std::vector<Bounds> ranges = mapped(group, [&](Term x) { return builder.bounds(x); });
      const Bounds reach = Rule::reach(op, ranges);
      results.push_back(builder.variable(reach.low, reach.high));
      builder.add_job(builder.make<Rule>(op, group, results.back()), Tier::Middle);
      builder.watch_each(group);
      builder.watch(results.back().var);
    }
    terms = std::move(results);
  } while (terms.size() > 1);
  return terms[0];
}

}  // namespace pzl::backtrack

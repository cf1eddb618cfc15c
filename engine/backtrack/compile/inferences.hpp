// What follows from the rules, and is posted beside them to prune sooner.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {

// Which unknowns can never hold the same value. Sums and tables are sharper for knowing it.

// The slots of these nodes, if all are plain unknowns.
std::optional<std::vector<Var>> plain_unknowns(const Model& model, std::span<const NodeId> nodes);
// The same, if they also number their values alike, so that positions can stand for values.
std::optional<std::vector<Var>> alike_unknowns(const SlotCodes& slots,
                                               std::span<const NodeId> nodes);

class Unequal {
 public:
  // Knows nothing.
  Unequal() = default;
  Unequal(const Problem& problem, const Builder& builder);

  // Then their positions differ too.
  bool differ(Var a, Var b) const;
  bool all_differ(const std::vector<Var>& vars) const;
  // For a cage of at most 64 members that all differ.
  std::vector<Peers> peers_of(const std::vector<Var>& cage) const;

 private:
  void add_clique(std::vector<Var> clique, const Builder& builder);

  std::vector<std::vector<Var>> cliques_;
  std::vector<std::vector<std::uint32_t>> cliques_of_;  // Per slot, ascending.
};

// Rules on the differences of unknowns.

// The unknowns a and b, if the weighted sum is a - b.
std::optional<std::pair<NodeId, NodeId>> unknowns_subtracted(const Graph& graph,
                                                             std::span<const NodeId> terms,
                                                             std::span<const Integer> weights);
// An unknown as a view of its slot, if that is dense.
std::optional<Term> dense_term(const Builder& builder, NodeId unknown);
// The terms of a Distinct, if each is the difference of two unknowns with short ranges.
std::optional<Differences> find_differences(const Problem& problem, const Constraint& distinct,
                                            const Builder& builder);
// Finds the groups in which each pair obeys a rule such as `a + 3 <= b or b + 5 <= a`.
void post_implied_intervals(const Problem& problem, const Stop& stop, Builder& builder);

// Linear equations with small whole weights, and elimination among them.

struct Equation {
  struct Entry {
    Var var;
    std::int32_t weight;
  };

  std::vector<Entry> entries;  // By variable; no weight is 0.
  std::int64_t total = 0;
  RuleId rule;
};

// The shortest equations that a bounded search finds by adding and subtracting the given ones,
// which are not among them. Their weights must be at most 1,000 and their totals have at most 40
// bits.
std::vector<Equation> short_consequences(const std::vector<Equation>& given, std::size_t var_count);

// Short equations that follow from the problem's own and from the totals of unknowns that share out
// a whole domain. In a killer sudoku these are the "innies and outies". Each names one of the rules
// that it comes from.
std::vector<Constraint> implied_sums(const Problem& problem, const Builder& builder);

// Rules such as "the two 3s are four cells apart" may read the whole board, and yet care only where
// the tiles of one value lie. There are few ways to place those, so the ways can be listed.

// Returns, per constraint, whether what it has posted stands for that constraint.
std::vector<bool> post_tile_places(const Problem& problem, Builder& builder);

}  // namespace pzl::backtrack

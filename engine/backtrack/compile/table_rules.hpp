// Small rules, however they are spelt, as tables of the ways to satisfy them.
#pragma once

#include <map>

#include "engine/backtrack/compile/inferences.hpp"
#include "engine/normal/presolve.hpp"

namespace pzl::backtrack {

// Finds the slots that expressions read. Rules that share a long chain of nodes could make that
// quadratic, so it gives nothing once a budget is spent.
class ScopeFinder {
 public:
  explicit ScopeFinder(const Model& model);
  // Also nothing if there are more than `most`, or if they read a network: that has a rule of its
  // own, and says nothing about which slots are near each other.
  std::optional<std::vector<SlotId>> find(std::span<const NodeId> roots, std::size_t most);

 private:
  const Model& model_;
  std::vector<std::uint32_t> node_visits_, slot_visits_;
  std::uint32_t visit_ = 0;
  std::int64_t budget_ = 5'000'000;
};

class TableRules {
 public:
  // The tables leave out rows that break what `unequal` knows. All must outlive this.
  TableRules(Builder& builder, const Unequal& unequal, const std::vector<SlotId>& sole_slots);

  // Posts the constraint and returns true, if it reads at most `most_slots` slots and is cheap
  // enough to list. With one slot, that slot may be of any size.
  bool post(const Constraint& constraint, std::size_t most_slots);
  // Posts the removals that `post` put off, with their overlaps left out. It comes last.
  void finish();

 private:
  struct Removal {
    SlotId slot;
    ValueRange range;
    RuleId rule;
  };

  bool post_within_budget(const Constraint& constraint, std::size_t most_slots);
  bool post_one_slot(const Constraint& constraint, Formula& formula, SlotId slot);
  std::optional<std::vector<ValueRange>> broken_positions(const Constraint& constraint,
                                                          SlotId slot);
  bool post_table(Formula& formula, const std::vector<Var>& vars);
  // Lists the rows that start with `row`. Returns false once `steps` runs out.
  // Lists them, unless a rule of the same shape has been listed. It is charged the same.
  bool find_rows(Formula& formula, const std::vector<Var>& vars, std::int64_t tuples);
  bool list_rows(Formula& formula, const std::vector<Var>& vars, std::vector<std::uint8_t>& row);

  Builder& builder_;
  const Unequal& unequal_;
  const std::vector<SlotId>& sole_slots_;
  ScopeFinder scopes_;
  Assignment assignment_;
  struct Listing {
    std::vector<std::uint8_t> rows;
    std::int64_t steps = 0;
  };
  std::map<std::vector<std::int64_t>, Listing> listings_;
  std::int64_t budget_ = 40'000'000;  // In operands evaluated.
  std::size_t unlisted_ = 0;          // The rules on one slot that the budget did not reach to.
  std::vector<Removal> put_off_;

  // Of the table being listed.
  std::vector<Mask> earlier_unequal_;  // Per column, the columns before it that differ from it.
  std::vector<std::uint8_t> rows_;
  std::int64_t steps_ = 0;
};

}  // namespace pzl::backtrack

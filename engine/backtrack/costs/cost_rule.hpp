// What the bounds on the cost share. Each reasons about the prices of some slots.
#pragma once

#include <functional>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {

class CostRule : public Propagator {
 public:
  bool run(Store& store, std::uint32_t task) const final;

 protected:
  using Numbers = std::vector<std::int64_t>;

  // There are at most 4096 slots. The others count with their least prices.
  CostRule(Builder& builder, const std::vector<Var>& slots);

  // The prices of the slots may add up to at most `room`, which has at most 45 bits. Returns false
  // at a dead end.
  virtual bool bound(Store& store, std::int64_t room) const = 0;

  // Signed numbers in cells.
  static Numbers load(const Store& store, CellIndex first, std::size_t count);
  static void save(Store& store, CellIndex first, const Numbers& numbers);

  // The subgradient method, on multipliers that are kept in cells. `relax` gives the bound for some
  // multipliers, and `tune` then moves them so as to gain a given amount, or returns false. It ends
  // at the goal, or when little more is gained, with the best bound and its multipliers.
  static std::pair<std::int64_t, Numbers> tuned(
      Store& store, CellIndex first, std::size_t count, std::int64_t goal,
      const std::function<std::int64_t(const Numbers&)>& relax,
      const std::function<bool(Numbers&, std::int64_t)>& tune);

 private:
  Term cost_;
  std::int64_t rest_;
};

// Posts a CostRule, to run when the slots or the cost change.
void add_cost_job(Builder& builder, const CostRule& rule, const std::vector<Var>& slots);

}  // namespace pzl::backtrack

// What each slot may still hold, given the part and the rules that read only that slot.
#pragma once

#include <algorithm>
#include <cassert>
#include <vector>

#include "engine/count/meter.hpp"
#include "engine/normal/rule_graph.hpp"
#include "engine/normal/tabulator.hpp"

namespace pzl::layered {

// A slot's options are numbered from 0. One with a single option is fixed and counts as a constant;
// the others are free.
class Options final : public Tabulator {
 public:
  Options(const Problem& problem, const Part& part, Meter& meter);

  Meter& meter() const { return meter_; }
  void spend(Work work) override { meter_.spend(work); }

  // Some slot has no option. Nothing else may then be asked.
  bool impossible() const { return std::ranges::count(counts_, 0) > 0; }
  std::size_t count(SlotId slot) const { return counts_[slot]; }
  SlotValue value(SlotId slot, std::size_t option) const {
    return lists_[slot].empty() ? static_cast<SlotValue>(option) : lists_[slot][option];
  }
  std::vector<SlotValue> values(SlotId slot) const override;
  // The constraints, by index, that the options do not stand for.
  const std::vector<std::uint32_t>& rules_left() const { return rules_left_; }
  // The logarithm of the number of ways to fill these slots.
  double log_tuples(const Scope& scope) const;

  // Calls `visit(options)` for each way to fill these slots, with `assignment()` set to it. The
  // last slot changes fastest.
  template <class Visit>
  void for_each_tuple(const Scope& slots, Visit visit) {
    std::vector<std::size_t> tuple(slots.size());
    for (const SlotId slot : slots) assignment()[slot] = value(slot, 0);
    for (bool has_more = true; has_more;) {
      visit(std::span<const std::size_t>(tuple));
      has_more = false;
      for (std::size_t at = slots.size(); !has_more && at-- > 0;) {
        has_more = ++tuple[at] < count(slots[at]);
        if (!has_more) tuple[at] = 0;
        assignment()[slots[at]] = value(slots[at], tuple[at]);
      }
    }
  }

  // Gives a slot other options, for a Plan. Terms that read it can then no longer be tabulated.
  void replace(SlotId slot, std::vector<SlotValue> values) {
    counts_[slot] = values.size();
    lists_[slot] = std::move(values);
  }

 private:
  void keep(SlotId slot, const std::vector<SlotValue>& kept);

  Meter& meter_;
  std::vector<std::size_t> counts_;
  std::vector<std::vector<SlotValue>> lists_;  // Empty for a whole domain.
  std::vector<std::uint32_t> rules_left_;
};

// Where a slot stands in an ascending scope.
inline std::uint32_t position_in(const Scope& scope, SlotId slot) {
  const auto at = std::ranges::lower_bound(scope, slot);
  assert(at != scope.end() && *at == slot);
  return static_cast<std::uint32_t>(at - scope.begin());
}

}  // namespace pzl::layered

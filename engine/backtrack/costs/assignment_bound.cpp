// Slots that all differ cost at least their cheapest matching with values. The Hungarian method
// keeps that matching, with a share of the cost for each slot and each value. No price that is left
// is below the shares of its slot and value, and what it is above them would add to the bound.
#include "engine/backtrack/costs/costs.hpp"

namespace pzl::backtrack {
namespace {

std::int64_t longest_span(const Builder& builder, const std::vector<Var>& slots) {
  return std::ranges::max(mapped(slots, [&](Var slot) { return builder.slots().span(slot); }));
}

class AssignmentBound final : public CostRule {
 public:
  AssignmentBound(Builder& builder, const std::vector<Var>& slots)
      : CostRule(builder, slots),
        slots_(slots),
        side_(longest_span(builder, slots)),
        state_(builder.cells(3 * side_)) {
    for (std::int64_t value = 0; value < side_; ++value) {
      builder.cell(state_ + 2 * side_ + value) = static_cast<std::uint64_t>(kNobody);
    }
  }

 private:
  static constexpr std::int64_t kNobody = -1, kNever = INT64_MAX / 4;

  // Rows past the slots take the spare values, for nothing.
  struct Matching {
    std::span<std::int64_t> row_shares, value_shares, takers;
  };

  std::int64_t price(const Store& store, std::int64_t row, std::int64_t value) const {
    if (row >= std::ssize(slots_)) return 0;
    const Var slot = slots_[row];
    return store.has(store.positions(slot), value) ? store.network().cost.prices[slot][value]
                                                   : kNever;
  }

  // Gives a value to a row, along the cheapest chain of exchanges. Returns false if there is none.
  bool seat(Store& store, const Matching& matching, std::int64_t newcomer) const {
    struct Reach {
      std::int64_t excess = kNever, from = kNobody;
      bool settled = false;
    };
    std::vector<Reach> reaches(side_);
    std::int64_t last = kNobody;
    for (std::int64_t row = newcomer; row != kNobody; row = matching.takers[last]) {
      store.spend(5 * side_);
      std::int64_t step = kNever, nearest = kNobody;
      for (std::int64_t value = 0; value < side_; ++value) {
        Reach& reach = reaches[value];
        if (reach.settled) continue;
        if (const std::int64_t asked = price(store, row, value); asked != kNever) {
          const std::int64_t excess =
              asked - matching.row_shares[row] - matching.value_shares[value];
          if (excess < reach.excess) reach = {excess, last};
        }
        if (reach.excess < step) step = reaches[nearest = value].excess;
      }
      if (nearest == kNobody) return false;
      matching.row_shares[newcomer] += step;
      for (std::int64_t value = 0; value < side_; ++value) {
        if (reaches[value].settled) {
          matching.row_shares[matching.takers[value]] += step;
          matching.value_shares[value] -= step;
        } else if (reaches[value].excess != kNever) {
          reaches[value].excess -= step;
        }
      }
      reaches[last = nearest].settled = true;
    }
    for (; last != kNobody; last = reaches[last].from) {
      const std::int64_t from = reaches[last].from;
      matching.takers[last] = from == kNobody ? newcomer : matching.takers[from];
    }
    return true;
  }

  bool mend(Store& store, const Matching& matching) const {
    std::vector<bool> seated(side_);
    for (std::int64_t value = 0; value < side_; ++value) {
      std::int64_t& taker = matching.takers[value];
      if (taker != kNobody && price(store, taker, value) == kNever) taker = kNobody;
      if (taker != kNobody) seated[taker] = true;
    }
    for (std::int64_t row = 0; row < side_; ++row) {
      if (!seated[row] && !seat(store, matching, row)) return false;
    }
    return true;
  }

  bool bound(Store& store, std::int64_t room) const override {
    std::vector<std::int64_t> state = load(store, state_, 3 * side_);
    const std::span<std::int64_t> all(state);
    const Matching matching{all.first(side_), all.subspan(side_, side_), all.last(side_)};
    if (!mend(store, matching)) return false;
    save(store, state_, state);
    std::int64_t least = 0;
    for (const std::int64_t share : all.first(2 * side_)) least += share;
    if (least > room) return false;
    for (std::size_t row = 0; row < slots_.size(); ++row) {
      const Term x = store.positions(slots_[row]);
      const std::vector<std::int64_t>& prices = store.network().cost.prices[x.var];
      const std::int64_t most = room - least + matching.row_shares[row];
      store.spend(10 + 4 * store.size(x));
      store.filter(x,
                   [&](std::int64_t at) { return prices[at] - matching.value_shares[at] <= most; });
    }
    return true;
  }

  std::vector<Var> slots_;
  std::int64_t side_;
  CellIndex state_;  // A Matching.
};

}  // namespace

void post_assignment_bound(Builder& builder, const std::vector<Var>& slots) {
  add_cost_job(builder, builder.make<AssignmentBound>(builder, slots), slots);
}

}  // namespace pzl::backtrack

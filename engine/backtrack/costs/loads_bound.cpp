// A Lagrangian bound. Each limit on a sum is dropped, and its slots pay a fee per unit of load
// instead, with the fees for the whole limit paid back. No solution costs more that way, and each
// slot can then take its cheapest value. The fees are tuned to make that as dear as possible.
#include "base/lists.hpp"
#include "engine/backtrack/costs/costs.hpp"

namespace pzl::backtrack {
namespace {

// Prices are scaled up, so that fees can be fractions of them.
constexpr std::int64_t kFeeScale = 1 << 16;

class LoadsBound final : public CostRule {
 public:
  LoadsBound(Builder& builder, const std::vector<Var>& slots, const std::vector<Limit>& limits)
      : CostRule(builder, slots), slots_(slots), fees_(builder.cells(limits.size())) {
    for (const Limit& limit : limits) rows_.push_back({limit.most, std::abs(limit.most) + 1});
    for (const Var slot : slots) {
      firsts_.push_back(table_.size());
      const std::vector<std::int64_t>& prices = builder.cost().prices[slot];
      for (std::size_t at = 0; at < prices.size(); ++at) {
        table_.push_back(kFeeScale * prices[at]);
        for (std::size_t row = 0; row < limits.size(); ++row) {
          const auto loads = limits[row].loads.find(slot);
          table_.push_back(loads == limits[row].loads.end() ? 0 : loads->second[at]);
          rows_[row].size += std::abs(table_.back());
        }
      }
    }
  }

 private:
  struct Row {
    std::int64_t most;
    std::int64_t size;  // Above any load and excess.
  };
  struct Offer {
    std::int64_t price = INT64_MAX;  // With the fees.
    const std::int64_t* loads = nullptr;
  };

  Offer offer(std::size_t index, int position, const Numbers& fees) const {
    const std::int64_t* entry = &table_[firsts_[index] + position * (1 + fees.size())];
    Offer made{entry[0], entry + 1};
    for (std::size_t row = 0; row < fees.size(); ++row) made.price += fees[row] * made.loads[row];
    return made;
  }

  Offer cheapest(const Store& store, std::size_t index, const Numbers& fees) const {
    Offer best;
    for (const int position : Bits{store.mask(slots_[index])}) {
      if (const Offer next = offer(index, position, fees); next.price < best.price) best = next;
    }
    return best;
  }

  // The bound at these fees, and by how much each limit is then exceeded.
  std::int64_t relax(Store& store, const Numbers& fees, Numbers& excesses) const {
    store.spend(slots_.size() * (8 + 2 * fees.size()));
    std::int64_t total = 0;
    for (std::size_t row = 0; row < fees.size(); ++row) {
      excesses[row] = -rows_[row].most;
      total -= fees[row] * rows_[row].most;
    }
    for (std::size_t index = 0; index < slots_.size(); ++index) {
      const Offer best = cheapest(store, index, fees);
      total += best.price;
      for (std::size_t row = 0; row < fees.size(); ++row) excesses[row] += best.loads[row];
    }
    return total;
  }

  // Moves the fees with the excesses, by enough to gain about this much. Returns false if it
  // cannot.
  bool tune(Numbers& fees, const Numbers& excesses, std::int64_t gain) const {
    constexpr std::int64_t kMostPaid = std::int64_t{1} << 54, kWhole = 1 << 16;
    const auto slope = [&](std::size_t row) {
      return fees[row] == 0 && excesses[row] < 0 ? 0 : excesses[row] * kWhole / rows_[row].size;
    };
    std::int64_t squares = 0;
    for (std::size_t row = 0; row < fees.size(); ++row) squares += slope(row) * slope(row);
    if (squares == 0) return false;
    const double step = static_cast<double>(gain) * kWhole / static_cast<double>(squares);
    for (std::size_t row = 0; row < fees.size(); ++row) {
      const double change =
          step * static_cast<double>(slope(row)) / static_cast<double>(rows_[row].size);
      const std::int64_t fee =
          fees[row] + static_cast<std::int64_t>(std::clamp(change, -1e17, 1e17));
      fees[row] = std::clamp<std::int64_t>(fee, 0, kMostPaid / rows_[row].size);
    }
    return true;
  }

  bool bound(Store& store, std::int64_t room) const override {
    const std::int64_t most = kFeeScale * room;
    Numbers excesses(rows_.size());
    const auto [least, fees] = tuned(
        store, fees_, rows_.size(), most + kFeeScale,
        [&](const Numbers& trial) { return relax(store, trial, excesses); },
        [&](Numbers& trial, std::int64_t gain) { return tune(trial, excesses, gain); });
    if (least > most) return false;
    store.spend(slots_.size() * (12 + 2 * fees.size()));
    for (std::size_t index = 0; index < slots_.size(); ++index) {
      if (store.fixed(slots_[index])) continue;
      const std::int64_t dearest = cheapest(store, index, fees).price + most - least;
      for (const int position : Bits{store.mask(slots_[index])}) {
        if (offer(index, position, fees).price > dearest) store.keep(slots_[index], ~bit(position));
      }
    }
    return true;
  }

  std::vector<Var> slots_;
  std::vector<Row> rows_;
  std::vector<std::size_t> firsts_;  // Per slot, in the table.
  Numbers table_;                    // Per position of each slot: its price, then its loads.
  CellIndex fees_;
};

}  // namespace

void post_loads_bound(Builder& builder, const std::vector<Limit>& limits) {
  // This also keeps the sums within a word.
  constexpr std::size_t kMostSlots = 1024;
  std::vector<Var> slots;
  for (const Limit& limit : limits) {
    for (const auto& entry : limit.loads) slots.push_back(entry.first);
  }
  sort_unique(slots);
  if (slots.size() < 3 || slots.size() > kMostSlots) return;
  add_cost_job(builder, builder.make<LoadsBound>(builder, slots, limits), slots);
}

}  // namespace pzl::backtrack

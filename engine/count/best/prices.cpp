#include "engine/count/best/prices.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "base/lists.hpp"

namespace pzl::layered {
namespace {

struct PricedSupply {
  Supply supply;
  std::size_t rule = 0;
  double scale = 1;  // Its greatest use, so that supplies of any size weigh alike.
  Cost price = 0;

  // A price above 0 is for what may still be used, and one below for what must be.
  Cost worth(Word state) const {
    const Word left = (state & supply.mask) >> supply.shift;
    return price * static_cast<Cost>(price > 0 ? left : left - std::min(left, supply.slack));
  }
};

// Its toll is the worth that the state loses, which is at least the price of what the option uses.
class PricedTracker final : public Tracker {
 public:
  PricedTracker(std::unique_ptr<Tracker> plain, const std::vector<PricedSupply>& supplies,
                std::size_t slots)
      : plain_(std::move(plain)), supplies_(supplies), slots_left_(slots) {}

  Word start() const override { return plain_->start(); }
  Word enter(std::uint32_t position) override {
    --slots_left_;
    return plain_->enter(position);
  }
  Word next(Word state, std::size_t option) override {
    const Word after = plain_->next(state, option);
    toll_ = 0;
    if (after == kDead) return kDead;
    for (const PricedSupply& priced : supplies_) {
      toll_ += priced.worth(state) - (slots_left_ == 0 ? 0 : priced.worth(after));
    }
    return after;
  }
  Work cost() const override { return plain_->cost() + 4 + 2 * supplies_.size(); }
  Cost toll() const override { return toll_; }

 private:
  std::unique_ptr<Tracker> plain_;
  const std::vector<PricedSupply>& supplies_;
  std::size_t slots_left_;
  Cost toll_ = 0;
};

class Market {
 public:
  Market(const std::vector<TrackedRule>& rules, const std::vector<std::vector<Cost>>& costs,
         Meter& meter)
      : meter_(meter) {
    for (const std::vector<Cost>& of_slot : costs) {
      firsts_.push_back(costs_.size());
      for (const Cost cost : of_slot) costs_.push_back(static_cast<double>(cost));
      const auto extremes = std::ranges::minmax(of_slot);
      spread_ += static_cast<double>(extremes.max - extremes.min);
    }
    firsts_.push_back(costs_.size());
    for (std::size_t index = 0; index < rules.size() && spread_ > 0; ++index) {
      const TrackedRule& rule = rules[index];
      if (!rule.has_supplies) continue;
      for (Supply& supply : rule.make(indices(rule.scope.size()))->supplies(rule.scope)) {
        if (uses_.size() + supply.uses.size() <= kMostUses) add({std::move(supply), index});
      }
    }
  }

  // Those with a price other than 0. There are none if sums of prices might not fit a word.
  std::vector<PricedSupply> settle() {
    if (supplies_.empty()) return {};
    const std::vector<double> prices = good_prices(
        supplies_.size(), std::bind_front(&Market::bound, this), spread_,
        2 * (costs_.size() + uses_.size()) + 10 * (firsts_.size() + supplies_.size()), meter_);
    double turnover = 0;
    for (std::size_t at = 0; at < prices.size(); ++at) {
      PricedSupply& priced = supplies_[at];
      const double price = prices[at] / priced.scale;
      turnover += std::abs(price) * static_cast<double>(priced.supply.start + 1) +
                  std::abs(prices[at]) * static_cast<double>(priced.supply.uses.size());
      if (!(turnover < 0x1p60)) return {};
      priced.price = std::llround(std::trunc(price));
    }
    std::erase_if(supplies_, [](const PricedSupply& priced) { return priced.price == 0; });
    return std::move(supplies_);
  }

 private:
  // More would leave time for too few rounds. The other supplies stay free.
  static constexpr std::size_t kMostUses = 1 << 19;

  struct Use {
    std::size_t supply, option;  // The options of all the slots are in one list.
    double amount;
  };

  void add(PricedSupply priced) {
    const std::vector<Supply::Use>& uses = priced.supply.uses;
    meter_.spend(200 + 30 * uses.size());
    for (const Supply::Use& use : uses)
      priced.scale = std::max(priced.scale, static_cast<double>(use.amount));
    for (const Supply::Use& use : uses) {
      uses_.push_back({supplies_.size(), firsts_[use.slot] + use.option,
                       static_cast<double>(use.amount) / priced.scale});
    }
    supplies_.push_back(std::move(priced));
  }

  // Each slot takes its cheapest option.
  double bound(const std::vector<double>& prices, std::vector<double>& slopes) {
    totals_ = costs_;
    for (const Use& use : uses_) totals_[use.option] += prices[use.supply] * use.amount;
    double sum = 0;
    taken_.assign(costs_.size(), 0);
    for (std::size_t slot = 0; slot + 1 < firsts_.size(); ++slot) {
      const double* least =
          std::min_element(totals_.data() + firsts_[slot], totals_.data() + firsts_[slot + 1]);
      sum += *least;
      taken_[least - totals_.data()] = 1;
    }
    for (const Use& use : uses_) {
      if (taken_[use.option] != 0) slopes[use.supply] += use.amount;
    }
    for (std::size_t at = 0; at < prices.size(); ++at) {
      const Supply& supply = supplies_[at].supply;
      const double most = static_cast<double>(supply.start) / supplies_[at].scale;
      const double least = static_cast<double>(supply.start - supply.slack) / supplies_[at].scale;
      const double due =
          prices[at] == 0 ? std::clamp(slopes[at], least, most) : (prices[at] > 0 ? most : least);
      sum -= prices[at] * due;
      slopes[at] -= due;
    }
    return sum;
  }

  Meter& meter_;
  std::vector<PricedSupply> supplies_;
  std::vector<Use> uses_;
  std::vector<std::size_t> firsts_;  // Per slot, its first option.
  std::vector<double> costs_, totals_;
  std::vector<std::uint8_t> taken_;
  double spread_ = 0;
};

void levy(TrackedRule& rule, std::vector<PricedSupply> supplies) {
  rule.has_tolls = true;
  rule.make = [plain = std::move(rule.make), supplies = std::move(supplies)](Positions order) {
    return std::make_unique<PricedTracker>(plain(order), supplies, order.size());
  };
}

}  // namespace

// Each step aims a little above the best bound so far, and the aim is lowered while that fails.
std::vector<double> good_prices(std::size_t count, const PricedBound& bound, double spread,
                                Work work, Meter& meter) {
  constexpr Work kAllWork = 20'000'000, kMostRounds = 1000, kPatience = 12;
  constexpr double kMomentum = 0.7, kFinestAim = 1e-6;
  std::vector<double> prices(count), best_prices(count), slopes(count), heading(count);
  double best = bound(prices, slopes), value = best, aim = spread / 16;
  const double hopeless = best + 2 * spread;
  Work failures = 0;
  for (Work rounds = std::min(kAllWork / work, kMostRounds); rounds > 0; --rounds) {
    meter.spend(work);
    for (std::size_t at = 0; at < count; ++at) heading[at] = slopes[at] + kMomentum * heading[at];
    const double steepness = std::inner_product(slopes.begin(), slopes.end(), slopes.begin(), 0.0);
    if (steepness == 0 || aim < kFinestAim * spread || best > hopeless) break;
    const double length = std::inner_product(heading.begin(), heading.end(), heading.begin(), 0.0);
    const double step = (best + aim - value) / std::max(length, steepness);
    for (std::size_t at = 0; at < count; ++at) {
      // The bound has a ridge where a price is 0, so a step stops there.
      const double moved = prices[at] + step * heading[at];
      if (moved * prices[at] < 0) heading[at] = 0;
      prices[at] = moved * prices[at] < 0 ? 0 : moved;
      slopes[at] = 0;
    }
    value = bound(prices, slopes);
    if (value > best) {
      best = value;
      best_prices = prices;
      failures = 0;
    } else if (++failures % kPatience == 0) {
      aim /= 2;
    }
  }
  return best_prices;
}

Integer price_supplies(std::vector<TrackedRule>& rules, std::vector<std::vector<Cost>>& costs,
                       Meter& meter) {
  std::vector<PricedSupply> supplies = Market(rules, costs, meter).settle();
  std::vector<std::vector<Cost>> totals = costs;
  std::vector<PricedSupply> of_rule;
  Integer floor;
  for (std::size_t at = 0; at < supplies.size(); ++at) {
    PricedSupply& priced = supplies[at];
    for (const Supply::Use& use : std::exchange(priced.supply.uses, {})) {
      totals[use.slot][use.option] += priced.price * static_cast<Cost>(use.amount);
    }
    floor -= priced.worth(priced.supply.start << priced.supply.shift);
    of_rule.push_back(priced);
    if (at + 1 == supplies.size() || supplies[at + 1].rule != priced.rule) {
      levy(rules[priced.rule], std::exchange(of_rule, {}));
    }
  }
  for (std::size_t slot = 0; slot < costs.size(); ++slot) {
    const Cost least = std::ranges::min(totals[slot]);
    for (Cost& cost : costs[slot]) cost -= least;
    floor += least;
  }
  return floor;
}

}  // namespace pzl::layered

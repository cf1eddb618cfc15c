// Tiles and `distinct`: each term takes a value from a stock. The state counts what is left of each
// value. A stock is cut into shelves of a few values, each a rule, so that their tables stay small.
#include <bit>
#include <cmath>
#include <map>
#include <utility>

#include "base/lists.hpp"
#include "engine/count/slots/rules/rules.hpp"

namespace pzl::layered {
namespace {

constexpr unsigned kShelfBits = 10;
constexpr std::size_t kMostStockValues = 900;

// What one term takes, per option of its slot, as an index in the stock.
struct Taker {
  SlotId slot;
  std::vector<std::uint32_t> takes;
};

struct Stock {
  std::vector<Taker> takers;         // By slot.
  std::vector<std::int64_t> supply;  // Per value.
};

// The count of one value, within a shelf's state.
struct ValueCounter {
  Word supply = 0;
  Word demand = 0;  // How many of the terms to come could take it.
  unsigned shift = 0;
  Word mask = 0;  // In place.
};

struct Shelf {
  std::shared_ptr<const Stock> stock;
  bool exact = false;  // Nothing may be left over.
  Scope scope;
  std::vector<ValueCounter> counters;
  std::vector<std::uint32_t> values;  // Per counter, ascending.
  Word full = 0;
  unsigned width = 0;

  // The counter of a value; past the last if the value is not on this shelf.
  std::size_t counter_of(std::uint32_t value) const {
    return std::find(values.begin(), values.end(), value) - values.begin();
  }
};

class ShelfTracker : public Tracker {
 public:
  explicit ShelfTracker(const Shelf& shelf) : shelf_(shelf), counters_(shelf.counters) {}

  Word start() const override { return shelf_.full; }

  Word enter(std::uint32_t position) override {
    const std::vector<Taker>& takers = shelf_.stock->takers;
    const SlotId slot = shelf_.scope[position];
    taken_.clear();
    auto taker = std::partition_point(takers.begin(), takers.end(),
                                      [&](const Taker& some) { return some.slot < slot; });
    options_ = taker->takes.size();
    for (; taker != takers.end() && taker->slot == slot; ++taker) look_up(*taker);
    scarce_.clear();
    for (const ValueCounter& counter : counters_) {
      if (counter.demand < counter.supply) scarce_.push_back(counter);
    }
    return shelf_.full + 1;
  }

  Word next(Word state, std::size_t option) override {
    for (std::size_t at = option; at < taken_.size(); at += options_) {
      if (taken_[at] == nullptr) continue;
      if ((state & taken_[at]->mask) == 0) return kDead;
      state -= Word{1} << taken_[at]->shift;
    }
    // What no term to come can take is left over, or else may as well be gone.
    for (const ValueCounter& counter : scarce_) {
      const Word most = counter.demand << counter.shift;
      if ((state & counter.mask) <= most) continue;
      if (shelf_.exact) return kDead;
      state = (state & ~counter.mask) | most;
    }
    return state;
  }
  bool is_pure() const override { return true; }

  std::vector<Supply> supplies(const Scope& /*scope*/) const override {
    std::vector<Supply> all;
    all.reserve(counters_.size());
    for (const ValueCounter& counter : counters_) {
      all.push_back(
          {counter.supply, shelf_.exact ? 0 : counter.supply, counter.shift, counter.mask});
    }
    for (const Taker& taker : shelf_.stock->takers) {
      for (std::uint32_t option = 0; option < taker.takes.size(); ++option) {
        const std::size_t counter = shelf_.counter_of(taker.takes[option]);
        if (counter < all.size()) all[counter].uses.push_back({taker.slot, option, 1});
      }
    }
    return all;
  }

 private:
  void look_up(const Taker& taker) {
    std::vector<bool> wanted(counters_.size());
    for (const std::uint32_t value : taker.takes) {
      const std::size_t counter = shelf_.counter_of(value);
      taken_.push_back(counter < counters_.size() ? &counters_[counter] : nullptr);
      if (taken_.back() == nullptr || wanted[counter]) continue;
      wanted[counter] = true;
      --counters_[counter].demand;
    }
  }

  const Shelf& shelf_;
  std::vector<ValueCounter> counters_, scarce_;
  std::vector<const ValueCounter*> taken_;  // Per term on this slot, then per option.
  std::size_t options_ = 0;
};

// Per value, the terms that could take it.
std::vector<std::vector<std::uint32_t>> takers_by_value(const Stock& stock) {
  std::vector<std::vector<std::uint32_t>> by_value(stock.supply.size());
  for (std::uint32_t taker = 0; taker < stock.takers.size(); ++taker) {
    for (const std::uint32_t value : stock.takers[taker].takes) {
      std::vector<std::uint32_t>& list = by_value[value];
      if (list.empty() || list.back() != taker) list.push_back(taker);
    }
  }
  return by_value;
}

void add_shelf(Shelf shelf, RuleSet& set) {
  sort_unique(shelf.scope);
  TrackedRule rule{.scope = shelf.scope, .width = shelf.width, .pruning = 0, .has_supplies = true};
  // At any one depth the counts have much the same total, which rules out some of their states.
  constexpr double kReachable = 0.8;
  for (const ValueCounter& counter : shelf.counters) {
    rule.weight += kReachable * std::log2(counter.supply + 1);
    rule.pruning += shelf.exact ? std::log2(counter.supply + 1) : 0.25;
  }
  if (shelf.exact) rule.meeting = TrackedRule::Meeting{.total = shelf.full};
  rule.make = [shelf = std::move(shelf)](Positions) {
    return std::make_unique<ShelfTracker>(shelf);
  };
  set.rules.push_back(std::move(rule));
}

void add_stock(Stock whole, RuleSet& set) {
  std::ranges::stable_sort(whole.takers, {}, &Taker::slot);
  const std::vector<std::vector<std::uint32_t>> takers = takers_by_value(whole);
  std::int64_t spare = -std::ssize(whole.takers);
  for (std::size_t value = 0; value < takers.size(); ++value) {
    whole.supply[value] = std::min<std::int64_t>(whole.supply[value], std::ssize(takers[value]));
    spare += whole.supply[value];
    if (whole.supply[value] < 0) set.impossible = true;
  }
  if (spare < 0) set.impossible = true;
  if (set.impossible) return;

  const Shelf empty{std::make_shared<const Stock>(std::move(whole)), spare == 0};
  const Stock& stock = *empty.stock;
  Shelf shelf = empty;
  for (std::uint32_t value = 0; value < takers.size(); ++value) {
    const auto supply = static_cast<Word>(stock.supply[value]);
    if (takers[value].empty() || (supply == takers[value].size() && !shelf.exact)) continue;
    const auto width = static_cast<unsigned>(std::bit_width(supply));
    if (shelf.width > 0 && shelf.width + width > kShelfBits) {
      add_shelf(std::exchange(shelf, empty), set);
    }
    shelf.values.push_back(value);
    shelf.counters.push_back(
        {supply, takers[value].size(), shelf.width, ((Word{1} << width) - 1) << shelf.width});
    shelf.full |= supply << shelf.width;
    shelf.width += width;
    for (const std::uint32_t taker : takers[value]) shelf.scope.push_back(stock.takers[taker].slot);
  }
  if (!shelf.values.empty()) add_shelf(std::move(shelf), set);
}

void add_taker(Taker taker, Stock& stock, Meter& meter) {
  if (taker.slot == kNoSlot) {
    --stock.supply[taker.takes[0]];
    return;
  }
  meter.spend(30 * taker.takes.size());
  meter.hold(taker.takes.size() * sizeof(std::uint32_t));
  stock.takers.push_back(std::move(taker));
}

}  // namespace

void add_tiles(Options& options, RuleSet& set) {
  const Model& model = options.model();
  if (model.tiles.size() > kMostStockValues) throw GiveUp();
  Stock stock{{}, {model.tiles.begin(), model.tiles.end()}};
  for (SlotId cell(0); cell < model.cells.size(); ++cell.index) {
    Taker taker{options.count(cell) > 1 ? cell : kNoSlot, {}};
    taker.takes.reserve(options.count(cell));
    for (std::size_t option = 0; option < options.count(cell); ++option) {
      taker.takes.push_back(options.value(cell, option));
    }
    add_taker(std::move(taker), stock, options.meter());
  }
  add_stock(std::move(stock), set);
}

bool add_distinct(const Constraint& constraint, const Scope& /*scope*/, Options& options,
                  RuleSet& set) {
  const std::vector<NodeId>& terms = constraint.terms;
  if (constraint.kind != Constraint::Kind::Distinct || terms.size() < 3) return false;
  if (options.any_reads_many_slots(terms)) return false;
  // With many values for each term, it takes fewer bits to remember the terms.
  const std::size_t most_values = std::min(32 * terms.size(), kMostStockValues);
  std::map<Integer, std::uint32_t> indices;
  Stock stock;
  for (const NodeId term : terms) {
    Taker taker{options.sole_slot(term), {}};
    for (const Integer& value : options.share(term).amounts) {
      const auto fresh = static_cast<std::uint32_t>(indices.size());
      taker.takes.push_back(indices.try_emplace(value, fresh).first->second);
      if (indices.size() > most_values) return false;
    }
    stock.supply.resize(indices.size(), 1);
    add_taker(std::move(taker), stock, options.meter());
  }
  add_stock(std::move(stock), set);
  return true;
}

}  // namespace pzl::layered

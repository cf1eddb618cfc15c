// Rules such as "one of these is chosen", where each choice costs extra. Needs that share no
// literal are paid for separately, and no literal meets more needs for its price than the best one
// does.
#include <map>

#include "engine/backtrack/costs/costs.hpp"

namespace pzl::backtrack {
namespace {

// A literal, and the least that it adds to the least price of its slot.
struct Purchase {
  Literal literal;
  std::int64_t extra = 0;
};

std::int64_t extra_for(Builder& builder, Literal literal) {
  const std::vector<std::int64_t>& prices = builder.cost().prices[literal.var];
  std::int64_t least = std::ranges::max(prices);
  for (const int at : Bits{literal.mask & builder.allowed(literal.var)}) {
    least = std::min(least, prices[at]);
  }
  return least - std::ranges::min(prices);
}

class NeedsBound final : public CostRule {
 public:
  // A slot has one literal, which is true if any of its literals in the needs is.
  NeedsBound(Builder& builder, const std::vector<Var>& slots, const std::map<Var, Mask>& masks,
             const std::vector<Need>& needs)
      : CostRule(builder, slots), words_((needs.size() + 63) / 64), meets_(slots.size() * words_) {
    for (const auto& [slot, mask] : masks) {
      purchases_.push_back({{slot, mask}, extra_for(builder, {slot, mask})});
      least_ += std::ranges::min(builder.cost().prices[slot]);
    }
    for (std::int64_t need = 0; need < std::ssize(needs); ++need) {
      counts_.push_back(needs[need].count);
      members_.emplace_back();
      for (const Literal literal : needs[need].literals) {
        const std::size_t at = std::ranges::lower_bound(slots, literal.var) - slots.begin();
        members_.back().push_back(static_cast<std::uint32_t>(at));
        meets_[at * words_ + need / 64] |= bit(need % 64);
      }
    }
  }

 private:
  static constexpr std::int64_t kClosed = INT64_MAX;

  struct State {
    std::vector<std::int64_t> lacks;   // Per need.
    std::vector<std::int64_t> unpaid;  // Per purchase: of its extra price; kClosed if not open.
    std::int64_t spent = 0;
  };

  State read(const Store& store) const {
    State state{counts_, std::vector(purchases_.size(), kClosed), least_};
    for (std::size_t at = 0; at < purchases_.size(); ++at) {
      const auto& [literal, extra] = purchases_[at];
      if (!store.is_true(literal)) {
        if (!store.is_false(literal)) state.unpaid[at] = extra;
        continue;
      }
      state.spent += extra;
      for (std::size_t word = 0; word < words_; ++word) {
        for (const int need : Bits{meets_[at * words_ + word]}) --state.lacks[64 * word + need];
      }
    }
    return state;
  }

  // What is left to spend must meet all that is lacking, at the best rate on offer.
  bool bound_by_rate(Store& store, const State& state, std::int64_t left) const {
    std::vector<Mask> unmet(words_);
    std::int64_t lacking = 0;
    for (std::int64_t need = 0; need < std::ssize(counts_); ++need) {
      unmet[need / 64] |= Mask{state.lacks[need] > 0} << (need % 64);
      lacking += std::max<std::int64_t>(state.lacks[need], 0);
    }
    std::vector<std::int64_t> gains(purchases_.size());
    std::int64_t best_gain = 0, its_extra = 1;
    for (std::size_t at = 0; at < gains.size(); ++at) {
      if (state.unpaid[at] == kClosed) continue;
      for (std::size_t word = 0; word < words_; ++word) {
        gains[at] += size_of(meets_[at * words_ + word] & unmet[word]);
      }
      if (gains[at] * its_extra <= best_gain * purchases_[at].extra) continue;
      best_gain = gains[at];
      its_extra = purchases_[at].extra;
    }
    if (left >= lacking * its_extra) return true;
    if (left * best_gain < lacking * its_extra) return false;
    for (std::size_t at = 0; at < gains.size(); ++at) {
      const auto& [literal, extra] = purchases_[at];
      const bool falls_short = (left - extra) * best_gain < (lacking - gains[at]) * its_extra;
      if (state.unpaid[at] != kClosed && falls_short) store.require(!literal);
    }
    return true;
  }

  // Each need in turn pays as much as it can towards all of its literals at once.
  void pay_in_turn(State& state) const {
    for (std::size_t need = 0; need < counts_.size(); ++need) {
      if (state.lacks[need] <= 0) continue;
      std::int64_t share = kClosed;
      for (const std::uint32_t at : members_[need]) {
        share = std::min(share, state.unpaid[at]);
        if (share == 0) break;
      }
      if (share == 0 || share == kClosed) continue;
      state.spent += share * state.lacks[need];
      for (const std::uint32_t at : members_[need]) {
        if (state.unpaid[at] != kClosed) state.unpaid[at] -= share;
      }
    }
  }

  bool bound(Store& store, std::int64_t room) const override {
    store.spend(100 + 6 * counts_.size() + (6 + 2 * words_) * purchases_.size());
    State state = read(store);
    if (state.spent > room || !bound_by_rate(store, state, room - state.spent)) return false;
    pay_in_turn(state);
    if (state.spent > room) return false;
    for (std::size_t at = 0; at < purchases_.size(); ++at) {
      const bool is_dear = state.unpaid[at] != kClosed && state.unpaid[at] > room - state.spent;
      if (is_dear) store.require(!purchases_[at].literal);
    }
    return true;
  }

  std::size_t words_;
  std::vector<Purchase> purchases_;
  std::vector<Mask> meets_;  // Per purchase, the set of its needs.
  std::vector<std::int64_t> counts_;
  std::vector<std::vector<std::uint32_t>> members_;  // Per need, its purchases.
  std::int64_t least_ = 0;
};

}  // namespace

void post_needs_bound(Builder& builder, std::vector<Need> needs) {
  // This also keeps the products of prices and counts within a word.
  constexpr std::size_t kMostNeeds = 4096, kMostSlots = 4096;
  const auto is_free = [&](Literal literal) { return extra_for(builder, literal) == 0; };
  std::erase_if(needs,
                [&](const Need& need) { return std::ranges::any_of(need.literals, is_free); });
  std::ranges::stable_sort(
      needs, {}, [](const Need& need) { return std::pair(-need.count, need.literals.size()); });
  needs.resize(std::min(needs.size(), kMostNeeds));
  std::map<Var, Mask> masks;
  for (const Need& need : needs) {
    for (const Literal literal : need.literals) masks[literal.var] |= literal.mask;
  }
  if (needs.size() < 2 || masks.size() > kMostSlots) return;
  const std::vector<Var> slots = mapped(masks, [](const auto& entry) { return entry.first; });
  add_cost_job(builder, builder.make<NeedsBound>(builder, slots, masks, needs), slots);
}

}  // namespace pzl::backtrack

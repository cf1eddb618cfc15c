// Counts of true literals: "two stars in a row", "at most one", and clauses.
#include <algorithm>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class TallyRule final : public Propagator {
 public:
  TallyRule(std::vector<WeightedLiteral> literals, std::int64_t low, std::int64_t high)
      : literals_(std::move(literals)), low_(low), high_(high) {
    for (const WeightedLiteral& entry : literals_) heaviest_ = std::max(heaviest_, entry.weight);
  }

  bool unweighted() const { return heaviest_ == 1; }

  bool run(Store& store, std::uint32_t /*task*/) const override {
    std::int64_t sure = 0;
    std::int64_t possible = 0;
    for (const auto& [literal, weight] : literals_) {
      sure += weight * store.is_true(literal);
      possible += weight * !store.is_false(literal);
    }
    store.spend(2 * literals_.size());
    const std::int64_t room = high_ - sure;
    const std::int64_t spare = possible - low_;
    if (room < 0 || spare < 0) return false;
    if (sure == possible || std::min(room, spare) >= heaviest_) return true;
    for (const auto& [literal, weight] : literals_) {
      if (store.is_true(literal) || store.is_false(literal)) continue;
      if (weight > room) store.require(!literal);
      if (weight > spare && !store.require(literal)) return false;
    }
    return true;
  }

 private:
  std::vector<WeightedLiteral> literals_;  // The weights are positive.
  std::int64_t low_, high_, heaviest_ = 0;
};

void imply_both_ways(Builder& builder, Literal when, Literal then) {
  builder.add_implication(when, then);
  builder.add_implication(!then, !when);
}

}  // namespace

void post_tally(Builder& builder, std::vector<WeightedLiteral> literals, std::int64_t low,
                std::int64_t high) {
  std::int64_t total = 0;
  for (WeightedLiteral& entry : literals) {
    if (entry.weight < 0) {
      entry = {!entry.literal, -entry.weight};
      low += entry.weight;
      high += entry.weight;
    }
    total += entry.weight;
  }
  if (literals.size() > kLongestRule) {
    Addends addends;
    addends.reserve(literals.size());
    for (const auto& [literal, weight] : literals) {
      addends.push_back({number_of(builder, literal), weight});
    }
    return post_sum(builder, std::move(addends), low, high);
  }
  const TallyRule& rule = builder.make<TallyRule>(literals, low, high);
  builder.add_job(rule, Tier::Quick, rule.unweighted() ? Passes::One : Passes::Several);
  for (const auto& [literal, weight] : literals) {
    builder.watch(literal.var, Event::Changed,
                  (low > 0 ? literal.mask : 0) | (high < total ? ~literal.mask : 0));
  }
}

void post_clause(Builder& builder, const Literals& literals) {
  std::vector<WeightedLiteral> open;
  for (const Literal literal : literals) {
    const Mask allowed = builder.allowed(literal.var);
    if ((allowed & ~literal.mask) == 0) return;
    if ((allowed & literal.mask) != 0) open.push_back({literal, 1});
  }
  if (open.size() == 2) return imply_both_ways(builder, !open[0].literal, open[1].literal);
  const std::int64_t count = std::ssize(open);
  post_tally(builder, std::move(open), 1, count);
}

Literal any_of(Builder& builder, Literals literals) {
  const Literal any = builder.new_truth();
  for (const Literal literal : literals) imply_both_ways(builder, literal, any);
  literals.push_back(!any);
  post_clause(builder, literals);
  return any;
}

}  // namespace pzl::backtrack

// Counts of true literals: "two stars in a row", "at most one", and clauses.
#include <algorithm>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

struct Reached {
  std::int64_t sure = 0, possible = 0;
};

Reached reached_by(Store& store, const std::vector<WeightedLiteral>& literals) {
  Reached reached;
  for (const auto& [literal, weight] : literals) {
    reached.sure += weight * store.is_true(literal);
    reached.possible += weight * !store.is_false(literal);
  }
  store.spend(2 * literals.size());
  return reached;
}

class TallyRule : public Propagator {
 public:
  TallyRule(std::vector<WeightedLiteral> literals, std::int64_t low, std::int64_t high)
      : literals_(std::move(literals)), low_(low), high_(high) {
    for (const WeightedLiteral& entry : literals_) heaviest_ = std::max(heaviest_, entry.weight);
  }

  bool unweighted() const { return heaviest_ == 1; }

  bool run(Store& store, std::uint32_t /*task*/) const override {
    return keep_within(store, reached_by(store, literals_), low_, high_);
  }

 protected:
  bool keep_within(Store& store, Reached reached, std::int64_t low, std::int64_t high) const {
    const std::int64_t room = high - reached.sure;
    const std::int64_t spare = reached.possible - low;
    if (room < 0 || spare < 0) return false;
    if (reached.sure == reached.possible || std::min(room, spare) >= heaviest_) return true;
    for (const auto& [literal, weight] : literals_) {
      if (store.is_true(literal) || store.is_false(literal)) continue;
      if (weight > room) store.require(!literal);
      if (weight > spare && !store.require(literal)) return false;
    }
    return true;
  }

  std::vector<WeightedLiteral> literals_;  // The weights are positive.

 private:
  std::int64_t low_, high_, heaviest_ = 0;
};

// The weights of the true literals add up to a term.
class TotalRule final : public TallyRule {
 public:
  TotalRule(std::vector<WeightedLiteral> literals, Term total)
      : TallyRule(std::move(literals), 0, 0), total_(total) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    const Reached reached = reached_by(store, literals_);
    return store.narrow(total_, reached.sure, reached.possible) &&
           keep_within(store, reached, store.low(total_), store.high(total_));
  }

 private:
  Term total_;
};

// Makes the weights positive. Returns how much that adds to their sum.
std::int64_t turn_positive(std::vector<WeightedLiteral>& literals) {
  std::int64_t added = 0;
  for (WeightedLiteral& entry : literals) {
    if (entry.weight >= 0) continue;
    entry = {!entry.literal, -entry.weight};
    added += entry.weight;
  }
  return added;
}

std::int64_t total_weight(const std::vector<WeightedLiteral>& literals) {
  std::int64_t total = 0;
  for (const WeightedLiteral& entry : literals) total += entry.weight;
  return total;
}

void imply_both_ways(Builder& builder, Literal when, Literal then) {
  builder.add_implication(when, then);
  builder.add_implication(!then, !when);
}

}  // namespace

void post_tally(Builder& builder, std::vector<WeightedLiteral> literals, std::int64_t low,
                std::int64_t high) {
  const std::int64_t added = turn_positive(literals), total = total_weight(literals);
  low += added;
  high += added;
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

Term total_of(Builder& builder, std::vector<WeightedLiteral> literals, std::int64_t offset) {
  const std::int64_t added = turn_positive(literals);
  const Term total = builder.variable(0, total_weight(literals));
  builder.add_job(builder.make<TotalRule>(literals, total), Tier::Middle);
  builder.watch(total.var);
  for (const WeightedLiteral& entry : literals) builder.watch(entry.literal.var);
  return {total.var, total.width, offset - added};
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

// Sums and remainders of terms that each read one slot. The state is what is still to be added.
#include <bit>
#include <cmath>

#include "engine/count/slots/rules/rules.hpp"

namespace pzl::layered {
namespace {

constexpr std::size_t kMostSumBits = 62;

Word greatest_addend(const std::vector<Word>& addends) {
  return *std::max_element(addends.begin(), addends.end());
}

// The state is the room left under the upper bound. It must end within `slack` of 0.
class SumTracker : public Tracker {
 public:
  SumTracker(const Addends& addends, Word room, Word slack)
      : addends_(addends), room_(room), slack_(slack) {
    for (const std::vector<Word>& of_slot : addends) reach_ += greatest_addend(of_slot);
  }

  Word start() const override { return room_; }

  Word enter(std::uint32_t position) override {
    const Word most = std::min(room_, reach_ + slack_);
    here_ = addends_[position].data();
    reach_ -= greatest_addend(addends_[position]);
    return most + 1;
  }

  Word next(Word state, std::size_t option) override {
    if (here_[option] > state) return kDead;
    const Word room = state - here_[option];
    if (room > reach_ + slack_) return kDead;
    // All the states in which neither bound can be passed any more are one.
    return room <= slack_ ? std::min(room, reach_) : room;
  }

 private:
  const Addends& addends_;
  const Word* here_ = nullptr;
  Word room_, slack_;
  Word reach_ = 0;  // The most that the slots to come can add.
};

class RemainderTracker : public Tracker {
 public:
  RemainderTracker(const Addends& addends, TrackedRule::Meeting goal)
      : addends_(addends), goal_(goal), slots_left_(addends.size()) {}

  Word start() const override { return goal_.total; }

  Word enter(std::uint32_t position) override {
    here_ = addends_[position].data();
    --slots_left_;
    return goal_.modulus;
  }

  Word next(Word state, std::size_t option) override {
    const Word owed = state - here_[option] + (state < here_[option] ? goal_.modulus : 0);
    return slots_left_ == 0 && owed != 0 ? kDead : owed;
  }

 private:
  const Addends& addends_;
  TrackedRule::Meeting goal_;
  const Word* here_ = nullptr;
  std::size_t slots_left_;
};

// A weighted sum, slot by slot.
struct SlotSums {
  std::vector<std::vector<Integer>> by_slot;
  Integer constant;
};

SlotSums slot_sums(const Constraint& constraint, const Scope& scope, Options& options) {
  SlotSums sums{std::vector<std::vector<Integer>>(scope.size()), 0};
  for (std::size_t term = 0; term < constraint.terms.size(); ++term) {
    std::vector<Integer> values = options.values_of(constraint.terms[term]);
    for (Integer& value : values) value *= constraint.weights[term];
    const SlotId slot = options.sole_slot(constraint.terms[term]);
    if (slot == kNoSlot) {
      sums.constant += values[0];
      continue;
    }
    std::vector<Integer>& sum = sums.by_slot[position_in(scope, slot)];
    if (sum.empty()) options.meter().hold(values.size() * sizeof(Word));
    for (std::size_t option = 0; option < sum.size(); ++option) values[option] += sum[option];
    sum = std::move(values);
  }
  return sums;
}

template <class Reduce>
std::vector<Word> reduced_addends(const std::vector<Integer>& values, Reduce reduce) {
  std::vector<Word> words(values.size());
  for (std::size_t option = 0; option < words.size(); ++option) {
    words[option] = reduce(values[option]).small();
  }
  return words;
}

bool add_bounded(const Constraint& constraint, const Scope& scope, const SlotSums& sums,
                 RuleSet& set) {
  Addends addends;
  addends.reserve(scope.size());
  Integer least = sums.constant;
  Integer reach;
  for (const std::vector<Integer>& values : sums.by_slot) {
    const auto extremes = std::minmax_element(values.begin(), values.end());
    least += *extremes.first;
    reach += *extremes.second - *extremes.first;
    if (reach.bits() > kMostSumBits) return false;
    addends.push_back(
        reduced_addends(values, [&](const Integer& value) { return value - *extremes.first; }));
  }
  add_sum(scope, std::move(addends), constraint.low - least, constraint.high - least, set);
  return true;
}

bool add_remainder(const Constraint& constraint, const Scope& scope, const SlotSums& sums,
                   RuleSet& set) {
  if (constraint.modulus.bits() > kMostSumBits) return false;
  const auto reduce = [&](const Integer& value) { return floor_mod(value, constraint.modulus); };
  Addends addends;
  addends.reserve(scope.size());
  for (const std::vector<Integer>& values : sums.by_slot) {
    addends.push_back(reduced_addends(values, reduce));
  }
  const TrackedRule::Meeting goal{static_cast<Word>(reduce(constraint.low - sums.constant).small()),
                                  static_cast<Word>(constraint.modulus.small())};
  const double weight = std::log2(goal.modulus);
  set.rules.push_back({scope, static_cast<unsigned>(std::bit_width(goal.modulus - 1)), weight,
                       weight, goal, [goal, addends = std::move(addends)](Positions) {
                         return std::make_unique<RemainderTracker>(addends, goal);
                       }});
  return true;
}

}  // namespace

void add_sum(const Scope& scope, Addends addends, Integer low, Integer high, RuleSet& set) {
  Word reach = 0;
  for (const std::vector<Word>& of_slot : addends) reach += greatest_addend(of_slot);
  low = std::max(low, Integer(0));
  high = std::min(high, Integer(reach));
  if (low > high) set.impossible = true;
  if (low > high || high - low == reach) return;

  const auto room = static_cast<Word>(high.small());
  const auto slack = static_cast<Word>((high - low).small());
  // Half way, the sum has this many values that leave the outcome open.
  const Word undecided = std::min({room, reach - (room - slack), reach / 2}) + 1;
  const double weight = std::log2(std::max<Word>(undecided, 2));
  set.rules.push_back({scope, static_cast<unsigned>(std::bit_width(room)), weight,
                       std::log2(reach + 1) - std::log2(slack + 1), std::nullopt,
                       [room, slack, addends = std::move(addends)](Positions) {
                         return std::make_unique<SumTracker>(addends, room, slack);
                       }});
  if (slack == 0) set.rules.back().meeting = TrackedRule::Meeting{.total = room};
}

bool add_linear(const Constraint& constraint, const Scope& scope, Options& options, RuleSet& set) {
  const bool bounded = constraint.kind == Constraint::Kind::Sum;
  if (!bounded && constraint.kind != Constraint::Kind::Remainder) return false;
  if (!options.each_has_sole_slot(constraint.terms)) return false;
  const SlotSums sums = slot_sums(constraint, scope, options);
  return (bounded ? add_bounded : add_remainder)(constraint, scope, sums, set);
}

}  // namespace pzl::layered

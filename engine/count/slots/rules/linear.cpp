// Sums and remainders of terms that each read one slot. The state is what is still to be added.
#include <bit>
#include <cmath>

#include "base/mapped.hpp"
#include "engine/count/slots/rules/rules.hpp"
#include "engine/normal/automata.hpp"

namespace pzl::layered {
namespace {

constexpr std::size_t kMostSumBits = 62;

Word greatest_addend(const std::vector<Word>& addends) {
  return *std::max_element(addends.begin(), addends.end());
}

static_assert(static_cast<Word>(kRejected) == kDead);

template <class Automaton>
class AddendTracker : public Tracker {
 public:
  AddendTracker(const Addends& addends, Automaton automaton)
      : addends_(addends), automaton_(automaton) {}

  Word start() const override { return automaton_.start(); }
  Word enter(std::uint32_t position) override {
    here_ = addends_[position].data();
    return automaton_.enter(greatest_addend(addends_[position]));
  }
  Word next(Word state, std::size_t option) override {
    return automaton_.next(state, here_[option]);
  }
  bool is_pure() const override { return true; }

  std::vector<Supply> supplies(const Scope& scope) const override {
    std::vector<Supply> all;
    if constexpr (std::is_same_v<Automaton, SumAutomaton<std::int64_t>>) {
      all.push_back({static_cast<Word>(automaton_.room), static_cast<Word>(automaton_.slack)});
      for (std::size_t at = 0; at < scope.size(); ++at) {
        for (std::uint32_t option = 0; option < addends_[at].size(); ++option) {
          if (const Word amount = addends_[at][option])
            all[0].uses.push_back({scope[at], option, amount});
        }
      }
    }
    return all;
  }

 private:
  const Addends& addends_;
  Automaton automaton_;
  const Word* here_ = nullptr;
};

template <class Automaton>
auto tracker_maker(Addends addends, Automaton automaton) {
  return [automaton, addends = std::move(addends)](Positions) {
    return std::make_unique<AddendTracker<Automaton>>(addends, automaton);
  };
}

template <class Reduce>
std::vector<Word> reduced_addends(const Share& share, Meter& meter, Reduce reduce) {
  meter.spend(0);  // Hears of a stop.
  meter.hold(share.amounts.size() * sizeof(Word));
  return mapped(share.amounts,
                [&](const Integer& amount) -> Word { return reduce(amount).small(); });
}

// `least` is what the fixed slots add.
bool add_bounded(const Constraint& constraint, const Scope& scope, const std::vector<Share>& shares,
                 Integer least, Meter& meter, RuleSet& set) {
  Addends addends;
  addends.reserve(scope.size());
  Integer reach;
  for (const Share& share : shares) {
    const auto extremes = std::ranges::minmax(share.amounts);
    least += extremes.min;
    reach += extremes.max - extremes.min;
    if (reach.bits() > kMostSumBits) return false;
    addends.push_back(reduced_addends(
        share, meter, [&](const Integer& amount) { return amount - extremes.min; }));
  }
  add_sum(scope, std::move(addends), constraint.low - least, constraint.high - least, set);
  return true;
}

bool add_remainder(const Constraint& constraint, const Scope& scope,
                   const std::vector<Share>& shares, const Integer& fixed, Meter& meter,
                   RuleSet& set) {
  if (constraint.modulus.bits() > kMostSumBits) return false;
  const auto reduce = [&](const Integer& value) { return floor_mod(value, constraint.modulus); };
  if (scope.empty()) {
    if (reduce(fixed) != constraint.low) set.impossible = true;
    return true;
  }
  Addends addends = mapped(shares, [&](auto& one) { return reduced_addends(one, meter, reduce); });
  const RemainderAutomaton<std::int64_t> adder{reduce(constraint.low - fixed).small(),
                                               constraint.modulus.small(), scope.size()};
  const TrackedRule::Meeting goal{static_cast<Word>(adder.remainder),
                                  static_cast<Word>(adder.modulus)};
  const double weight = std::log2(goal.modulus);
  set.rules.push_back({scope, static_cast<unsigned>(std::bit_width(goal.modulus - 1)), weight,
                       weight, goal, tracker_maker(std::move(addends), adder)});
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
  const SumAutomaton<std::int64_t> adder{high.small(), (high - low).small(),
                                         static_cast<std::int64_t>(reach)};
  // Half way, the sum has this many values that leave the outcome open.
  const Word undecided = std::min({room, reach - (room - slack), reach / 2}) + 1;
  const double weight = std::log2(std::max<Word>(undecided, 2));
  set.rules.push_back({scope, static_cast<unsigned>(std::bit_width(room)), weight,
                       std::log2(reach + 1) - std::log2(slack + 1), std::nullopt,
                       tracker_maker(std::move(addends), adder)});
  set.rules.back().has_supplies = true;
  if (slack == 0) set.rules.back().meeting = TrackedRule::Meeting{.total = room};
}

bool add_linear(const Constraint& constraint, const Scope& /*scope*/, Options& options,
                RuleSet& set) {
  const bool bounded = constraint.kind == Constraint::Kind::Sum;
  if (!bounded && constraint.kind != Constraint::Kind::Remainder) return false;
  if (options.any_reads_many_slots(constraint.terms)) return false;
  return add_shares(constraint, options.shares(constraint.terms, constraint.weights),
                    options.meter(), set);
}

bool add_shares(const Constraint& constraint, std::vector<Share> shares, Meter& meter,
                RuleSet& set) {
  Integer fixed;
  if (shares.back().slot == kNoSlot) {
    fixed = shares.back().amounts[0];
    shares.pop_back();
  }
  const Scope scope = mapped(shares, [](const Share& share) { return share.slot; });
  return constraint.kind == Constraint::Kind::Sum
             ? add_bounded(constraint, scope, shares, fixed, meter, set)
             : add_remainder(constraint, scope, shares, fixed, meter, set);
}

}  // namespace pzl::layered

// Claims about sums.
#include "engine/sat/sums.hpp"

#include <cassert>

#include "base/mapped.hpp"

namespace pzl::sat {
namespace {

// Adds to `clause` each least way for the addends to pass `room`. There are only a few addends.
void forbid_excess(Circuit& circuit, std::span<const Rungs> addends, const Integer& room,
                   Literals& clause) {
  const Rungs& first = addends[0];
  const std::span<const Rungs> rest = addends.subspan(1);
  Integer least, most;
  for (const Rungs& other : rest) {
    least += other.amounts.front();
    most += other.amounts.back();
  }
  std::size_t at = std::ranges::upper_bound(first.amounts, room - most) - first.amounts.begin();
  for (bool is_over = false; !is_over && at < first.amounts.size(); ++at) {
    is_over = first.amounts[at] + least > room;
    clause.push_back(-first.reached[at]);
    if (is_over) {
      circuit.require_any(clause);
    } else {
      forbid_excess(circuit, rest, room - first.amounts[at], clause);
    }
    clause.pop_back();
  }
}

// Adds to `clause` each way for so many of the literals to be true, and so many others false.
void forbid_mix(Circuit& circuit, std::span<const Literal> literals, std::size_t trues,
                std::size_t falses, Literals& clause) {
  if (trues + falses == 0) return circuit.require_any(clause);
  if (trues + falses > literals.size()) return;
  const std::span<const Literal> rest = literals.subspan(1);
  clause.push_back(-literals[0]);
  if (trues > 0) forbid_mix(circuit, rest, trues - 1, falses, clause);
  clause.back() = literals[0];
  if (falses > 0) forbid_mix(circuit, rest, trues, falses - 1, clause);
  clause.pop_back();
  forbid_mix(circuit, rest, trues, falses, clause);
}

// The literal that says an addend has this amount.
Literal amounts_to(Numbers& numbers, const Addend& addend, const Integer& amount) {
  const Integer value = floor_div(amount, addend.weight);
  return value * addend.weight == amount ? numbers.equals(*addend.number, value) : kFalse;
}

std::size_t size_of(const Addend& addend) { return addend.number->values.size(); }

}  // namespace

Bounds range_of(Addends addends) {
  Bounds range;
  for (const auto& [number, weight] : addends) {
    range.low += weight * (weight > 0 ? number->low : number->high);
    range.high += weight * (weight > 0 ? number->high : number->low);
  }
  return range;
}

Rungs::Rungs(Numbers& numbers, Number& number, const Integer& weight) {
  const std::size_t size = number.values.size();
  numbers.circuit().charge(size / 2);
  amounts.reserve(size);
  reached.reserve(size + 1);
  for (std::size_t at = 0; at < size; ++at) {
    amounts.push_back(weight * number.values[weight > 0 ? at : size - 1 - at]);
    reached.push_back(weight > 0 ? numbers.from(number, at) : -numbers.from(number, size - at));
  }
  reached.push_back(kFalse);
}

Bounds Sums::Claim::window() const {
  return {has_lower() ? wanted.low - 1 : wanted.high, has_upper() ? wanted.high + 1 : wanted.low};
}

Sums::Claim Sums::claim_of(Sum sum, const Bound& low, const Bound& high) {
  drop_constants(sum);
  const Bounds range = range_of(sum.addends);
  return {std::move(sum.addends),
          range,
          {low ? std::max(range.low, *low - sum.offset) : range.low,
           high ? std::min(range.high, *high - sum.offset) : range.high}};
}

// The claims that need no more than a gate.
std::optional<Literal> Sums::plain_test(const Claim& claim) {
  const Bounds& wanted = claim.wanted;
  if (wanted.low > wanted.high) return kFalse;
  if (!claim.has_lower() && !claim.has_upper()) return kTrue;
  if (claim.addends.size() > 1) {
    const bool is_plain = std::ranges::all_of(claim.addends, &Number::is_listed, &Addend::number);
    return is_plain ? std::nullopt : std::optional(binary_test(claim));
  }
  const auto& [number, weight] = claim.addends[0];
  if (wanted.low == wanted.high) return amounts_to(numbers_, claim.addends[0], wanted.low);
  const Literal reaches =
      numbers_.at_least(*number, ceil_div(weight > 0 ? wanted.low : wanted.high, weight));
  const Integer last = floor_div(weight > 0 ? wanted.high : wanted.low, weight);
  return circuit_.both(reaches, -numbers_.at_least(*number, last + 1));
}

Literal Sums::test(Sum sum, const Bound& low, const Bound& high, Needs needs) {
  const Claim claim = claim_of(std::move(sum), low, high);
  if (const std::optional<Literal> plain = plain_test(claim)) return *plain;
  return circuit_.claim(needs, [&](Guards guards) { post(claim, guards); });
}

void Sums::post(Sum sum, const Bound& low, const Bound& high, Guards guards) {
  const Claim claim = claim_of(std::move(sum), low, high);
  if (const std::optional<Literal> plain = plain_test(claim)) return circuit_.tie(*plain, guards);
  if (guards.fails != kFalse || !post_count(claim, guards.holds)) post(claim, guards);
}

void Sums::post(const Claim& claim, Guards guards) {
  std::optional<std::vector<Addend>> few = few_addends(claim.addends, claim.window());
  if (!few) return circuit_.tie(binary_test(claim), guards);
  // The last addend costs no clauses of its own.
  std::ranges::stable_sort(*few, {}, size_of);
  const auto& [low, high] = claim.wanted;
  const std::size_t widest = size_of(few->back());
  const bool by_value = low == high && claim.addends.size() == 2 && widest <= Numbers::kMostDirect;
  if (guards.holds != kFalse && by_value && widest > 2) {
    require_matching((*few)[0], (*few)[1], low, guards.holds);
    require_matching((*few)[1], (*few)[0], low, guards.holds);
  } else if (guards.holds != kFalse) {
    if (claim.has_upper()) require_at_most(*few, 1, high, guards.holds);
    if (claim.has_lower()) require_at_most(*few, -1, -low, guards.holds);
  }
  if (guards.fails == kFalse) return;
  if (by_value || (claim.has_lower() && claim.has_upper())) {
    assert(low == high);
    Literals clause{-guards.fails};
    require_other_than(*few, low, clause);
  } else if (claim.has_upper()) {
    require_at_most(*few, -1, -high - 1, guards.fails);
  } else {
    require_at_most(*few, 1, low - 1, guards.fails);
  }
}

// Counts of none, one, all but one and all have clauses of their own. Returns whether those
// suffice.
bool Sums::post_count(const Claim& claim, Literal guard) {
  const auto step_of = [](const Addend& addend) {
    return abs(addend.weight) * (addend.number->high - addend.number->low);
  };
  const Integer step = step_of(claim.addends[0]);
  Literals raised;
  for (const Addend& addend : claim.addends) {
    if (size_of(addend) != 2 || step_of(addend) != step) return false;
    raised.push_back(addend.weight.sign() * numbers_.from(*addend.number, 1));
  }
  const auto limit = [&](const Literals& literals, const Integer& room) {
    const Integer most = floor_div(room, step);
    if (most + 1 == literals.size()) {
      circuit_.require_some(negated(literals), guard);
    } else if (most == 0) {
      for (const Literal literal : literals) circuit_.require_any({-guard, -literal});
    } else if (most == 1) {
      circuit_.require_at_most_one(literals, guard);
    }
    return most <= 1 || most + 1 >= literals.size();
  };
  const bool upper_is_done = limit(raised, claim.wanted.high - claim.range.low);
  return limit(negated(raised), claim.range.high - claim.wanted.low) && upper_is_done;
}

// Each stretch of counts that is not allowed is ruled out with no new variable.
bool Sums::post_short_count(Sum sum, std::span<const Integer> values, Guards guards) {
  constexpr std::size_t kLongest = 6;
  drop_constants(sum);
  Literals raised;
  for (const auto& [number, weight] : sum.addends) {
    if (number->values.size() != 2 || abs(weight) * (number->high - number->low) != 1) return false;
    raised.push_back(weight.sign() * numbers_.from(*number, 1));
  }
  if (raised.size() > kLongest) return false;
  const Integer least = range_of(sum.addends).low + sum.offset;
  const auto is_listed = [&](std::size_t count) {
    return std::ranges::find(values, least + count) != values.end();
  };
  for (std::size_t first = 0, end = 0; first <= raised.size(); first = end) {
    while (end <= raised.size() && is_listed(end) == is_listed(first)) ++end;
    Literals clause{is_listed(first) ? -guards.fails : -guards.holds};
    if (clause[0] != kTrue) forbid_mix(circuit_, raised, first, raised.size() + 1 - end, clause);
  }
  return true;
}

void Sums::require_at_most(Addends addends, int sign, const Integer& most, Literal guard) {
  const auto rungs = mapped(
      addends, [&](const Addend& one) { return Rungs(numbers_, *one.number, one.weight * sign); });
  Literals clause{-guard};
  forbid_excess(circuit_, rungs, most, clause);
}

void Sums::require_other_than(Addends addends, const Integer& value, Literals& clause) {
  const auto& [number, weight] = addends[0];
  clause.push_back(0);
  if (addends.size() == 1) {
    clause.back() = -amounts_to(numbers_, addends[0], value);
    circuit_.require_any(clause);
  }
  for (std::size_t at = 0; addends.size() > 1 && at < number->values.size(); ++at) {
    clause.back() = -numbers_.is(*number, at);
    require_other_than(addends.subspan(1), value - weight * number->values[at], clause);
  }
  clause.pop_back();
}

// Each value of `a` settles `b`.
void Sums::require_matching(const Addend& a, const Addend& b, const Integer& value, Literal guard) {
  for (std::size_t at = 0; at < size_of(a); ++at) {
    const Literal match = amounts_to(numbers_, b, value - a.weight * a.number->values[at]);
    circuit_.require_any({-guard, -numbers_.is(*a.number, at), match});
  }
}

void Sums::require_count(const Literals& literals, const Integer& fewest, const Integer& most) {
  if (fewest <= 1 && (most == 1 || most >= literals.size())) {
    if (fewest == 1) circuit_.require_any(literals);
    if (most == 1) circuit_.require_at_most_one(literals);
    return;
  }
  post({mapped(literals,
               [&](Literal literal) {
                 return Addend{&numbers_.from_truth(literal), 1};
               })},
       fewest, most, {kTrue});
}

}  // namespace pzl::sat

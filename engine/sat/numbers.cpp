#include "engine/sat/numbers.hpp"

#include "base/lists.hpp"
#include "base/mapped.hpp"

namespace pzl::sat {
namespace {

constexpr std::size_t kBytesPerNumber = 250, kBytesPerValue = 24;
// With no more values than this, a number starts in the direct form.
constexpr std::size_t kFewValues = 16;

}  // namespace

Number& Numbers::listed(std::vector<Integer> values) {
  const std::size_t digits = std::max(values.front().bits(), values.back().bits()) / 8;
  circuit_.charge(4 + values.size(), kBytesPerNumber + (kBytesPerValue + digits) * values.size());
  return made_.emplace_back(Number{values.front(), values.back(), std::move(values)});
}

Number& Numbers::from_truth(Literal truth) {
  return is_constant(truth) ? constant(truth == kTrue) : from_order({0, 1}, {kTrue, truth});
}

Number& Numbers::from_direct(std::vector<Integer> values, Literals direct) {
  if (values.size() == 1) return constant(values[0]);
  if (values.size() == 2) return from_order(std::move(values), {kTrue, direct[1]});
  Number& n = listed(std::move(values));
  n.direct = std::move(direct);
  return n;
}

Number& Numbers::from_order(std::vector<Integer> values, Literals order) {
  Number& n = listed(std::move(values));
  n.direct.resize(order.size());
  n.order = std::move(order);
  return n;
}

Number& Numbers::from_bits(Bits bits, const Integer& low, const Integer& high) {
  circuit_.charge(bits.size(), kBytesPerNumber + sizeof(Literal) * bits.size());
  Number& n =
      made_.emplace_back(Number{low, high, {}, {}, {}, narrowed(std::move(bits), low, high)});
  if (high - low >= kFewValues) return n;
  std::vector<Integer> values;
  for (Integer value = low; value <= high; value += 1) values.push_back(value);
  Number& few = from_direct(values, mapped(values, [&](auto& value) { return equals(n, value); }));
  few.bits = n.bits;
  return few;
}

Number& Numbers::fresh(std::vector<Integer> values) {
  if (values.size() <= 2 || values.size() > kFewValues) return fresh_order(std::move(values));
  Literals direct(values.size());
  for (Literal& literal : direct) literal = circuit_.input();
  circuit_.require_any(direct);
  circuit_.require_at_most_one(direct);
  return from_direct(std::move(values), std::move(direct));
}

Number& Numbers::fresh_order(std::vector<Integer> values) {
  Literals order(values.size(), kTrue);
  for (std::size_t at = 1; at < order.size(); ++at) {
    order[at] = circuit_.input();
    circuit_.require_any({-order[at], order[at - 1]});
  }
  return from_order(std::move(values), std::move(order));
}

Number& Numbers::fresh_bits(const Integer& low, const Integer& high) {
  Bits bits(width_for(low, high), kFalse);
  for (std::size_t at = 0; at + (low >= 0) < bits.size(); ++at) bits[at] = circuit_.input();
  Arithmetic math(circuit_);
  circuit_.require(math.at_most(constant_bits(low), bits));
  circuit_.require(math.at_most(bits, constant_bits(high)));
  return from_bits(std::move(bits), low, high);
}

Literal Numbers::is(Number& n, std::size_t index) {
  if (n.direct[index] == 0) n.direct[index] = circuit_.both(from(n, index), -from(n, index + 1));
  return n.direct[index];
}

Literal Numbers::from(Number& n, std::size_t index) {
  if (index == n.values.size()) return kFalse;
  if (index == 0) return kTrue;
  if (n.order.empty()) {
    n.order = n.direct;
    for (std::size_t at = n.order.size() - 1; at-- > 0;) {
      n.order[at] = at == 0 ? kTrue : circuit_.either(n.direct[at], n.order[at + 1]);
      circuit_.require_any({-n.direct[at], -n.order[at + 1]});
    }
    circuit_.require_any({n.direct[0], n.order[1]});
  }
  return n.order[index];
}

Literal Numbers::equals(Number& n, const Integer& value) {
  if (value < n.low || value > n.high) return kFalse;
  if (!n.is_listed()) return Arithmetic(circuit_).equal(n.bits, constant_bits(value));
  const std::size_t index = n.count_below(value);
  return n.values[index] == value ? is(n, index) : kFalse;
}

Literal Numbers::at_least(Number& n, const Integer& value) {
  if (value <= n.low || value > n.high) return value <= n.low ? kTrue : kFalse;
  if (!n.is_listed()) return Arithmetic(circuit_).at_most(constant_bits(value), n.bits);
  return from(n, n.count_below(value));
}

const Bits& Numbers::bits(Number& n) {
  if (n.bits.empty()) n.bits = times(n, 1);
  return n.bits;
}

Bits Numbers::times(Number& n, const Integer& weight) {
  if (!n.bits.empty() && weight == 1) return n.bits;
  if (!n.is_listed()) return Arithmetic(circuit_).multiply(n.bits, constant_bits(weight));
  const auto [low, high] = std::minmax({n.low * weight, n.high * weight});
  std::vector<Literals> setters(width_for(low, high));
  for (std::size_t index = 0; index < n.values.size(); ++index) {
    circuit_.charge(setters.size());
    Bits pattern = constant_bits(n.values[index] * weight);
    pattern.resize(setters.size(), Literal{pattern.back()});
    for (std::size_t at = 0; at < setters.size(); ++at) {
      if (pattern[at] == kTrue) setters[at].push_back(is(n, index));
    }
  }
  Bits number;
  for (Literals& literals : setters) number.push_back(circuit_.any(std::move(literals)));
  return narrowed(std::move(number), low, high);
}

// The results rise or fall, so the order form needs no new gate.
Number& Numbers::map_in_order(Number& n, std::vector<Integer> values,
                              const std::vector<Integer>& results) {
  const bool rises = results.front() <= results.back();
  Literals order, direct;
  for (std::size_t step = 0; step < results.size(); ++step) {
    const std::size_t at = rises ? step : results.size() - 1 - step;
    if (step > 0 && results[at] == values[order.size() - 1]) {
      direct.back() = 0;
    } else {
      order.push_back(rises ? from(n, at) : -from(n, at + 1));
      direct.push_back(n.direct[at]);
    }
  }
  Number& result = from_order(std::move(values), std::move(order));
  result.direct = std::move(direct);
  return result;
}

Number& Numbers::map(Number& n, const std::vector<Integer>& results) {
  circuit_.charge(results.size());
  if (results == n.values) return n;
  std::vector<Integer> values = results;
  sort_unique(values);
  if (values.size() == 1) return constant(values[0]);
  if (!n.order.empty() &&
      (std::ranges::is_sorted(results) || std::ranges::is_sorted(results, std::greater()))) {
    return map_in_order(n, std::move(values), results);
  }
  std::vector<Literals> groups(values.size());
  for (std::size_t at = 0; at < results.size(); ++at)
    groups[std::ranges::lower_bound(values, results[at]) - values.begin()].push_back(is(n, at));
  if (values.size() > 2) {
    Literals direct = mapped(groups, [&](const Literals& group) { return circuit_.any(group); });
    if (values.size() < results.size()) {
      circuit_.require_any(direct);
      circuit_.require_at_most_one(direct);
    }
    return from_direct(std::move(values), std::move(direct));
  }
  const bool smaller = groups[1].size() <= groups[0].size();
  const Literal gate = circuit_.any(groups[smaller]);
  if (groups[smaller].size() > 1) {
    for (const Literal other : groups[!smaller]) circuit_.require_any({-other, -gate});
    circuit_.require_some(groups[!smaller], -gate);
  }
  return from_order(std::move(values), {kTrue, smaller ? gate : -gate});
}

Number& Numbers::scaled(Number& n, const Integer& weight, const Integer& offset) {
  return map(n, mapped(n.values, [&](const Integer& value) { return weight * value + offset; }));
}

Number& Numbers::combine(Number& a, Number& b, const Operation& operation) {
  std::vector<Integer> results;
  for (const Integer& left : a.values) {
    circuit_.charge(b.values.size());
    if (&a == &b) results.push_back(operation(left, left));
    for (std::size_t j = 0; &a != &b && j < b.values.size(); ++j)
      results.push_back(operation(left, b.values[j]));
  }
  if (&a == &b || b.values.size() == 1) return map(a, results);
  if (a.values.size() == 1) return map(b, results);
  std::vector<Integer> values = results;
  sort_unique(values);
  Number& result = fresh(std::move(values));
  // Per value of one of the three, the values of another that go with it.
  const std::size_t count = result.values.size();
  std::vector<Literals> of_a(a.values.size()), of_b(b.values.size()), in_a(count), in_b(count);
  for (std::size_t at = 0; at < results.size(); ++at) {
    const std::size_t i = at / of_b.size(), j = at % of_b.size();
    const std::size_t k = result.count_below(results[at]);
    const Literal left = is(a, i), right = is(b, j), made = is(result, k);
    circuit_.require_any({-left, -right, made});
    of_a[i].push_back(made);
    of_b[j].push_back(made);
    in_a[k].push_back(left);
    in_b[k].push_back(right);
  }
  const auto support = [&](Number& n, std::vector<Literals>& lists, const Number& other) {
    for (std::size_t at = 0; at < lists.size(); ++at) {
      sort_unique(lists[at]);
      if (lists[at].size() < other.values.size()) circuit_.require_some(lists[at], is(n, at));
    }
  };
  support(a, of_a, result);
  support(b, of_b, result);
  support(result, in_a, a);
  support(result, in_b, b);
  return result;
}

Number& Numbers::extreme(std::span<Number* const> x, bool is_greatest, const Integer& low,
                         const Integer& high) {
  std::vector<Integer> values;
  Integer sure = is_greatest ? low : high;
  for (const Number* n : x) sure = is_greatest ? std::max(sure, n->low) : std::min(sure, n->high);
  for (const Number* n : x) {
    circuit_.charge(n->values.size());
    for (const Integer& value : n->values) {
      if (is_greatest ? sure <= value && value <= high : low <= value && value <= sure)
        values.push_back(value);
    }
  }
  if (values.empty()) return constant(sure);  // The clauses cannot hold.
  sort_unique(values);
  Literals order{kTrue};
  for (std::size_t at = 1; at < values.size(); ++at) {
    Literals tests = mapped(x, [&](Number* n) { return at_least(*n, values[at]); });
    order.push_back(is_greatest ? circuit_.any(std::move(tests)) : circuit_.all(std::move(tests)));
    circuit_.require_any({-order[at], order[at - 1]});
  }
  return from_order(std::move(values), std::move(order));
}

}  // namespace pzl::sat

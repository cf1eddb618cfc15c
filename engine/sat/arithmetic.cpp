#include "engine/sat/arithmetic.hpp"

#include <algorithm>
#include <functional>

#include "base/mapped.hpp"

namespace pzl::sat {
namespace {

Literal bit_at(const Bits& number, std::size_t at) {
  return number[std::min(at, number.size() - 1)];
}

Bits trimmed(Bits number) {
  while (number.size() > 1 && number.back() == number[number.size() - 2]) number.pop_back();
  return number;
}

// The number modulo 2 ** width.
Bits wrapped(Bits number, std::size_t width) {
  if (number.size() > width) number.resize(width);
  return trimmed(std::move(number));
}

bool is_constant_bits(const Bits& number) { return std::ranges::all_of(number, is_constant); }

}  // namespace

Bits constant_bits(const Integer& value) {
  Bits bits;
  Integer rest = value;
  for (; rest != 0 && rest != -1; rest = floor_div(rest, 2)) {
    bits.push_back(floor_mod(rest, 2) == 1 ? kTrue : kFalse);
  }
  bits.push_back(rest == -1 ? kTrue : kFalse);
  return bits;
}

std::size_t width_for(const Integer& low, const Integer& high) {
  return std::max(low.bits(), high.bits()) + 1;
}

Bits narrowed(Bits number, const Integer& low, const Integer& high) {
  number.resize(width_for(low, high), Literal{number.back()});
  if (low >= 0) number.back() = kFalse;
  return trimmed(std::move(number));
}

Bits Arithmetic::add(const Bits& a, const Bits& b, Literal carry) {
  const bool is_natural = a.back() == kFalse && b.back() == kFalse;
  Bits total(std::max(a.size(), b.size()) + (is_natural ? 0 : 1));
  for (std::size_t at = 0; at < total.size(); ++at) {
    const Literal odd = circuit_.differ(bit_at(a, at), bit_at(b, at));
    total[at] = circuit_.differ(odd, carry);
    if (at + 1 == total.size()) break;
    carry = circuit_.majority(bit_at(a, at), bit_at(b, at), carry);
  }
  if (is_natural) total.push_back(kFalse);
  return trimmed(std::move(total));
}

Bits Arithmetic::subtract(const Bits& a, const Bits& b) {
  return add(a, mapped(b, std::negate()), kTrue);
}

// Adding in pairs keeps the numbers narrow.
Bits Arithmetic::sum(std::vector<Bits> terms) {
  if (terms.empty()) return constant_bits(0);
  for (std::size_t gap = 1; gap < terms.size(); gap *= 2) {
    for (std::size_t at = 0; at + gap < terms.size(); at += 2 * gap) {
      terms[at] = add(terms[at], terms[at + gap]);
    }
  }
  return std::move(terms[0]);
}

Bits Arithmetic::multiply(const Bits& a, const Bits& b, std::size_t width) {
  if (is_constant_bits(a) && !is_constant_bits(b)) return multiply(b, a, width);
  Bits product = constant_bits(0);
  for (std::size_t at = 0; at < std::min(b.size(), width); ++at) {
    if (b[at] == kFalse) continue;
    Bits row(at, kFalse);
    for (const Literal bit : a) row.push_back(circuit_.both(bit, b[at]));
    row = wrapped(std::move(row), width);
    // The sign bit has a negative weight.
    product = wrapped(at + 1 == b.size() ? subtract(product, row) : add(product, row), width);
  }
  return product;
}

// Long division of the magnitudes, and then a step down where that rounded up.
std::pair<Bits, Bits> Arithmetic::divide(const Bits& a, const Bits& b) {
  const Bits dividend = magnitude(a), divisor = magnitude(b), zero = constant_bits(0);
  Bits quotient(dividend.size(), kFalse), left = zero;
  for (std::size_t at = dividend.size() - 1; at-- > 0;) {
    left.insert(left.begin(), dividend[at]);
    const Bits less = subtract(left, divisor);
    quotient[at] = -less.back();
    left = choose(quotient[at], less, left);
    left.resize(std::min(left.size(), divisor.size()));
    left.back() = kFalse;
  }
  const Literal opposite = circuit_.differ(a.back(), b.back());
  const Literal step_down = circuit_.both(opposite, -is_zero(left));
  quotient = negate_if(opposite, add(quotient, zero, step_down));
  left = negate_if(a.back(), left);
  left = add(left, choose(step_down, b, zero));
  const Literal by_zero = is_zero(b);
  quotient = choose(by_zero, zero, quotient);
  return {quotient, choose(by_zero, zero, left)};
}

Bits Arithmetic::power(Bits base, const Bits& exponent, std::size_t width) {
  Bits result = constant_bits(1);
  for (std::size_t at = 0; at + 1 < exponent.size(); ++at) {
    if (at > 0) base = multiply(base, base, width);
    result = multiply(result, choose(exponent[at], base, constant_bits(1)), width);
  }
  return choose(exponent.back(), constant_bits(0), result);
}

Bits Arithmetic::negate_if(Literal condition, const Bits& a) {
  if (condition == kFalse) return a;
  return choose(condition, subtract(constant_bits(0), a), a);
}

Bits Arithmetic::magnitude(const Bits& a) {
  Bits size = negate_if(a.back(), a);
  size.back() = kFalse;
  return size;
}

Bits Arithmetic::choose(Literal condition, const Bits& if_true, const Bits& if_false) {
  Bits chosen(std::max(if_true.size(), if_false.size()));
  for (std::size_t at = 0; at < chosen.size(); ++at) {
    chosen[at] = circuit_.choose(condition, bit_at(if_true, at), bit_at(if_false, at));
  }
  return trimmed(std::move(chosen));
}

Literal Arithmetic::equal(const Bits& a, const Bits& b) {
  Literals differences(std::max(a.size(), b.size()));
  for (std::size_t at = 0; at < differences.size(); ++at) {
    differences[at] = circuit_.differ(bit_at(a, at), bit_at(b, at));
  }
  return -circuit_.any(std::move(differences));
}

// The highest bit that differs decides.
Literal Arithmetic::at_most(const Bits& a, const Bits& b) {
  const std::size_t width = std::max(a.size(), b.size());
  Literal so_far = kTrue;
  for (std::size_t at = 0; at < width; ++at) {
    const int sign = at + 1 == width ? -1 : 1;
    so_far = circuit_.majority(-sign * bit_at(a, at), sign * bit_at(b, at), so_far);
  }
  return so_far;
}

}  // namespace pzl::sat

// Exact binary arithmetic as gates. It is small, but tells a solver little until all bits are
// known.
#pragma once

#include <span>
#include <utility>

#include "base/integer.hpp"
#include "engine/sat/circuit.hpp"

namespace pzl::sat {

// Two's complement, lowest bit first. There is always a sign bit, and it repeats for ever.
using Bits = Literals;

Bits constant_bits(const Integer& value);
inline Bits truth_bits(Literal truth) { return {truth, kFalse}; }
// Enough for every value from `low` to `high`.
std::size_t width_for(const Integer& low, const Integer& high);
// The same number in as few bits as those bounds need.
Bits narrowed(Bits number, const Integer& low, const Integer& high);

// Each result is wide enough to be exact, unless it is given a width.
class Arithmetic {
 public:
  explicit Arithmetic(Circuit& circuit) : circuit_(circuit) {}

  Bits add(const Bits& a, const Bits& b, Literal carry = kFalse);
  Bits subtract(const Bits& a, const Bits& b);
  Bits sum(std::vector<Bits> terms);
  Bits multiply(const Bits& a, const Bits& b) { return multiply(a, b, a.size() + b.size()); }
  Bits multiply(const Bits& a, const Bits& b, std::size_t width);
  // The quotient and the remainder, as Op::Divide and Op::Modulo give them.
  std::pair<Bits, Bits> divide(const Bits& a, const Bits& b);
  Bits power(Bits base, const Bits& exponent, std::size_t width);
  Bits magnitude(const Bits& a);
  Bits choose(Literal condition, const Bits& if_true, const Bits& if_false);

  Literal is_zero(const Bits& a) { return -circuit_.any(a); }
  Literal equal(const Bits& a, const Bits& b);
  Literal at_most(const Bits& a, const Bits& b);

 private:
  Bits negate_if(Literal condition, const Bits& a);

  Circuit& circuit_;
};

}  // namespace pzl::sat

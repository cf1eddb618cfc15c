#pragma once

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <compare>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pzl {

__extension__ using Int128 = __int128;
__extension__ using UInt128 = unsigned __int128;

struct BigInteger;
void intrusive_ptr_add_ref(const BigInteger* big);
void intrusive_ptr_release(const BigInteger* big);

// An exact integer of any size. What fits 64 bits stays in a machine word; the rest goes to
// Boost.Multiprecision, which only integer.cpp includes because it is slow to compile.
class Integer {
 public:
  Integer() = default;
  template <std::integral T>
  Integer(T value) : small_(static_cast<std::int64_t>(value)) {
    if constexpr (std::unsigned_integral<T> && sizeof(T) == 8) {
      if (small_ < 0) *this = from_wide(value);
    }
  }
  static Integer from_wide(UInt128 value);
  // Decimal digits after an optional minus sign; nothing for any other text.
  static std::optional<Integer> parse(std::string_view text);

  bool is_small() const { return !big_; }
  // The value if `is_small`, or else the nearer end of the 64-bit range.
  std::int64_t small() const { return small_; }
  int sign() const { return (small_ > 0) - (small_ < 0); }
  // The length of the magnitude in bits.
  std::size_t bits() const;
  // Shard fingerprints depend on it.
  std::uint64_t hash() const;
  double to_double() const;
  std::string str() const;

  friend Integer operator+(const Integer& a, const Integer& b) {
    std::int64_t sum = 0;
    if (a.big_ || b.big_ || __builtin_add_overflow(a.small_, b.small_, &sum)) return add(a, b);
    return sum;
  }
  friend Integer operator-(const Integer& a, const Integer& b) {
    std::int64_t rest = 0;
    if (a.big_ || b.big_ || __builtin_sub_overflow(a.small_, b.small_, &rest)) return take(a, b);
    return rest;
  }
  friend Integer operator*(const Integer& a, const Integer& b) {
    std::int64_t all = 0;
    if (a.big_ || b.big_ || __builtin_mul_overflow(a.small_, b.small_, &all)) return times(a, b);
    return all;
  }
  Integer operator-() const { return Integer() - *this; }
  Integer& operator+=(const Integer& other) { return *this = *this + other; }
  Integer& operator-=(const Integer& other) { return *this = *this - other; }
  Integer& operator*=(const Integer& other) { return *this = *this * other; }

  friend std::strong_ordering operator<=>(const Integer& a, const Integer& b) {
    return a.big_ || b.big_ ? compare(a, b) <=> 0 : a.small_ <=> b.small_;
  }
  friend bool operator==(const Integer& a, const Integer& b) { return (a <=> b) == 0; }

 private:
  friend struct BigInteger;
  static Integer add(const Integer& a, const Integer& b);
  static Integer take(const Integer& a, const Integer& b);
  static Integer times(const Integer& a, const Integer& b);
  static int compare(const Integer& a, const Integer& b);

  std::int64_t small_ = 0;
  boost::intrusive_ptr<const BigInteger> big_;
};

inline Integer abs(const Integer& n) { return n.sign() < 0 ? -n : n; }
// Both round towards minus infinity, as Python does. The divisor is not zero.
Integer floor_div(const Integer& a, const Integer& b);
Integer floor_mod(const Integer& a, const Integer& b);
inline Integer ceil_div(const Integer& a, const Integer& b) { return -floor_div(-a, b); }
Integer gcd(const Integer& a, const Integer& b);
Integer power(const Integer& base, std::uint64_t exponent);
// Proved below 3 * 10^24; past that, a strong probable-prime test on 40 bases.
bool is_prime(const Integer& n);

}  // namespace pzl

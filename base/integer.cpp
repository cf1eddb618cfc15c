#include "base/integer.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>
#include <numeric>
#include <vector>

#include "base/hash.hpp"

namespace pzl {

namespace mp = boost::multiprecision;
using Unbounded = mp::number<mp::cpp_int_backend<>, mp::et_off>;

struct BigInteger {
  Unbounded value;
  mutable std::atomic<std::size_t> owners = 0;

  static Unbounded open(const Integer& n) { return n.big_ ? n.big_->value : Unbounded(n.small_); }
  static Integer close(Unbounded wide) {
    if (wide >= INT64_MIN && wide <= INT64_MAX) return wide.convert_to<std::int64_t>();
    Integer n = wide.sign() < 0 ? INT64_MIN : INT64_MAX;
    n.big_ = new BigInteger{std::move(wide)};
    return n;
  }
};

void intrusive_ptr_add_ref(const BigInteger* big) { ++big->owners; }
void intrusive_ptr_release(const BigInteger* big) {
  if (--big->owners == 0) delete big;
}

namespace {

constexpr auto widen = BigInteger::open;
constexpr auto narrow = BigInteger::close;
constexpr std::size_t kDigitsPerWord = 18;

// Halving keeps long numbers from costing the square of their length.
Integer parse_digits(std::string_view digits) {
  if (digits.size() <= kDigitsPerWord) {
    std::int64_t value = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
  }
  const std::size_t half = digits.size() / 2;
  return parse_digits(digits.substr(0, half)) * power(10, digits.size() - half) +
         parse_digits(digits.substr(half));
}

// The Miller-Rabin test of an odd n on one base. `Wide` holds the square of n.
template <class Wide>
bool passes_base(const Wide& n, unsigned base) {
  Wide odd = n - 1;
  unsigned twos = 0;
  for (; odd % 2 == 0; odd >>= 1) ++twos;
  Wide x = 1;
  for (Wide square = base; odd != 0; odd >>= 1, square = square * square % n) {
    if (odd % 2 != 0) x = x * square % n;
  }
  if (x == 1) return true;
  for (; twos > 0; --twos, x = x * x % n) {
    if (x == n - 1) return true;
  }
  return false;
}

}  // namespace

Integer Integer::from_wide(UInt128 value) {
  if (value <= INT64_MAX) return static_cast<std::int64_t>(value);
  return narrow((Unbounded(static_cast<std::uint64_t>(value >> 64)) << 64) +
                static_cast<std::uint64_t>(value));
}

std::optional<Integer> Integer::parse(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) return {};
  const Integer magnitude = parse_digits(text);
  return negative ? -magnitude : magnitude;
}

std::size_t Integer::bits() const {
  if (big_) return mp::msb(mp::abs(big_->value)) + 1;
  const auto word = static_cast<std::uint64_t>(small_);
  return std::bit_width(small_ < 0 ? 0 - word : word);
}

std::uint64_t Integer::hash() const {
  std::uint64_t all = scramble(static_cast<std::uint64_t>(small_));
  if (big_) {
    // Lowest first, and 64 bits at a time whatever the size of a limb.
    std::vector<std::uint64_t> words;
    export_bits(big_->value, std::back_inserter(words), 64, false);
    for (const std::uint64_t word : words) all = hash_onto(all, word);
  }
  return all;
}

double Integer::to_double() const {
  return big_ ? big_->value.convert_to<double>() : static_cast<double>(small_);
}

std::string Integer::str() const { return big_ ? big_->value.str() : std::to_string(small_); }

Integer Integer::add(const Integer& a, const Integer& b) { return narrow(widen(a) + widen(b)); }
Integer Integer::take(const Integer& a, const Integer& b) { return narrow(widen(a) - widen(b)); }
Integer Integer::times(const Integer& a, const Integer& b) { return narrow(widen(a) * widen(b)); }

int Integer::compare(const Integer& a, const Integer& b) {
  if (a.big_ && b.big_) return a.big_->value.compare(b.big_->value);
  return a.big_ ? a.sign() : -b.sign();
}

Integer floor_div(const Integer& a, const Integer& b) {
  if (b == -1) return -a;
  if (a.is_small() && b.is_small()) {
    const bool rounded_up = a.small() % b.small() != 0 && a.sign() != b.sign();
    return a.small() / b.small() - (rounded_up ? 1 : 0);
  }
  Unbounded quotient;
  Unbounded remainder;
  mp::divide_qr(widen(a), widen(b), quotient, remainder);
  if (remainder != 0 && a.sign() != b.sign()) --quotient;
  return narrow(std::move(quotient));
}

Integer floor_mod(const Integer& a, const Integer& b) {
  if (b == -1) return 0;
  const Integer remainder =
      a.is_small() && b.is_small() ? a.small() % b.small() : narrow(widen(a) % widen(b));
  return remainder.sign() * b.sign() < 0 ? remainder + b : remainder;
}

Integer gcd(const Integer& a, const Integer& b) {
  if (a.bits() < 64 && b.bits() < 64) return std::gcd(a.small(), b.small());
  return narrow(mp::gcd(mp::abs(widen(a)), mp::abs(widen(b))));
}

Integer power(const Integer& base, std::uint64_t exponent) {
  if (exponent == 0) return 1;
  const Integer root = power(base, exponent / 2);
  return exponent % 2 == 0 ? root * root : root * root * base;
}

bool is_prime(const Integer& n) {
  static constexpr std::array<unsigned, 40> kBases = {
      2,   3,   5,   7,   11,  13,  17,  19,  23,  29,  31,  37,  41,  43,
      47,  53,  59,  61,  67,  71,  73,  79,  83,  89,  97,  101, 103, 107,
      109, 113, 127, 131, 137, 139, 149, 151, 157, 163, 167, 173};
  // The first twelve primes decide every 64-bit number (Sorenson and Webster).
  constexpr std::size_t kBasesForOneWord = 12;
  if (n < 2) return false;
  for (const unsigned base : kBases) {
    if (n < base * base) return true;
    if (floor_mod(n, base) == 0) return false;
  }
  if (n.is_small()) {
    return std::all_of(kBases.begin(), kBases.begin() + kBasesForOneWord, [&](unsigned base) {
      return passes_base(static_cast<UInt128>(n.small()), base);
    });
  }
  const Unbounded wide = widen(n);
  return std::ranges::all_of(kBases, [&](unsigned base) { return passes_base(wide, base); });
}

}  // namespace pzl

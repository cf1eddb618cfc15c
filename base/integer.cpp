#include "base/integer.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>
#include <numeric>
#include <span>
#include <vector>

#include "base/ambient_stop.hpp"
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

Unbounded low_bits(const Unbounded& n, std::size_t bits) { return n - ((n >> bits) << bits); }

// The library multiplies without a pause, so Karatsuba's step is taken here until the factors are
// short. Shorter ones never throw, which lets a stopped run still work out what it has found.
Unbounded long_product(const Unbounded& a, const Unbounded& b) {
  constexpr std::size_t kMostBitsAtOnce = 1 << 19;
  if (a < 0) return -long_product(-a, b);
  if (b < 0) return -long_product(a, -b);
  if (a == 0 || b == 0 || std::min(mp::msb(a), mp::msb(b)) < kMostBitsAtOnce) return a * b;
  AmbientStop::current().throw_if_requested();
  const std::size_t half = std::max(mp::msb(a), mp::msb(b)) / 2;
  const Unbounded a1 = a >> half, a0 = low_bits(a, half), b1 = b >> half, b0 = low_bits(b, half);
  const Unbounded high = long_product(a1, b1), low = long_product(a0, b0);
  return (((high << half) + long_product(a1 + a0, b1 + b0) - high - low) << half) + low;
}

// Quotient and remainder, for a >= 0 and b > 0, in the time of a few products. The library takes
// the square of the length.
std::pair<Unbounded, Unbounded> long_division(const Unbounded& a, const Unbounded& b) {
  constexpr std::size_t kFewBits = 4096;
  Unbounded quotient;
  Unbounded rest;
  const std::size_t quotient_bits = a < b ? 0 : mp::msb(a) - mp::msb(b);
  if (std::min<std::size_t>(quotient_bits, mp::msb(b)) < kFewBits) {
    mp::divide_qr(a, b, quotient, rest);
  } else if (mp::msb(b) <= quotient_bits + 64) {
    const std::size_t half = quotient_bits / 2;
    const auto [high, carried] = long_division(a >> half, b);
    std::tie(quotient, rest) = long_division((carried << half) + low_bits(a, half), b);
    quotient += high << half;
  } else {
    // The leading bits give the quotient, or one more.
    const std::size_t idle = mp::msb(b) - quotient_bits - 64;
    quotient = long_division(a >> idle, b >> idle).first;
    for (rest = a - long_product(quotient, b); rest < 0; rest += b) --quotient;
  }
  return {std::move(quotient), std::move(rest)};
}

// Writes n so that it ends at `end`, over zeros. `tens[k]` is 10 ** (kDigitsAtOnce << k), and n is
// less than the square of the last of them.
constexpr std::size_t kDigitsAtOnce = 1000;
void write_digits(const Unbounded& n, std::span<const Unbounded> tens, char* end,
                  const Stop& stop) {
  stop.throw_if_requested();
  if (tens.empty()) {
    const std::string digits = n.str();
    std::ranges::copy_backward(digits, end);
    return;
  }
  const std::size_t level = tens.size() - 1;
  const auto [high, low] = long_division(n, tens[level]);
  write_digits(high, tens.first(level), end - (kDigitsAtOnce << level), stop);
  write_digits(low, tens.first(level), end, stop);
}

std::string long_digits(const Unbounded& n) {
  // What takes a moment is written even after a stop.
  constexpr std::size_t kMostBitsInAMoment = 1 << 19;
  std::vector<Unbounded> tens{mp::pow(Unbounded(10), kDigitsAtOnce)};
  while (2 * mp::msb(tens.back()) <= mp::msb(n)) {
    tens.push_back(long_product(tens.back(), tens.back()));
  }
  std::string digits(kDigitsAtOnce << tens.size(), '0');
  write_digits(n, tens, digits.data() + digits.size(),
               mp::msb(n) < kMostBitsInAMoment ? Stop::never() : AmbientStop::current());
  return digits.erase(0, digits.find_first_not_of('0'));
}

// The Miller-Rabin test of an odd n on one base. `Wide` holds the square of n.
template <class Wide>
bool passes_base(const Wide& n, unsigned base, const Stop& stop) {
  Wide odd = n - 1;
  unsigned twos = 0;
  for (; odd % 2 == 0; odd >>= 1) ++twos;
  Wide x = 1;
  for (Wide square = base; odd != 0; odd >>= 1, square = square * square % n) {
    stop.throw_if_requested();
    if (odd % 2 != 0) x = x * square % n;
  }
  if (x == 1) return true;
  for (; twos > 0; --twos, x = x * x % n) {
    stop.throw_if_requested();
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

std::string Integer::str() const {
  if (!big_) return std::to_string(small_);
  if (bits() < 8 * kDigitsAtOnce) return big_->value.str();
  return (sign() < 0 ? "-" : "") + long_digits(mp::abs(big_->value));
}

Integer Integer::add(const Integer& a, const Integer& b) { return narrow(widen(a) + widen(b)); }
Integer Integer::take(const Integer& a, const Integer& b) { return narrow(widen(a) - widen(b)); }
Integer Integer::times(const Integer& a, const Integer& b) {
  return narrow(long_product(widen(a), widen(b)));
}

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
      return passes_base(static_cast<UInt128>(n.small()), base, Stop::never());
    });
  }
  const Unbounded wide = widen(n);
  return std::ranges::all_of(
      kBases, [&](unsigned base) { return passes_base(wide, base, AmbientStop::current()); });
}

}  // namespace pzl

// What propagators reason about: variables, and views of them as numbers or truth values.
#pragma once

#include <bit>
#include <cstdint>

namespace pzl::backtrack {

// A variable ranges over positions 0, 1, 2, ... Variable i is slot i; those after the slots stand
// for subexpressions, and the slots decide them.
using Var = std::uint32_t;

// A set of positions below 64.
using Mask = std::uint64_t;
inline constexpr Mask kAll = ~Mask{0};

constexpr Mask bit(std::int64_t position) { return Mask{1} << position; }
constexpr bool at_most_one(Mask set) { return (set & (set - 1)) == 0; }
constexpr int lowest(Mask set) { return std::countr_zero(set); }
constexpr int highest(Mask set) { return 63 - std::countl_zero(set); }
// Both take any position.
constexpr Mask from_bit(std::int64_t first) {
  return first <= 0 ? kAll : first > 63 ? 0 : kAll << first;
}
constexpr Mask to_bit(std::int64_t last) { return ~from_bit(last + 1); }
constexpr Mask shifted(Mask set, std::int64_t by) {
  return by > 63 || by < -63 ? 0 : by >= 0 ? set << by : set >> -by;
}
// std::popcount is a library call unless the build assumes a newer CPU.
constexpr std::uint32_t size_of(Mask set) {
  set -= (set >> 1) & 0x5555555555555555;
  set = (set & 0x3333333333333333) + ((set >> 2) & 0x3333333333333333);
  return static_cast<std::uint32_t>(
      (((set + (set >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56);
}

// For `for (int position : Bits{set})`.
struct Bits {
  Mask rest;

  constexpr Bits begin() const { return *this; }
  static constexpr Bits end() { return {0}; }
  constexpr int operator*() const { return lowest(rest); }
  constexpr void operator++() { rest &= rest - 1; }
  constexpr bool operator==(const Bits&) const = default;
};

enum class Width : std::uint8_t {
  Small,  // At most 64 positions, kept as one mask.
  Wide,   // Two bounds, and the holes between them.
  Huge,   // Two bounds of any size.
};

// The values of a term that is not Huge have at most this many bits, so two can be added.
inline constexpr std::size_t kMachineBits = 60;

// The number `base` + the position of a variable, so `x + 3` needs no variable of its own.
struct Term {
  Var var = 0;
  Width width = Width::Small;
  std::int64_t base = 0;

  bool small() const { return width == Width::Small; }
  bool huge() const { return width == Width::Huge; }
};

// True when a Small variable's position is in the mask, so `x == 3` needs no variable either.
struct Literal {
  Var var = 0;
  Mask mask = 0;

  Literal operator!() const { return {var, ~mask}; }
};

}  // namespace pzl::backtrack

// The objective as a sum of parts that a table can charge one by one.
#pragma once

#include "engine/count/best/starts.hpp"

namespace pzl::layered {

// A part that reads several slots: `weight` times the value of a Sum, or times the remainder that
// a Remainder's sum leaves once `offset` is added.
struct Charge {
  Constraint of;
  Integer weight, offset;
};

// `unit` times the cost is the sum of the shares and the charges. The unit is as large as a word
// allows, so that prices can be whole numbers.
struct Costs {
  static constexpr std::size_t kUsualBits = 50, kMostBits = 58;

  Integer unit;
  std::vector<Share> shares;  // The last is of kNoSlot.
  std::vector<Charge> charges;
};

// Gives up if the parts can differ by more than kMostBits in all. In each share but the last, the
// least amount is 0.
Costs costs_of(Options& options, const Starts& starts);

// Moves to a last share, of kNoSlot, those whose amounts all leave one remainder.
void fold_steady(std::vector<Share>& shares, const Integer& modulus);

}  // namespace pzl::layered

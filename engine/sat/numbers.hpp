// Integers as literals.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>

#include "engine/sat/arithmetic.hpp"

namespace pzl::sat {

// A number lists its values if it can, as solvers reason best on "it is 3" and "it is at least 3".
// It starts with one of the three forms, and gains the others as they are asked for.
struct Number {
  Integer low, high;
  std::vector<Integer> values;  // Ascending. Empty if it only has bits.
  Literals direct;              // Per value, whether it is that; 0 until made.
  Literals order;               // Per value, whether it is at least that; or empty.
  Bits bits;

  bool is_listed() const { return !values.empty(); }
  std::size_t count_below(const Integer& value) const {
    return std::ranges::lower_bound(values, value) - values.begin();
  }
};

// Makes numbers, and owns them.
class Numbers {
 public:
  // Past this many values, only the order form is worth its clauses.
  static constexpr std::size_t kMostDirect = 128;

  explicit Numbers(Circuit& circuit) : circuit_(circuit) {}
  Circuit& circuit() { return circuit_; }

  Number& constant(const Integer& value) { return from_order({value}, {kTrue}); }
  Number& from_truth(Literal truth);
  // Exactly one of the literals must hold in every model.
  Number& from_direct(std::vector<Integer> values, Literals direct);
  // The first literal is kTrue, and each must imply the one before in every model.
  Number& from_order(std::vector<Integer> values, Literals order);
  Number& from_bits(Bits bits, const Integer& low, const Integer& high);

  // These are free to take any of their values.
  Number& fresh(std::vector<Integer> values);
  Number& fresh_order(std::vector<Integer> values);
  Number& fresh_bits(const Integer& low, const Integer& high);

  // By the index of a listed value. `from` also takes the number of values.
  Literal is(Number& n, std::size_t index);
  Literal from(Number& n, std::size_t index);

  Literal equals(Number& n, const Integer& value);
  Literal at_least(Number& n, const Integer& value);
  const Bits& bits(Number& n);
  Bits times(Number& n, const Integer& weight);

  // The rest take listed numbers.

  // With one result per value.
  Number& map(Number& n, const std::vector<Integer>& results);
  Number& scaled(Number& n, const Integer& weight, const Integer& offset = 0);
  using Operation = std::function<Integer(const Integer&, const Integer&)>;
  // It takes a clause for each pair of values.
  Number& combine(Number& a, Number& b, const Operation& operation);
  // The greatest or the least of them, given bounds on that.
  Number& extreme(std::span<Number* const> x, bool is_greatest, const Integer& low,
                  const Integer& high);

 private:
  Number& listed(std::vector<Integer> values);
  Number& map_in_order(Number& n, std::vector<Integer> values, const std::vector<Integer>& results);

  Circuit& circuit_;
  std::deque<Number> made_;
};

}  // namespace pzl::sat

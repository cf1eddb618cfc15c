// Weighted sums. Where it can be afforded they are trees of partial sums in the order form
// (totalisers), which pass on every bound. The others are binary.
#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "engine/model/bounds.hpp"
#include "engine/sat/numbers.hpp"

namespace pzl::sat {

struct Addend {
  Number* number;
  Integer weight;  // Not 0.
};
using Addends = std::span<const Addend>;

struct Sum {
  std::vector<Addend> addends;
  Integer offset;
};

Bounds range_of(Addends addends);
// Moves the addends that have one value into the offset.
void drop_constants(Sum& sum);

class Sums {
 public:
  explicit Sums(Numbers& numbers)
      : numbers_(numbers), circuit_(numbers.circuit()), math_(circuit_) {}
  Numbers& numbers() { return numbers_; }

  // The claim is that the sum lies within the bounds. If it may fail, they are equal or one is
  // missing.
  using Bound = std::optional<Integer>;
  void post(Sum sum, const Bound& low, const Bound& high, Guards guards);
  Literal test(Sum sum, const Bound& low, const Bound& high, Needs needs);
  Literal equal(Number& a, Number& b) { return test({{{&a, 1}, {&b, -1}}}, 0, 0, kExact); }
  // The sum is one of the values. Returns false, and does nothing, unless it is a short count.
  bool post_short_count(Sum sum, std::span<const Integer> values, Guards guards);
  // From `fewest` to `most` of the literals hold.
  void require_count(const Literals& literals, const Integer& fewest, const Integer& most);

  Number& total(Sum sum);
  // Of listed numbers with the weight 1. A larger total may be given as `most`.
  Number& total_up_to(Addends addends, const Integer& most);
  // Nothing if it would have to be binary.
  Number* listed_total(Sum sum);
  // The modulus is positive.
  Number& residue(Sum sum, const Integer& modulus);

 private:
  // No addend is constant, and the bounds are within the range.
  struct Claim {
    std::vector<Addend> addends;
    Bounds range, wanted;

    bool has_lower() const { return wanted.low > range.low; }
    bool has_upper() const { return wanted.high < range.high; }
    // Sums that are further from the bounds need not be told apart.
    Bounds window() const;
  };

  static Claim claim_of(Sum sum, const Bound& low, const Bound& high);
  std::optional<Literal> plain_test(const Claim& claim);
  void post(const Claim& claim, Guards guards);
  bool post_count(const Claim& claim, Literal guard);
  void require_at_most(Addends addends, int sign, const Integer& most, Literal guard);
  void require_other_than(Addends addends, const Integer& value, Literals& clause);
  void require_matching(const Addend& a, const Addend& b, const Integer& value, Literal guard);

  // sum_trees.cpp. Each moves the sums that are outside the window to its edge.
  std::optional<std::vector<Addend>> few_addends(std::vector<Addend> addends, const Bounds& window);
  Addend tree(Addends addends, const Bounds& window);
  Number& add(const Addend& a, const Addend& b, const Bounds& window);
  Literal binary_test(const Claim& claim);
  Bits binary_total(Addends addends);

  Numbers& numbers_;
  Circuit& circuit_;
  Arithmetic math_;
  std::map<std::tuple<Number*, Number*, Integer, Integer, Integer, Integer>, Number*> added_;
};

// An addend's values, ascending, each with the literal that says it is at least that.
struct Rungs {
  Rungs(Numbers& numbers, Number& number, const Integer& weight);

  std::vector<Integer> amounts;
  Literals reached;  // One more, which is kFalse.
};

}  // namespace pzl::sat

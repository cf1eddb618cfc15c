// A constraint as gates on machine words, for evaluating a little at a time.
#pragma once

#include "engine/count/slots/rules/rules.hpp"

namespace pzl::layered {

struct Gate {
  // How it takes in its operands: all at once, or each as it comes into a running value.
  enum class Fold : std::uint8_t { None, Sum, Product, Min, Max, Distinct };

  Op op = Op::Constant;
  Fold fold = Fold::None;
  // If not 0, only the value's remainder by this is ever read, and only that is kept.
  std::int64_t modulus = 0;
  std::vector<std::uint32_t> operands;
  // With Fold::None, the operation's. With Fold::Sum, the weights; with Fold::Distinct, the least
  // value of any operand.
  std::vector<std::int64_t> data;
  std::int64_t initial = 0;        // Of a running value.
  std::int64_t low = 0, high = 0;  // Bounds on its value; not set if it has a modulus.

  // An input has no operands. It has a value per option of its slot, or just one if it has no slot.
  SlotId slot;
  std::vector<std::int64_t> values;

  // The running value after one more operand. A Distinct one is a set, or kClash.
  static constexpr std::int64_t kClash = -1;
  std::int64_t folded(std::int64_t running, std::size_t operand, std::int64_t value) const;
};

// Operands come before their users. The constraint holds if the last gate is in [low, high].
struct Circuit {
  std::vector<Gate> gates;
  std::int64_t low = 0, high = 0;
};

// Gives up if a value that matters does not fit a word.
Circuit circuit_of(const Constraint& constraint, Options& options);

}  // namespace pzl::layered

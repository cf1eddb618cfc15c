// What the operators and the built-in functions do to values.
#pragma once

#include "dsl/values/operands.hpp"

namespace pzl::lang {

// Exact arithmetic on constants and on expressions with unknowns.
// Adds numbers up one by one, into a single flat sum.
class Total {
 public:
  explicit Total(Session& session) : operands_(session) {}

  void add(const Value& number, bool subtract = false);
  Value finish();

 private:
  Operands operands_;
  Integer whole_;  // The constant integers, which need no nodes.
  std::vector<Term> terms_;
  std::vector<bool> subtracted_;
};

// Multiplies numbers one by one, into a single flat product.
class Multiplier {
 public:
  explicit Multiplier(Session& session) : operands_(session) {}

  void multiply(const Value& number);
  // Gives the product so far.
  Value finish();

 private:
  Operands operands_;
  Integer whole_ = 1;
  std::vector<NodeId> tops_, bottoms_;
};

Value negative(Session& session, const Value& number);
Value magnitude(Session& session, const Value& number);
// `a / b`
Value quotient(Session& session, const Value& a, const Value& b);
// `a // b` for Op::Divide, `a % b` for Op::Modulo.
Value floor_division(Session& session, Op op, const Value& a, const Value& b);
Value raised(Session& session, const Value& base, const Value& exponent);
// For Op::Min or Op::Max, over a list that is not empty.
Value extreme(Session& session, Op op, const List& numbers);
Value from_digits(Session& session, const List& digits, const Value& base);

// Everything that only compares, and so takes fractions, strings and lists alike.

// `a == b`, or `a != b` if `denied`. Where an operand is undefined, both are false.
Value equality(Session& session, const Value& a, const Value& b, bool denied);
// `a < b` if `strict`, or else `a <= b`. Lists are in dictionary order.
Value ordering(Session& session, const Value& a, const Value& b, bool strict);
// `item in list`, or `item not in list` if `denied`.
Value membership(Session& session, const Value& item, const Value& list, bool denied);
Value divisibility(Session& session, const Value& divisor, const Value& number);

Value all_distinct(Session& session, const List& list);
Value count_equal(Session& session, const List& list, const Value& item);
Value first_index(Session& session, const List& list, const Value& item);

// Whether two values are equal, where both are defined. `operands` hears of where that is.
NodeId same_node(Operands& operands, const Value& a, const Value& b);

// Values that unknowns pick: `a[x]` and `a if c else b`. Only the chosen part need be defined.

// The option at `index`, where `defined` holds, which it must not if the index is out of range.
Value select(Session& session, NodeId index, NodeId defined, const ListPtr& options);

// `chosen if condition else otherwise`
Value select_if(Session& session, NodeId condition, const Value& chosen, const Value& otherwise);

// Selects among the results of an operation on each option. Where the operation is undefined, so is
// that result; where it always is, that is an error.
Value for_each_option(Session& session, const Selection& selection,
                      const std::function<Value(const Value&)>& operation);

// The value on the selected cell, or the selected list as a list of selected entries.
Value settle(Session& session, const Selection& selection);

// `subject[index]`. The index may be a list of indices. With `from_end`, a negative constant counts
// from the end.
Value subscript(Session& session, const Value& subject, const Value& index, bool from_end);

}  // namespace pzl::lang

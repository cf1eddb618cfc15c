#include "base/mapped.hpp"
#include "dsl/fault.hpp"
#include "dsl/limits.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/nodes.hpp"
#include "dsl/values/operations.hpp"

namespace pzl::lang {
namespace {

constexpr std::string_view kZeroDivisor = "this divides by zero";

void need_nonzero(Operands& operands, NodeId divisor) {
  Session& session = operands.session();
  operands.need(not_node(session, equal_node(session, divisor, session.zero)), kZeroDivisor);
}

Integer constant_power(Session& session, const Integer& base, const Integer& exponent) {
  if (abs(base) <= 1) return exponent == 0 ? 1 : floor_mod(exponent, 2) == 0 ? abs(base) : base;
  // Each decimal digit takes less than four bits.
  if (exponent * (base.bits() - 1) > 4 * limits::kDigits) {
    refuse_over("this integer", limits::kDigits, "digit");
  }
  const Integer result = power(base, exponent.small());
  session.budget.work_on(result, result);
  return within_digit_limit(result);
}

// By Horner's rule, for a base that Op::Digits does not take.
NodeId digits_in_any_base(Session& session, const std::vector<NodeId>& digits, NodeId base) {
  NodeId number = session.zero;
  for (const NodeId digit : digits) {
    LinearSum sum(session);
    sum.add(product_node(session, {number, base}));
    sum.add(digit);
    number = sum.finish();
  }
  return number;
}

}  // namespace

void Total::add(const Value& number, bool subtract) {
  if (const Integer* whole = number.as<Integer>()) {
    operands_.session().budget.work_on(whole_ + *whole, 1);
    whole_ = subtract ? whole_ - *whole : whole_ + *whole;
    return;
  }
  terms_.push_back(operands_.number(number));
  subtracted_.push_back(subtract);
}

Value Total::finish() {
  if (terms_.empty()) return within_digit_limit(whole_);
  Session& session = operands_.session();
  const NodeId bottom = share_bottom(session, terms_);
  LinearSum sum(session);
  for (std::size_t i = 0; i < terms_.size(); ++i) sum.add(terms_[i].top, subtracted_[i] ? -1 : 1);
  sum.add(bottom, whole_);
  return operands_.number_result(sum.finish(), bottom);
}

void Multiplier::multiply(const Value& number) {
  if (const Integer* whole = number.as<Integer>()) {
    operands_.session().budget.work_on(whole_, *whole);
    whole_ = within_digit_limit(whole_ * *whole);
    return;
  }
  const Term term = operands_.number(number);
  tops_.push_back(term.top);
  if (term.bottom != operands_.session().one) bottoms_.push_back(term.bottom);
}

Value Multiplier::finish() {
  if (tops_.empty()) return whole_;
  Session& session = operands_.session();
  return operands_.number_result(scaled(session, product_node(session, tops_), whole_),
                                 product_node(session, bottoms_));
}

Value negative(Session& session, const Value& number) {
  Total total(session);
  total.add(number, true);
  return total.finish();
}

Value magnitude(Session& session, const Value& number) {
  if (const Integer* whole = number.as<Integer>()) {
    session.budget.work_on(*whole, 1);
    return abs(*whole);
  }
  Operands operands(session);
  const Term term = operands.number(number);
  return operands.number_result(session.make(Op::Abs, {term.top}), term.bottom);
}

Value quotient(Session& session, const Value& a, const Value& b) {
  if (a.is<Integer>() && b.is<Integer>() && b.get<Integer>() != 0) {
    return exact_quotient(session, a.get<Integer>(), b.get<Integer>());
  }
  Operands operands(session);
  const Term dividend = operands.number(a), divisor = operands.number(b);
  need_nonzero(operands, divisor.top);
  operands.note_division();
  NodeId top = product_node(session, {dividend.top, divisor.bottom});
  // The divisor's sign moves to the top, so that the bottom is positive.
  if (session.model.graph.low(divisor.top) < 0) {
    top = session.make(
        Op::If, {less_node(session, divisor.top, session.zero), scaled(session, top, -1), top});
  }
  const NodeId size = session.make(Op::Abs, {divisor.top});
  if (size == session.zero) return operands.number_result(top);
  return operands.number_result(top, product_node(session, {dividend.bottom, size}));
}

Value floor_division(Session& session, Op op, const Value& a, const Value& b) {
  if (a.is<Integer>() && b.is<Integer>() && b.get<Integer>() != 0) {
    session.budget.work_on(a.get<Integer>(), b.get<Integer>());
    return (op == Op::Divide ? floor_div : floor_mod)(a.get<Integer>(), b.get<Integer>());
  }
  Operands operands(session);
  const NodeId dividend = operands.whole(a), divisor = operands.whole(b);
  need_nonzero(operands, divisor);
  return operands.number_result(session.make(op, {dividend, divisor}));
}

Value raised(Session& session, const Value& base, const Value& exponent) {
  if (base.is<Integer>() && exponent.is<Integer>() && exponent.get<Integer>() >= 0) {
    return constant_power(session, base.get<Integer>(), exponent.get<Integer>());
  }
  Operands operands(session);
  const Term term = operands.number(base);
  const NodeId times = operands.whole(exponent);
  operands.need(session.make(Op::AtMost, {session.zero, times}),
                "a negative power is undefined: write `1 / a ** n`");
  const auto lift = [&](NodeId node) {
    return node == session.one || times == session.one ? node
                                                       : session.make(Op::Power, {node, times});
  };
  return operands.number_result(lift(term.top), lift(term.bottom));
}

Value extreme(Session& session, Op op, const List& numbers) {
  Operands operands(session);
  std::optional<Integer> best;  // Of the constant integers, only this one matters.
  std::vector<Term> terms;
  for (const Value& number : numbers) {
    if (const Integer* whole = number.as<Integer>()) {
      if (!best || (op == Op::Min ? *whole < *best : *whole > *best)) best = *whole;
    } else {
      terms.push_back(operands.number(number));
    }
  }
  if (best && terms.empty()) return *best;
  if (best) terms.push_back(operands.number(*best));
  const NodeId bottom = share_bottom(session, terms);
  return operands.number_result(session.make(op, mapped(terms, &Term::top)), bottom);
}

Value from_digits(Session& session, const List& digits, const Value& base) {
  Operands operands(session);
  std::vector<NodeId> nodes = operands.wholes(digits);
  const NodeId radix = operands.whole(base);
  const Integer lowest = session.model.graph.low(radix);
  if (nodes.empty() || !session.model.graph.is_constant(radix) || lowest < 2) {
    return operands.number_result(digits_in_any_base(session, nodes, radix));
  }
  // The bounds are as long as the number, and multiplying long numbers is what costs.
  const std::uint64_t blocks =
      std::min<std::uint64_t>(nodes.size() * lowest.bits() / 1024, 1 << 20);
  session.budget.work(4 * nodes.size() + blocks * blocks);
  return operands.number_result(session.make(Op::Digits, std::move(nodes), {lowest}));
}

}  // namespace pzl::lang

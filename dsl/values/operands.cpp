#include "dsl/values/operands.hpp"

#include "base/mapped.hpp"
#include "dsl/fault.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"
#include "dsl/values/nodes.hpp"

namespace pzl::lang {

Term term_of(Session& session, const Value& value) {
  const Value scalar = as_scalar(session, value);
  if (const Term* term = scalar.as<Term>()) return *term;
  Term term{session.zero, session.one, session.yes, session.no};
  if (const Claim* claim = scalar.as<Claim>()) {
    term.top = claim->holds;
  } else if (const Text* text = scalar.as<Text>()) {
    term.top = session.constant(text->id.index, Sort::Text);
    term.is_text = session.yes;
  } else if (const RatioPtr* ratio = scalar.as<RatioPtr>()) {
    term.top = session.constant((*ratio)->top);
    term.bottom = session.constant((*ratio)->bottom);
  } else {
    term.top = session.constant(constant_integer(session, scalar, "an operand"));
  }
  return term;
}

Term Operands::any(const Value& value) {
  const Term term = term_of(session_, value);
  constant_ &= value.is_plain();
  whole_ &= is_always_whole(session_, term);
  need(term.defined, {});
  return term;
}

Term Operands::number(const Value& value) { return any(as_number(session_, value)); }

NodeId Operands::whole(const Value& value) {
  const Term term = number(value);
  if (term.bottom == session_.one) return term.top;
  need(session_.make(Op::Divides, {term.bottom, term.top}),
       "a whole number is needed here, but one operand is " + brief(session_, value));
  return session_.make(Op::Divide, {term.top, term.bottom});
}

std::vector<NodeId> Operands::wholes(const List& list) {
  return mapped(list, [&](const Value& entry) { return whole(entry); });
}

NodeId Operands::truth(const Value& value) {
  constant_ &= value.is<bool>();
  return truth_node(session_, value);
}

void Operands::need(NodeId condition, std::string_view fault) {
  if (condition == session_.yes) return;
  conditions_.push_back(condition);
  if (fault_.empty()) fault_ = fault;
}

NodeId Operands::defined() const { return all_node(session_, conditions_); }

void Operands::fail_if_undefined() const {
  if (!conditions_.empty()) fail_undefined(fault_);
}

Value Operands::truth_result(NodeId holds) const {
  if (!constant_) {
    return Claim{conditions_.empty() ? holds : all_node(session_, {defined(), holds})};
  }
  fail_if_undefined();
  return holds == session_.yes;
}

Value Operands::number_result(NodeId top, NodeId bottom) const {
  if (!constant_) {
    reduce_fraction(session_, top, bottom);
    return Term{top, bottom, defined(), session_.no, false, whole_};
  }
  fail_if_undefined();
  return exact_quotient(session_, session_.model.graph.low(top), session_.model.graph.low(bottom));
}

Value exact_quotient(Session& session, const Integer& top, const Integer& bottom) {
  if (bottom == 1) return top;
  constexpr std::uint64_t kStepsPerBitOfGcd = 2;
  session.budget.work(kStepsPerBitOfGcd * std::max(top.bits(), bottom.bits()));
  const Integer common = gcd(top, bottom) * bottom.sign();
  Ratio ratio{floor_div(top, common), floor_div(bottom, common)};
  if (ratio.bottom == 1) return ratio.top;
  return std::make_shared<const Ratio>(std::move(ratio));
}

}  // namespace pzl::lang

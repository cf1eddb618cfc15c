#pragma once

#include "dsl/values/session.hpp"

namespace pzl::lang {

// Any single value as a term. A constant's nodes are constants.
Term term_of(Session& session, const Value& value);

inline bool is_always_whole(const Session& session, const Term& term) {
  return term.bottom == session.one || term.divides_exactly;
}

// Lowers the operands of one operation to nodes and lifts its result back, so that the rule for
// undefined values is written once: among constants it is an error; with unknowns it makes the
// result undefined or, if that is a truth value, false.
class Operands {
 public:
  explicit Operands(Session& session) : session_(session) {}

  Session& session() const { return session_; }

  Term any(const Value& value);
  Term number(const Value& value);
  NodeId whole(const Value& value);
  std::vector<NodeId> wholes(const List& list);
  NodeId truth(const Value& value);

  // The operation is defined only where `condition` holds; `fault` says why not.
  void need(NodeId condition, std::string_view fault);
  NodeId defined() const;
  // The result may be a fraction even if the operands are whole.
  void note_division() { whole_ = false; }

  Value truth_result(NodeId holds) const;
  Value number_result(NodeId top) const { return number_result(top, session_.one); }
  Value number_result(NodeId top, NodeId bottom) const;

 private:
  void fail_if_undefined() const;

  Session& session_;
  std::vector<NodeId> conditions_;
  std::string fault_;
  bool constant_ = true, whole_ = true;
};

// top / bottom as an Integer or a Ratio. The bottom is not zero.
Value exact_quotient(Session& session, const Integer& top, const Integer& bottom);

}  // namespace pzl::lang

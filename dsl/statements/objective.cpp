#include "dsl/fault.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/nodes.hpp"
#include "dsl/values/operands.hpp"

namespace pzl::lang {

void declare_objective(Evaluator& evaluator, const Syntax& statement) {
  Session& session = evaluator.session;
  if (session.model.objective) {
    fail_repeated(statement.span, session.model.objective->span, "a puzzle has only one objective",
                  "weigh several aims in one sum, as in `minimise 100 * a + b`");
  }
  const Span span = statement[0].span;
  const std::uint64_t switches = evaluator.switches_read;
  const Value value = as_number(session, evaluator.evaluate(statement[0]));
  const Term term = term_of(session, value);

  NodeId has_value = term.defined;
  if (!is_always_whole(session, term)) {
    session.warn(span, "this may be a fraction, and then there is no solution where it is one",
                 "`//` rounds down; to compare fractions, multiply them until they are whole");
    has_value = all_node(session, {has_value, session.make(Op::Divides, {term.bottom, term.top})});
  } else if (value.is_plain() && evaluator.switches_read == switches) {
    session.warn(span, "this is constant, so every solution is a best one");
  }
  if (has_value != session.yes) {
    session.add_rule({Rule::Kind::Require, has_value, span,
                      session.intern("the objective has a whole value"),
                      evaluator.scopes.context()});
  }

  const NodeId whole =
      term.bottom == session.one ? term.top : session.make(Op::Divide, {term.top, term.bottom});
  const bool maximises =
      statement.first == token("maximise") || statement.first == token("maximize");
  session.model.objective = {scaled(session, whole, maximises ? -1 : 1), maximises, span};
}

}  // namespace pzl::lang

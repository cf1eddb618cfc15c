#include "base/wording.hpp"
#include "dsl/statements/statements.hpp"

namespace pzl::lang {
namespace {

// The statements that declare names which are not written in them.
constexpr auto kHiddenDeclarers = std::to_array<std::string_view>({"board", "use"});

void withhold(Scopes& scopes, const Syntax& name) {
  if (!scopes.find_in_innermost(name.symbol())) scopes.declare({name.symbol(), name.span});
}

// For a statement that did not run, and those inside it.
void note_doubts(Session& session, const Syntax& statement) {
  switch (statement.first) {
    case token("lattice"):
      session.lattice_failed = true;
      [[fallthrough]];
    case token("values"):
    case token("tiles"):
    case token("links"):
    case token("regions"):
    case token("wrap"):
    case token("piece"):
    case token("pieces"):
      session.puzzle_uncertain = true;
      return;
    case token("board"):
    case token("use"):
      session.puzzle_uncertain = session.names_uncertain = true;
      return;
    default:
      for (const Syntax& block : statement.children()) {
        if (block.form != Form::Block) continue;
        for (const Syntax& inner : block.children()) note_doubts(session, inner);
      }
  }
}

// All that is known of a statement with a syntax error is the words in it.
void contain_syntax_error(Evaluator& evaluator, const Syntax& statement) {
  Session& session = evaluator.session;
  const char first = statement.first;
  const bool declares_nothing =
      has_word("require expect show draw minimise maximise minimize maximize", kSpellings[first]);
  if (declares_nothing || statement.count == 0) return;
  if (first == token("let") || first == token("def") || first == token("param")) {
    if (statement.count > 1) withhold(evaluator.scopes, statement[1]);
    session.names_uncertain |= first == token("param");
    return;
  }
  session.puzzle_uncertain |= first != token("var");
  if (!did_you_mean(evaluator.name_of(statement[0]), kHiddenDeclarers).empty()) {
    session.names_uncertain = true;
  }
  if (first == token("for") || first == token("if")) return;
  for (const Syntax& word : statement.children()) {
    if (!evaluator.scopes.find(word.symbol())) withhold(evaluator.scopes, word);
  }
}

}  // namespace

void contain_failure(Evaluator& evaluator, const Syntax& statement) {
  note_doubts(evaluator.session, statement);
  if (statement.form == Form::Broken) return contain_syntax_error(evaluator, statement);
  if (statement.form == Form::Let || statement.form == Form::Def || statement.form == Form::Param) {
    withhold(evaluator.scopes, statement[0]);
  }
  for (const Syntax& child : statement.children()) {
    if (child.form == Form::Unknown) withhold(evaluator.scopes, child[0]);
  }
}

}  // namespace pzl::lang

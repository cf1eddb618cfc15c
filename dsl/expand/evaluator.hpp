// Gives the value of an expression.
#pragma once

#include <unordered_map>

#include "dsl/expand/scopes.hpp"

namespace pzl::lang {

class Evaluator {
 public:
  explicit Evaluator(Session& shared) : session(shared), scopes(shared, symbols) {}

  Session& session;
  Symbols symbols;
  Scopes scopes;
  std::vector<const Syntax*> files;  // The trees read so far, to tell where a name is declared.
  // Goes up whenever a switch is read: a name that -D can change, or a `let` of true or false.
  std::uint64_t switches_read = 0;

  // Afterwards, `session.here` is the expression, so a fault in using its value lies there.
  Value evaluate(const Syntax& expression);

  // The same for a `show` or `draw` line, in which filters may read unknowns.
  Value evaluate_shown(const Syntax& expression);

  // Calls `visit` for each round of a Clauses node, with its names bound. Gives whether some round
  // was dropped by a filter that reads a switch. With `kept`, filters may read unknowns, and during
  // each visit it holds whether they keep that round.
  bool for_each_round(const Syntax& clauses, const std::function<void()>& visit,
                      NodeId* kept = nullptr);

  // Fails at the first name in a Def that will mean nothing when it is called.
  void check_names(const Syntax& def);

  // For the Name after `by`, which must be a `def` of one cell. The trail gains the cell's mark.
  void check_cell_function(const Syntax& name);
  Value call_on_cell(const Syntax& name, Place cell, Span mark);

  // The subject of `expect` or `draw`. It is Headed unless the file declares that word as a name.
  const Syntax& reading_of(const Syntax& statement, std::string_view word,
                           std::string_view purpose);

  // If the Name holds a list, explanations will call it so wherever unknowns look it up.
  void name_list(const Syntax& name);

  std::string_view name_of(const Syntax& name) const { return symbols.name(name.symbol()); }

 private:
  Value evaluate_compound(const Syntax& node);
  Value constant_literal(const Syntax& node);
  Value f_string(const Syntax& node);
  Value list(const Syntax& node);
  Value comprehension(const Syntax& node);
  Value postfix(const Syntax& node);
  Value conditional(const Syntax& node);

  // In names.cpp.
  const Binding& resolve(Symbol name, Span span);
  Value read_name(Symbol name, Span span);
  Value call(const Syntax& node);
  Value call_def(const Syntax& name, std::vector<Arguments::Argument> arguments, Span call);
  void check_expression(const Syntax& node, const Syntax& def);
  [[noreturn]] void fail_unknown(Symbol name, Span span) const;

  // In filter_cure.cpp.
  std::string filter_cure(const Syntax& clauses, const Syntax& filter) const;

  // In lookups.cpp.
  void spell_lookup(const Value& list, std::span<const Value> indices, const Value& entry);

  // In operators.cpp.
  Value powers(const Syntax& node);
  Value products(const Syntax& node);
  Value sums(const Syntax& node);
  Value list_sums(const Syntax& node, Value first);
  Value range(const Syntax& node);
  Value comparisons(const Syntax& node);
  Value connectives(const Syntax& node);

  bool showing_ = false;
  std::unordered_map<const Syntax*, Value> literals_;
  // By the list's address, which the value keeps from being used again.
  std::unordered_map<const void*, std::pair<Symbol, Value>> list_names_;
};

}  // namespace pzl::lang

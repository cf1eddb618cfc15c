#include <fmt/core.h>

#include <algorithm>

#include "base/mapped.hpp"
#include "dsl/fault.hpp"
#include "dsl/limits.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"
#include "dsl/values/nodes.hpp"
#include "dsl/values/operations.hpp"

namespace pzl::lang {
namespace {

constexpr std::uint64_t kEarlyGivensBytes = 36, kClueBytes = 96;

bool holds_a_rule(const Syntax& node) {
  return node.form == Form::Require ||
         std::ranges::any_of(node.children(), [](const Syntax& child) {
           return child.form >= Form::Block && holds_a_rule(child);
         });
}

// One truth value for a list of rules that unknowns choose.
Value all_of_chosen(Session& session, const Value& value) {
  if (!value.is_listlike()) return as_truth(session, value);
  if (const SelectionPtr* selection = value.as<SelectionPtr>()) {
    return for_each_option(session, **selection,
                           [&](const Value& option) { return all_of_chosen(session, option); });
  }
  const auto truth = [&](const Value& entry) {
    return truth_node(session, all_of_chosen(session, entry));
  };
  return Claim{all_node(session, mapped(*entries_of(session, value), truth))};
}

NodeId given_node(Session& session, const Given& given) {
  if (given.value == kOpen) {
    if (!session.first_piece_query.file.valid()) session.first_piece_query = given.span;
    const NodeId owner = session.leaf(Op::Owner, {given.cell.index}, Sort::Text,
                                      session.foresight.highest_piece_name.index);
    return equal_node(session, owner, session.constant(given.piece.index, Sort::Text));
  }
  const Domain& domain = session.model.domain(SlotId(given.cell));
  const NodeId unknown = session.unknown(SlotId(given.cell));
  return equal_node(session, unknown, session.constant(domain.values[given.value], domain.sort));
}

}  // namespace

Rules::Tally& Rules::tally_of(const Syntax& statement) {
  Tally*& tally = tally_index_[&statement];
  if (!tally) tally = &tallies_.emplace_back(Tally{&statement});
  return *tally;
}

void Rules::declare_require(const Syntax& statement) {
  TextId label(0);
  if (statement.count == 2) {
    label = constant_text(session_, evaluator_.evaluate(statement[0]), "a rule's label").id;
  }
  require_expression(statement.last(), label, tally_of(statement));
}

// A list that is written out is taken apart first, so that each rule has its own place and
// bindings.
void Rules::require_expression(const Syntax& expression, TextId label, Tally& tally) {
  if (expression.form == Form::List) {
    for (const Syntax& entry : expression.children()) require_expression(entry, label, tally);
  } else if (expression.form == Form::Comprehension) {
    const bool switched = evaluator_.for_each_round(
        expression[1], [&] { require_expression(expression[0], label, tally); });
    if (switched) tally.applies = tally.can_fail = true;
  } else {
    const std::uint64_t switches = evaluator_.switches_read;
    const Value value = evaluator_.evaluate(expression);
    // A constant rule that reads a param checks that param, or is switched off by it.
    const bool switched = value.is_plain() && evaluator_.switches_read != switches;
    if (switched) tally.applies = tally.can_fail = true;
    require_value(value, expression.span, label, tally);
  }
}

void Rules::require_value(const Value& value, Span span, TextId label, Tally& tally) {
  if (!value.is<ListPtr>()) {
    const NodeId holds = truth_node(session_, all_of_chosen(session_, value));
    tally.applies = true;
    tally.can_fail |= holds != session_.yes;
    session_.add_rule({Rule::Kind::Require, holds, span, label, evaluator_.scopes.context()});
    return;
  }
  const ListPtr list = entries_of(session_, value);
  if (model_.rules.size() + list->size() > limits::kRules) {
    refuse_over("the puzzle", limits::kRules, "rule");
  }
  const Scopes::State outside = evaluator_.scopes.state();
  for (std::size_t i = 0; i < list->size(); ++i) {
    evaluator_.scopes.add_link(Context::Kind::Loop, span, fmt::format("entry = {}", i));
    require_value((*list)[i], span, label, tally);
    evaluator_.scopes.restore(outside);
  }
}

void Rules::declare_givens(const Syntax& statement) {
  const ListPtr cells = given_cells(session_, evaluator_.evaluate(statement[0]));
  if (statement.count == 2) return add_clues(*cells, statement[1]);
  if (session_.board) survey_marks(evaluator_, *cells, nullptr, false);
  if (session_.board && model_.has_values()) return add_givens(*cells, evaluator_.scopes.context());
  session_.budget.hold(kEarlyGivensBytes);
  early_givens_.push_back({cells, statement[0].span, evaluator_.scopes.context(), !session_.board});
}

void Rules::add_givens(const List& cells, ContextId context) {
  for (const Given& given : read_givens(session_, cells)) {
    session_.add_rule(
        {Rule::Kind::Given, given_node(session_, given), given.span, TextId(0), context});
    session_.budget.hold(sizeof(Place));
    given_places_.push_back(place_at(model_.cells[given.cell].at, given.mark));
  }
}

void Rules::add_clues(const List& cells, const Syntax& function) {
  const TextId name = session_.intern(evaluator_.name_of(function));
  evaluator_.check_cell_function(function);
  survey_marks(evaluator_, cells, &function, false);
  for (const ReadClue& clue : read_clues(evaluator_, cells, function)) {
    std::string mark = literal(session_, session_.marks[clue.place.mark].value);
    session_.budget.hold(kClueBytes + mark.size());
    given_places_.push_back(clue.place);
    if (!clue.holds.valid()) continue;
    model_.clues.push_back(
        {RuleId(model_.rules.size()), clue.place.at(), name, clue.value, std::move(mark)});
    session_.add_rule(
        {Rule::Kind::Clue, clue.holds, clue.span, TextId(0), evaluator_.scopes.context()});
  }
}

void Rules::note_branching(const Syntax& statement, bool excused) {
  Tally& tally = tally_of(statement);
  tally.applies |= excused;
  tally.can_fail = true;
}

void Rules::finish() {
  if (session_.puzzle_uncertain) return;
  for (const EarlyGivens& givens : early_givens_) {
    session_.here = givens.span;
    if (givens.precedes_board) survey_marks(evaluator_, *givens.cells, nullptr, false);
    add_givens(*givens.cells, givens.context);
  }
}

void Rules::warn_of_idle_rules(const Sources& sources) {
  for (const Tally& tally : tallies_) {
    const Syntax& statement = *tally.statement;
    if (sources.is_bundled(statement.span.file) && statement.span.file != 0) continue;
    if (tally.applies && !tally.can_fail) {
      session_.warn(statement.last().span, "this rule is always true, so it changes nothing");
    } else if (!tally.applies && statement.form == Form::Require) {
      session_.warn(statement.last().span, "this rule applies to nothing: its list is empty");
    } else if (!tally.applies && holds_a_rule(statement)) {
      session_.warn(statement[0].span,
                    statement.form == Form::For
                        ? "the rules of this loop apply to nothing: it has no rounds"
                        : "the rules of this block apply to nothing: its condition never holds");
    }
  }
}

}  // namespace pzl::lang

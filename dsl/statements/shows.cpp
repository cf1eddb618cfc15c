#include <fmt/core.h>

#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/nodes.hpp"
#include "dsl/values/operands.hpp"
#include "engine/model/names.hpp"

namespace pzl::lang {
namespace {

Shown shown_of(Session& session, const Value& value);

void add_item(Session& session, Shown& list, const Value& item, NodeId is_listed) {
  if (is_listed == session.no) return;
  list.items.push_back(shown_of(session, item));
  if (is_listed != session.yes) list.items.back().is_listed = is_listed;
}

Shown shown_scalar(Session& session, const Value& value) {
  const Term term = term_of(session, value);
  Shown shown{term.top, value.is_truth() ? Sort::Truth : Sort::Number};
  if (term.bottom != session.one) shown.denominator = term.bottom;
  if (term.defined != session.yes) shown.is_defined = term.defined;
  if (term.is_text == session.yes) {
    shown.sort = Sort::Text;
  } else if (term.is_text != session.no) {
    add_item(session, shown, Term{term.top, session.one, term.defined, session.yes}, term.is_text);
  }
  return shown;
}

// Where unknowns choose among lists, or between a number and a string, the result is a value with
// items: the one that is listed stands in its place.
Shown shown_of(Session& session, const Value& value) {
  session.budget.work(4);
  session.budget.hold(2 * sizeof(Shown));
  Shown shown;
  if (const SiftedPtr* sifted = value.as<SiftedPtr>()) {
    for (std::size_t i = 0; i < (*sifted)->listed.size(); ++i)
      add_item(session, shown, (*(*sifted)->entries)[i], (*sifted)->listed[i]);
  } else if (value.is<ListPtr>()) {
    const ListPtr list = as_list(session, value);
    session.budget.foresee(2 * sizeof(Shown) * list->size());
    for (const Value& entry : *list) add_item(session, shown, entry, session.yes);
  } else if (value.is_listlike()) {
    const Selection& selection = *value.get<SelectionPtr>();
    shown = {.value = session.zero, .is_defined = session.no};
    for (std::size_t i = 0; i < selection.options->size(); ++i) {
      const Value option = (*selection.options)[i];
      const NodeId is_chosen = equal_node(session, selection.index, session.constant(i));
      if (!option.is<Missing>())
        add_item(session, shown, option, all_node(session, {selection.defined, is_chosen}));
    }
  } else {
    shown = shown_scalar(session, value);
  }
  return shown;
}

SlotId helper_in(const Shown& shown, const std::vector<SlotId>& helpers) {
  for (const NodeId node : {shown.value, shown.denominator, shown.is_defined, shown.is_listed}) {
    if (node.valid() && helpers[node].valid()) return helpers[node];
  }
  for (const Shown& item : shown.items) {
    if (const SlotId helper = helper_in(item, helpers); helper.valid()) return helper;
  }
  return {};
}

}  // namespace

std::vector<SlotId> helpers_read(const Model& model) {
  const Graph& graph = model.graph;
  std::vector<SlotId> helpers(graph.size());
  for (NodeId node(0); node < graph.size(); ++node.index) {
    if (is_leaf(graph.op(node)) && model.is_helper(leaf_slot(model, node)))
      helpers[node] = leaf_slot(model, node);
    for (const NodeId operand : graph.operands(node)) {
      if (!helpers[node].valid()) helpers[node] = helpers[operand];
    }
  }
  return helpers;
}

void fail_reading_helper(const Model& model, Span span, std::string_view statement, SlotId helper) {
  fail_at(span,
          fmt::format("`{}` cannot read helpers, and this reads {}", statement,
                      model.is_unknown(helper) ? in_backticks(slot_name(model, helper))
                                               : "the helper pieces"),
          "a helper may be filled in more than one way: to see it, take `helper` off its line");
}

void Shows::declare(const Syntax& statement) {
  std::string label;
  if (statement.count == 2) {
    label = session_.text(constant_text(session_, evaluator_.evaluate(statement[0]), "a label").id);
  }
  Shown shown = shown_of(session_, evaluator_.evaluate_shown(statement.last()));
  session_.budget.hold(96 + label.size());
  session_.model.shows.emplace_back(std::move(label), std::move(shown));
  spans_.push_back(statement.last().span);
}

void Shows::finish() const {
  const Model& model = session_.model;
  if (model.shows.empty() || !model.has_helpers()) return;
  const std::vector<SlotId> helpers = helpers_read(model);
  for (std::size_t i = 0; i < spans_.size(); ++i) {
    const SlotId helper = helper_in(model.shows[i].second, helpers);
    if (helper.valid()) fail_reading_helper(model, spans_[i], "show", helper);
  }
}

}  // namespace pzl::lang

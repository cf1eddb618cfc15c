#include <fmt/core.h>

#include <algorithm>

#include "base/mapped.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/nodes.hpp"
#include "dsl/values/operands.hpp"
#include "dsl/values/operations.hpp"

namespace pzl::lang {
namespace {

// Selections among selections are settled at this depth, so that a long chain of them stays flat.
constexpr std::size_t kDeepestSelection = 8;

NodeId pick(Session& session, NodeId index, std::vector<NodeId> nodes) {
  if (std::ranges::count(nodes, nodes[0]) == std::ssize(nodes)) return nodes[0];
  if (nodes.size() == 2 && session.model.graph.sort(index) == Sort::Truth) {
    if (nodes[0] == session.no && nodes[1] == session.yes) return index;
    return session.make(Op::If, {index, nodes[1], nodes[0]});
  }
  nodes.insert(nodes.begin(), index);
  return session.make(Op::Element, std::move(nodes));
}

Claim select_truth(Session& session, NodeId index, NodeId defined, const List& options) {
  std::vector<NodeId> truths = mapped(options, [&](const Value& option) {
    return option.is<Missing>() ? session.no : truth_node(session, option);
  });
  return {all_node(session, {defined, pick(session, index, std::move(truths))})};
}

Term select_term(Session& session, NodeId index, NodeId defined, const List& options) {
  // An undefined option copies a defined one, so that it changes neither sort nor bounds.
  Term filler{session.zero, session.one, session.no, session.no};
  const std::vector<Term> terms = mapped(options, [&](const Value& option) {
    return option.is<Missing>() ? Term() : filler = term_of(session, option);
  });
  filler.defined = session.no;
  if (terms.empty()) return filler;
  const auto field = [&](NodeId Term::*member) {
    const auto node = [&](const Term& term) { return (term.top.valid() ? term : filler).*member; };
    return pick(session, index, mapped(terms, node));
  };
  std::size_t present = 0, truths = 0;
  for (const Value& option : options) {
    present += option.is<Missing>() ? 0 : 1;
    truths += stands_for_truth(session, option) ? 1 : 0;
  }
  const auto is_whole = [&](const Term& term) {
    return !term.top.valid() || is_always_whole(session, term);
  };
  return {field(&Term::top),
          field(&Term::bottom),
          all_node(session, {defined, field(&Term::defined)}),
          field(&Term::is_text),
          present > 0 && truths == present,
          std::ranges::all_of(terms, is_whole)};
}

ListPtr select_entries(Session& session, const Selection& selection) {
  std::vector<ListPtr> lists;
  std::optional<std::size_t> length;
  for (const Value& option : *selection.options) {
    lists.push_back(option.is<Missing>() ? nullptr : as_list(session, option));
    if (!lists.back()) continue;
    if (length.value_or(lists.back()->size()) != lists.back()->size()) {
      fail("the length of this list must be constant, but it depends on unknowns");
    }
    length = lists.back()->size();
  }
  return list_of(session.budget, length.value_or(0), [&](std::size_t i) {
    const auto entry = [&](std::size_t at) { return lists[at] ? (*lists[at])[i] : Value(); };
    const ListPtr column = list_of(session.budget, lists.size(), entry);
    return select(session, selection.index, selection.defined, column);
  });
}

Value entry_at(Session& session, const ListPtr& list, const Value& index, bool from_end,
               std::string_view noun) {
  const Value position = as_number(session, index);
  if (!position.is_plain()) {
    Operands operands(session);
    const NodeId node = operands.whole(position);
    operands.need(between_node(session, node, 0, Integer(list->size()) - 1), {});
    return select(session, node, operands.defined(), list);
  }
  const Integer typed = constant_integer(session, position, "an index");
  const Integer at = from_end && typed < 0 ? typed + list->size() : typed;
  if (at >= 0 && at < list->size()) return (*list)[at.small()];
  fail_undefined(fmt::format("index {} is out of range: there {} {}", with_commas(typed),
                             list->size() == 1 ? "is" : "are", counted(list->size(), noun)),
                 typed < 0 && !from_end ? "only a literal, such as `a[-1]`, counts from the end"
                                        : "indices count from 0, and a range includes its end");
}

}  // namespace

Value select(Session& session, NodeId index, NodeId defined, const ListPtr& options) {
  std::size_t present = 0, lists = 0, cells = 0, truths = 0, selections = 0;
  session.budget.work(4 * options->size());
  for (const Value& option : *options) {
    present += option.is<Missing>() ? 0 : 1;
    lists += option.is_listlike() ? 1 : 0;
    cells += option.is_celllike() ? 1 : 0;
    truths += option.is_truth() ? 1 : 0;
    selections += option.is<SelectionPtr>() ? 1 : 0;
  }
  if (lists > 0 && lists < present)
    fail("unknowns cannot choose between a list and a single value");
  if (present > 0 && truths == present) return select_truth(session, index, defined, *options);
  if (present == 0 || (lists == 0 && cells < present)) {
    return select_term(session, index, defined, *options);
  }
  const auto selection =
      std::make_shared<const Selection>(Selection{index, defined, options, lists > 0});
  if (selections > 0 && options->depth() > kDeepestSelection) return settle(session, *selection);
  return selection;
}

Value select_if(Session& session, NodeId condition, const Value& chosen, const Value& otherwise) {
  return select(session, condition, session.yes, list_of(session.budget, {otherwise, chosen}));
}

Value for_each_option(Session& session, const Selection& selection,
                      const std::function<Value(const Value&)>& operation) {
  constexpr std::uint64_t kStepsPerThrow = 200;
  ListBuilder results(session.budget, selection.options->size());
  std::exception_ptr undefined;
  bool some_defined = false;
  for (const Value& option : *selection.options) {
    try {
      results.add(option.is<Missing>() ? option : operation(option));
      some_defined |= !option.is<Missing>();
    } catch (const Fault& fault) {
      if (fault.kind != Fault::Kind::Undefined) throw;
      session.budget.work(kStepsPerThrow);
      undefined = std::current_exception();
      results.add(Value());
    }
  }
  if (!some_defined && undefined) std::rethrow_exception(undefined);
  return select(session, selection.index, selection.defined, results.finish());
}

Value settle(Session& session, const Selection& selection) {
  if (!selection.settled.is<Missing>()) return selection.settled;
  if (selection.of_lists) return selection.settled = select_entries(session, selection);
  return selection.settled =
             select_term(session, selection.index, selection.defined, *selection.options);
}

Value subscript(Session& session, const Value& subject, const Value& index, bool from_end) {
  if (subject.is<SelectionPtr>() && subject.is_listlike()) {
    return for_each_option(session, *subject.get<SelectionPtr>(), [&](const Value& option) {
      return subscript(session, option, index, from_end);
    });
  }
  const Text* text = subject.as<Text>();
  if (!text && !subject.is<ListPtr>()) {
    fail_kind(session, "a list or a constant string before `[`", subject,
              subject.is<Place>() ? "for the cell at a position, write `cell(x, y)`" : "");
  }
  const ListPtr list = text ? letters_of(session, text->id) : as_list(session, subject);
  const std::string_view noun = text ? "character" : "entry";
  if (!index.is_listlike()) return entry_at(session, list, index, from_end, noun);

  const ListPtr indices = as_list(session, index);
  ListBuilder entries(session.budget, indices->size());
  for (const Value& one : *indices) entries.add(entry_at(session, list, one, from_end, noun));
  const ListPtr picked = entries.finish();
  if (!text || !picked->is_plain()) return picked;
  const auto spelling = [&](const Value& letter) { return session.text(letter.get<Text>().id); };
  return Text{session.intern(joined(*picked, spelling, ""))};
}

}  // namespace pzl::lang

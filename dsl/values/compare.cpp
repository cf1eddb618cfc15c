#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"
#include "dsl/values/nodes.hpp"
#include "dsl/values/operations.hpp"

namespace pzl::lang {
namespace {

NodeId same_terms(Session& session, const Term& a, const Term& b) {
  const NodeId same_sort = equal_node(session, a.is_text, b.is_text);
  if (same_sort == session.no) return session.no;
  std::array terms{a, b};
  share_bottom(session, terms);
  const NodeId same = equal_node(session, terms[0].top, terms[1].top);
  return same_sort == session.yes ? same : all_node(session, {same_sort, same});
}

// Two lists that are to be compared entry by entry.
std::pair<ListPtr, ListPtr> side_by_side(Operands& operands, const Value& a, const Value& b) {
  Session& session = operands.session();
  for (const Value* side : {&a, &b}) {
    if (const SelectionPtr* selection = side->as<SelectionPtr>()) {
      operands.need(operands.truth(Claim{(*selection)->defined}), {});
    }
  }
  const ListPtr left = entries_of(session, a), right = entries_of(session, b);
  if (left->size() != right->size()) {
    fail(fmt::format("cannot compare a list of {} with a list of {}",
                     counted(left->size(), "entry"), with_commas(right->size())),
         "lists compare entry by entry, so their lengths must be equal");
  }
  return {left, right};
}

NodeId same_lists(Operands& operands, const Value& a, const Value& b) {
  Session& session = operands.session();
  if (!a.is_listlike() || !b.is_listlike()) {
    fail(fmt::format("cannot compare {} with {}", kind_of(session, a), kind_of(session, b)),
         "to compare each entry, write `[a == b for a in list]`; to look for one, `b in list`");
  }
  const auto [left, right] = side_by_side(operands, a, b);
  std::vector<NodeId> same;
  same.reserve(left->size());
  for (std::size_t i = 0; i < left->size(); ++i) {
    same.push_back(same_node(operands, (*left)[i], (*right)[i]));
  }
  return all_node(session, same);
}

// Two numbers over one denominator.
struct Sides {
  NodeId left, right;
};

// Pairs the numbers of a with those of b, in order.
void add_sides(Operands& operands, const Value& a, const Value& b, std::vector<Sides>& sides) {
  if (a.is_listlike() && b.is_listlike()) {
    const auto [left, right] = side_by_side(operands, a, b);
    operands.session().budget.foresee(2 * sizeof(Sides) * (sides.size() + left->size()));
    for (std::size_t i = 0; i < left->size(); ++i)
      add_sides(operands, (*left)[i], (*right)[i], sides);
    return;
  }
  std::array terms{operands.number(a), operands.number(b)};
  share_bottom(operands.session(), terms);
  sides.push_back({terms[0].top, terms[1].top});
}

NodeId ordered_node(Session& session, Sides sides, bool strict) {
  if (!strict) return session.make(Op::AtMost, {sides.left, sides.right});
  const NodeId less = less_node(session, sides.left, sides.right);
  Model& model = session.model;
  if (model.graph.op(less) == Op::AtMost && model.spellings.size() < Spelling::kMost) {
    model.spellings.emplace(less, Spelling{"{} < {}", {sides.left, sides.right}});
  }
  return less;
}

struct ListOrder {
  NodeId at_most, less;
};

// By halves. A chain from the last pair to the first would make a layered count remember every pair
// until it had met the last.
ListOrder dictionary_order(Session& session, std::span<const Sides> sides) {
  if (sides.empty()) return {session.yes, session.no};
  if (sides.size() == 1) {
    return {ordered_node(session, sides[0], false), ordered_node(session, sides[0], true)};
  }
  const ListOrder front = dictionary_order(session, sides.first(sides.size() / 2));
  const ListOrder back = dictionary_order(session, sides.subspan(sides.size() / 2));
  const auto with_tie = [&](NodeId tie_break) {
    return all_node(session, {front.at_most, any_node(session, {front.less, tie_break})});
  };
  return {with_tie(back.at_most), with_tie(back.less)};
}

// Nodes that are equal just where the values are. Nothing if that would take lists apart or
// multiply unknown denominators together.
std::optional<std::vector<NodeId>> comparable_nodes(Operands& operands, const List& list,
                                                    const Value* first = nullptr) {
  Session& session = operands.session();
  std::vector<Term> terms;
  const auto add = [&](const Value& value) {
    if (value.is_listlike()) return false;
    terms.push_back(operands.any(value));
    return session.model.graph.is_constant(terms.back().bottom);
  };
  if (first && !add(*first)) return std::nullopt;
  for (const Value& entry : list) {
    if (!add(entry)) return std::nullopt;
  }
  share_bottom(session, terms);
  const bool one_sort =
      std::ranges::all_of(terms, [&](const Term& t) { return t.is_text == terms[0].is_text; });
  if (one_sort) return mapped(terms, &Term::top);
  // Among mixed sorts, numbers become even and strings odd.
  return mapped(terms, [&](const Term& term) {
    LinearSum tagged(session);
    tagged.add(term.top, 2);
    tagged.add(term.is_text);
    return tagged.finish();
  });
}

std::vector<NodeId> matches_of(Operands& operands, const List& list, const Value& item) {
  // Even in an empty list, the item must be defined.
  if (!item.is_listlike() && !item.is_plain()) operands.any(item);
  return mapped(list, [&](const Value& entry) { return same_node(operands, entry, item); });
}

const std::vector<Key>& sorted_keys(Session& session, const List& list) {
  std::optional<std::vector<Key>>& keys = list.memo().keys;
  if (keys) return *keys;
  session.budget.work(12 * list.size());
  list.hold(24 * list.size());
  std::vector<Key> found;
  for (const Value& entry : list) {
    if (std::optional<Key> key = key_of(entry)) found.push_back(*std::move(key));
  }
  sort_unique(found);
  return keys.emplace(std::move(found));
}

// Whether a term is always whole, and always or never a string.
bool fits_a_table(const Session& session, const Term& term) {
  return term.bottom == session.one && session.model.graph.is_constant(term.is_text);
}

NodeId in_range(Operands& operands, const Value& item, const List& range) {
  Session& session = operands.session();
  const Integer low = range[0].get<Integer>(), high = low + (range.size() - 1);
  if (const Integer* number = item.as<Integer>()) {
    return low <= *number && *number <= high ? session.yes : session.no;
  }
  Term term = operands.any(item);
  std::vector<NodeId> conditions{not_node(session, term.is_text)};
  if (term.bottom != session.one) {
    conditions.push_back(session.make(Op::Divides, {term.bottom, term.top}));
    term.top = session.make(Op::Divide, {term.top, term.bottom});
  }
  conditions.push_back(between_node(session, term.top, low, high));
  return all_node(session, conditions);
}

std::optional<NodeId> in_constants(Operands& operands, const Value& item, const List& list) {
  Session& session = operands.session();
  const std::vector<Key>& keys = sorted_keys(session, list);
  if (const std::optional<Key> key = key_of(item)) {
    return std::ranges::binary_search(keys, *key) ? session.yes : session.no;
  }
  const Term term = operands.any(item);
  if (!fits_a_table(session, term)) return std::nullopt;
  const Key low{term.is_text == session.yes, session.model.graph.low(term.top)};
  const Key high{low.is_text, session.model.graph.high(term.top)};
  std::vector<Integer> rows;
  for (auto key = std::ranges::lower_bound(keys, low); key != keys.end() && *key <= high; ++key) {
    rows.push_back(key->number);
  }
  if (high.number - low.number + 1 == rows.size()) return session.yes;
  return session.make(Op::Table, {term.top}, std::move(rows));
}

std::optional<NodeId> in_table(Operands& operands, const List& tuple, const List& table) {
  Session& session = operands.session();
  std::vector<NodeId> columns;
  std::vector<bool> is_text;
  for (const Value& entry : tuple) {
    const Term term = operands.any(entry);
    if (!fits_a_table(session, term)) return std::nullopt;
    columns.push_back(term.top);
    is_text.push_back(term.is_text == session.yes);
  }
  session.budget.work(table.size() * (12 + tuple.size()));
  session.budget.foresee(table.size() * (40 + 48 * tuple.size()));
  std::vector<std::vector<Integer>> rows;
  for (const Value& entry : table) {
    const ListPtr* row = entry.as<ListPtr>();
    if (!row || (*row)->size() != tuple.size()) return std::nullopt;
    std::vector<Integer> numbers;
    for (std::size_t i = 0; i < tuple.size(); ++i) {
      const std::optional<Key> key = key_of((**row)[i]);
      if (key && key->is_text == is_text[i]) numbers.push_back(key->number);
    }
    if (numbers.size() == tuple.size()) rows.push_back(std::move(numbers));
  }
  sort_unique(rows);
  std::vector<Integer> data;
  for (const std::vector<Integer>& row : rows) data.insert(data.end(), row.begin(), row.end());
  return session.make(Op::Table, std::move(columns), std::move(data));
}

NodeId in_list(Operands& operands, const Value& item, const List& list) {
  std::optional<NodeId> special;
  if (!item.is_listlike() && list.is_plain() && list.depth() == 1) {
    special = list.is_range() ? in_range(operands, item, list) : in_constants(operands, item, list);
  } else if (const ListPtr* tuple = item.as<ListPtr>(); tuple && !item.is_plain() &&
                                                        item.depth() == 1 && list.is_plain() &&
                                                        list.depth() == 2) {
    special = in_table(operands, **tuple, list);
  }
  return special ? *special : any_node(operands.session(), matches_of(operands, list, item));
}

}  // namespace

NodeId same_node(Operands& operands, const Value& a, const Value& b) {
  Session& session = operands.session();
  session.budget.work(2);
  if (a.is_listlike() || b.is_listlike()) return same_lists(operands, a, b);
  if (const std::optional<Key> left = key_of(a), right = key_of(b); left && right) {
    session.budget.work_on(left->number, 1);
    return *left == *right ? session.yes : session.no;
  }
  const Term first = operands.any(a);
  return same_terms(session, first, operands.any(b));
}

Value equality(Session& session, const Value& a, const Value& b, bool denied) {
  Operands operands(session);
  const NodeId same = same_node(operands, a, b);
  return operands.truth_result(denied ? not_node(session, same) : same);
}

Value ordering(Session& session, const Value& a, const Value& b, bool strict) {
  if (a.is<Integer>() && b.is<Integer>()) {
    return strict ? a.get<Integer>() < b.get<Integer>() : a.get<Integer>() <= b.get<Integer>();
  }
  Operands operands(session);
  std::vector<Sides> sides;
  add_sides(operands, a, b, sides);
  if (sides.size() == 1) return operands.truth_result(ordered_node(session, sides[0], strict));
  const ListOrder order = dictionary_order(session, sides);
  return operands.truth_result(strict ? order.less : order.at_most);
}

Value membership(Session& session, const Value& item, const Value& list, bool denied) {
  if (list.is<SelectionPtr>() && list.is_listlike()) {
    return for_each_option(session, *list.get<SelectionPtr>(), [&](const Value& option) {
      return membership(session, item, option, denied);
    });
  }
  const ListPtr entries = as_list(session, list);
  if (item.is_celllike() && entries->has_a_cell()) {
    fail("`a in cells` could be about positions or about values",
         "for positions write `inside(a, cells)`; for values, `any(a == c for c in cells)`");
  }
  if (item.is<Link>() && entries->has_a_link()) {
    fail("`l in links` could be about positions or about values",
         "for positions, test `l.ends`; for values, write `any(l == k for k in links)`");
  }
  Operands operands(session);
  const NodeId found = in_list(operands, item, *entries);
  return operands.truth_result(denied ? not_node(session, found) : found);
}

Value divisibility(Session& session, const Value& divisor, const Value& number) {
  if (divisor.is<Integer>() && number.is<Integer>() && divisor.get<Integer>() != 0) {
    session.budget.work_on(divisor.get<Integer>(), number.get<Integer>());
    return floor_mod(number.get<Integer>(), divisor.get<Integer>()) == 0;
  }
  Operands operands(session);
  return operands.truth_result(
      session.make(Op::Divides, {operands.whole(divisor), operands.whole(number)}));
}

Value all_distinct(Session& session, const List& list) {
  if (list.is_range()) return true;
  Operands operands(session);
  if (std::optional<std::vector<NodeId>> nodes = comparable_nodes(operands, list)) {
    session.budget.work(4 * nodes->size());
    return operands.truth_result(session.make(Op::Distinct, *std::move(nodes)));
  }
  std::vector<NodeId> differ;
  for (std::size_t i = 0; i < list.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const NodeId same = same_node(operands, list[j], list[i]);
      if (same != session.no) differ.push_back(not_node(session, same));
    }
  }
  return operands.truth_result(all_node(session, differ));
}

Value count_equal(Session& session, const List& list, const Value& item) {
  Operands operands(session);
  LinearSum count(session);
  for (const NodeId match : matches_of(operands, list, item)) {
    if (match == session.yes) count.add_constant(1);
    if (match != session.yes && match != session.no) count.add(match);
  }
  return operands.number_result(count.finish());
}

Value first_index(Session& session, const List& list, const Value& item) {
  Operands operands(session);
  if (list.is_plain() && item.is_plain()) {
    for (std::size_t i = 0; i < list.size(); ++i) {
      if (same_node(operands, list[i], item) == session.yes) return Integer(i);
    }
    fail_undefined(brief(session, item) + " is not in this list, so it has no index");
  }
  std::vector<NodeId> nodes =
      comparable_nodes(operands, list, &item).value_or(std::vector<NodeId>());
  if (nodes.empty()) {
    nodes = matches_of(operands, list, item);
    nodes.insert(nodes.begin(), session.yes);
  }
  const NodeId index = session.make(Op::Index, std::move(nodes));
  operands.need(less_node(session, index, session.constant(list.size())), "the list is empty");
  return operands.number_result(index);
}

}  // namespace pzl::lang

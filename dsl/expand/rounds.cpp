// The rounds of `for a in X for b in Y if c`, shared by loops and comprehensions.
#include <fmt/core.h>

#include "base/wording.hpp"
#include "dsl/expand/evaluator.hpp"
#include "dsl/fault.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"
#include "dsl/values/nodes.hpp"

namespace pzl::lang {
namespace {

// A `for` clause that is under way.
struct Cursor {
  std::size_t clause;
  ListPtr list;
  SiftedPtr sifted;  // If the list is its entries.
  NodeId kept;       // Whether the clauses before this one keep the round.
  std::size_t next = 0;
  Scopes::State outside, inside;  // Before and after its names were declared.
};

Cursor start_clause(Evaluator& evaluator, const Syntax& each, std::size_t clause, NodeId kept) {
  const std::uint64_t switches = evaluator.switches_read;
  const Value list = evaluator.evaluate(each.last());
  const SiftedPtr sifted = list.is<SiftedPtr>() ? list.get<SiftedPtr>() : nullptr;
  Cursor cursor{clause, sifted ? sifted->entries : as_list(evaluator.session, list), sifted, kept};
  // A loop over 1..n is a loop all the same, whatever n is.
  evaluator.switches_read = switches;
  cursor.outside = evaluator.scopes.open();
  for (const Syntax& name : each.children().first(each.count - 1)) {
    evaluator.scopes.declare({name.symbol(), name.span});
  }
  cursor.inside = evaluator.scopes.state();
  return cursor;
}

void bind_next(Evaluator& evaluator, const Syntax& each, Cursor& cursor) {
  Session& session = evaluator.session;
  const std::size_t names = each.count - 1, first = cursor.outside.bindings;
  Value entry = (*cursor.list)[cursor.next++];
  session.here = each.span;
  session.budget.work(1 + names);
  if (names == 1) {
    evaluator.scopes.assign(first, std::move(entry));
  } else {
    const ListPtr parts = entry.is_listlike() ? as_list(session, entry) : nullptr;
    if (!parts || parts->size() != names) {
      fail(fmt::format(
               "cannot unpack {} into {} names",
               parts ? "a list of " + counted(parts->size(), "entry") : kind_of(session, entry),
               names),
           entry.is<Place>() ? "use one name, and `c.x` and `c.y`"
           : entry.is<Integer>()
               ? "each name has a `for` of its own, as in `for i in 1..3 for j in 1..3`"
               : "the entry is " + brief(session, entry));
    }
    for (std::size_t i = 0; i < names; ++i) evaluator.scopes.assign(first + i, (*parts)[i]);
  }
  evaluator.scopes.add_loop(each.span, first);
}

}  // namespace

// An explicit stack, since the clauses may be as many as the file has room for.
bool Evaluator::for_each_round(const Syntax& clauses, const std::function<void()>& visit,
                               NodeId* kept) {
  std::vector<Cursor> cursors;
  NodeId keeps = session.yes;
  bool switched = false;
  for (std::size_t at = 0;;) {
    for (; at < clauses.count && clauses[at].form != Form::Each; ++at) {
      const std::uint64_t switches = switches_read;
      const Value filter = as_truth(session, evaluate(clauses[at]));
      if (filter.is<Claim>() && kept) {
        keeps = all_node(session, {keeps, filter.get<Claim>().holds});
        continue;
      }
      if (filter.is<Claim>()) {
        fail("a filter must be constant, but this depends on unknowns",
             filter_cure(clauses, clauses[at]));
      }
      if (!constant_truth(session, filter, "a filter")) {
        switched |= switches_read != switches;
        break;
      }
    }
    if (at == clauses.count) {
      if (kept) *kept = keeps;
      visit();
    } else if (clauses[at].form == Form::Each) {
      cursors.push_back(start_clause(*this, clauses[at], at, keeps));
    }
    for (; cursors.back().next == cursors.back().list->size(); cursors.pop_back()) {
      scopes.restore(cursors.back().outside);
      if (cursors.size() == 1) return switched;
    }
    Cursor& cursor = cursors.back();
    keeps = cursor.kept;
    if (cursor.sifted) keeps = all_node(session, {keeps, cursor.sifted->listed[cursor.next]});
    scopes.restore(cursor.inside);
    bind_next(*this, clauses[cursor.clause], cursor);
    at = cursor.clause + 1;
  }
}

}  // namespace pzl::lang

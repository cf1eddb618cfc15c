// Reads `CELLS by f`.
#include <fmt/core.h>

#include <unordered_set>

#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"
#include "dsl/values/nodes.hpp"
#include "dsl/values/operations.hpp"
#include "engine/model/names.hpp"

namespace pzl::lang {
namespace {

// False only if no branch of the node can have this value.
bool may_be(Session& session, NodeId root, const Integer& wanted) {
  const Model& model = session.model;
  const Graph& graph = model.graph;
  std::unordered_set<std::uint32_t> seen;
  for (std::vector pending{root}; !pending.empty();) {
    const NodeId node = pending.back();
    pending.pop_back();
    session.budget.work(4);
    if (wanted < graph.low(node) || wanted > graph.high(node) || !seen.insert(node).second)
      continue;
    const Op op = graph.op(node);
    if (op == Op::If || op == Op::Element) {
      const std::span<const NodeId> branches = graph.operands(node).subspan(1);
      pending.insert(pending.end(), branches.begin(), branches.end());
    } else if (op != Op::Unknown || model.domain(leaf_slot(model, node)).find(wanted) != kOpen) {
      return true;
    }
  }
  return false;
}

// What a term gives, for a mark that it cannot.
std::string range_help(const Session& session, const Term& term, const Key& mark) {
  const Graph& graph = session.model.graph;
  if (term.is_text == session.yes && !mark.is_text) return "it gives a string; ";
  if (term.is_text != session.no || term.bottom != session.one) return "";
  const Integer &low = graph.low(term.top), &high = graph.high(term.top);
  if (low == high) return fmt::format("it gives only {} there; ", abridged(low.str()));
  return fmt::format("it gives a number in {}..{} there; ", abridged(low.str()),
                     abridged(high.str()));
}

}  // namespace

std::vector<ReadClue> read_clues(Evaluator& evaluator, const List& cells, const Syntax& function) {
  Session& session = evaluator.session;
  const Span whole = session.here;
  std::vector<ReadClue> clues;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Place place = given_place(session, cells, i);
    const Key mark = read_mark(session, place);
    if (mark == Key{true, 0}) continue;
    const Span typed = session.marks[place.mark].span;
    ReadClue& clue = clues.emplace_back(ReadClue{place, typed.file.valid() ? typed : whole});
    if (mark.is_text && session.text(TextId(mark.number.small())) == "?") continue;

    const Value result = evaluator.call_on_cell(function, place, clue.span);
    const Term term = term_of(session, result);
    clue.holds = truth_node(session, equality(session, result, value_of(mark), false));
    if (term.bottom == session.one && session.model.graph.is_constant(term.is_text))
      clue.value = term.top;
    if (clue.holds == session.no ||
        (clue.value.valid() && !may_be(session, term.top, mark.number))) {
      fail_at(clue.span,
              fmt::format("{} can never give {} at {}", in_backticks(evaluator.name_of(function)),
                          brief(session, value_of(mark)), point_name(session.model, place.at())),
              range_help(session, term, mark) + "a blank is `.`, and `?` asks nothing");
    }
  }
  return clues;
}

}  // namespace pzl::lang

// Keeps the names of lists that unknowns look up, so that explanations can say `d[a][b]`.
#include <algorithm>

#include "base/wording.hpp"
#include "dsl/expand/evaluator.hpp"
#include "dsl/values/describe.hpp"
#include "dsl/values/operands.hpp"

namespace pzl::lang {
namespace {

const void* address_of(const Value& list) {
  if (const SelectionPtr* selection = list.as<SelectionPtr>()) return selection->get();
  return list.is<ListPtr>() ? list.get<ListPtr>().get() : nullptr;
}

// The one node that has a value with unknowns in it; none for a fraction.
NodeId whole_node(Session& session, const Value& value) {
  if (const Claim* claim = value.as<Claim>()) return claim->holds;
  const Term term = term_of(session, value);
  return term.bottom == session.one ? term.top : NodeId();
}

}  // namespace

void Evaluator::name_list(const Syntax& name) {
  const Value& list = scopes.find(name.symbol())->value;
  if (list.is_listlike()) list_names_.try_emplace(address_of(list), name.symbol(), list);
}

void Evaluator::spell_lookup(const Value& list, std::span<const Value> indices,
                             const Value& entry) {
  if (!entry.is<Term>() && !entry.is<Claim>()) return;
  Model& model = session.model;
  const auto named = list_names_.find(address_of(list));
  if (named == list_names_.end() || model.spellings.size() >= Spelling::kMost) return;
  NodeId node = whole_node(session, entry);
  // A truth value comes after the conditions that keep its indices in range.
  if (entry.is<Claim>() && model.graph.op(node) == Op::And)
    node = model.graph.operands(node).back();
  if (!node.valid() || (model.graph.op(node) != Op::Element && model.graph.op(node) != Op::If))
    return;

  Spelling spelling{abridged(symbols.name(named->second.first))};
  for (const Value& index : indices) {
    if (index.is_listlike()) return;
    spelling.pattern += '[' + (index.is_plain() ? brief(session, index) : "{}") + ']';
    if (index.is_plain()) continue;
    spelling.parts.push_back(whole_node(session, index));
    if (!spelling.parts.back().valid()) return;
  }
  // Otherwise the node is just an entry of the list, and has a spelling of its own.
  const NodeId chooser = model.graph.operands(node)[0];
  const SelectionPtr* selection = list.as<SelectionPtr>();
  if (std::ranges::count(spelling.parts, chooser) > 0 ||
      (selection && (*selection)->index == chooser)) {
    model.spellings.emplace(node, std::move(spelling));
  }
}

}  // namespace pzl::lang

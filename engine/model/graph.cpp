#include "engine/model/graph.hpp"

#include <algorithm>
#include <cassert>
#include <queue>

#include "base/hash.hpp"
#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "base/refusal.hpp"
#include "engine/model/bounds.hpp"

namespace pzl {
namespace {

// An operation on its way into the graph.
struct Draft {
  Op op;
  std::vector<NodeId> operands;
  std::vector<Integer> data;
};

// Sorts the terms, merges equal ones, and takes in constants and `x + c` terms.
void tidy_sum(const Graph& graph, Draft& sum) {
  Integer offset = sum.data.back();
  std::vector<std::pair<NodeId, Integer>> terms;
  terms.reserve(sum.operands.size());
  for (std::size_t at = 0; at < sum.operands.size(); ++at) {
    const NodeId term = sum.operands[at];
    if (graph.is_constant(term)) {
      offset += sum.data[at] * graph.low(term);
    } else if (graph.op(term) == Op::Sum && graph.operands(term).size() == 1) {
      offset += sum.data[at] * graph.data(term)[1];
      terms.emplace_back(graph.operands(term)[0], sum.data[at] * graph.data(term)[0]);
    } else {
      terms.emplace_back(term, sum.data[at]);
    }
  }
  std::sort(terms.begin(), terms.end(), [](auto& a, auto& b) { return a.first < b.first; });
  sum.operands.clear();
  sum.data.clear();
  for (std::size_t at = 0; at < terms.size(); ++at) {
    if (at + 1 < terms.size() && terms[at + 1].first == terms[at].first) {
      terms[at + 1].second += terms[at].second;
    } else if (terms[at].second != 0) {
      sum.operands.push_back(terms[at].first);
      sum.data.push_back(terms[at].second);
    }
  }
  sum.data.push_back(offset);
}

bool picks_extreme(Op op) {
  return op == Op::Min || op == Op::Max || op == Op::And || op == Op::Or;
}

// Puts the operands in a standard order where it does not matter, and drops idle ones.
void tidy(const Graph& graph, Draft& draft) {
  const Op op = draft.op;
  std::vector<NodeId>& x = draft.operands;
  if (op == Op::Sum) tidy_sum(graph, draft);
  if (op == Op::Equal && (graph.is_constant(x[0]) || (!graph.is_constant(x[1]) && x[1] < x[0]))) {
    std::swap(x[0], x[1]);
  }
  if (op == Op::Product || op == Op::And || op == Op::Or) {
    const int idle = op == Op::Or ? 0 : 1;
    std::erase_if(x, [&](NodeId id) { return graph.is_constant(id) && graph.low(id) == idle; });
  }
  if (op == Op::Product) std::sort(x.begin(), x.end());
  if (picks_extreme(op)) sort_unique(x);
}

// The operand that the whole operation always equals, if there is one.
NodeId sole_operand(const Graph& graph, const Draft& draft) {
  const Op op = draft.op;
  const std::vector<NodeId>& x = draft.operands;
  if (op == Op::Not && graph.op(x[0]) == Op::Not) return graph.operands(x[0])[0];
  if (op == Op::If && graph.is_constant(x[0])) return graph.low(x[0]) != 0 ? x[1] : x[2];
  if (op == Op::If && x[1] == x[2]) return x[1];
  if (op == Op::Element && graph.is_constant(x[0])) {
    const Integer& index = graph.low(x[0]);
    if (index >= 0 && index < x.size() - 1) return x[1 + index.small()];
  }
  if (x.size() != 1 || (!gives_truth(op) && graph.sort(x[0]) != Sort::Number)) return {};
  const bool changes_nothing = picks_extreme(op) || op == Op::Digits || op == Op::Product ||
                               (op == Op::Abs && graph.low(x[0]) >= 0) ||
                               (op == Op::Sum && draft.data[0] == 1 && draft.data[1] == 0);
  return changes_nothing ? x[0] : NodeId();
}

Sort sort_of(const Graph& graph, const Draft& draft) {
  if (gives_truth(draft.op)) return Sort::Truth;
  if ((draft.op != Op::If && draft.op != Op::Element) || draft.operands.size() < 2) {
    return Sort::Number;
  }
  const Sort last = graph.sort(draft.operands.back());
  const bool uniform = std::all_of(draft.operands.begin() + 1, draft.operands.end(),
                                   [&](NodeId id) { return graph.sort(id) == last; });
  return uniform ? last : Sort::Number;
}

// A model may have thousands of Op::Reach, so unless an edge is settled these bounds do not follow
// the edges.
Bounds bounds_for(const Graph& graph, const Draft& draft) {
  const std::span<const NodeId> x = draft.operands;
  const std::size_t edges = draft.data.size() / 2;
  const auto is_settled = [&](NodeId edge) { return graph.is_constant(edge); };
  if (draft.op != Op::Reach || edges == 0 || std::ranges::any_of(x.first(edges), is_settled)) {
    const auto ranges = mapped(x, [&](NodeId id) { return Bounds{graph.low(id), graph.high(id)}; });
    return bounds_of(draft.op, ranges, draft.data);
  }
  const std::span<const NodeId> counted = x.subspan(edges + 1);
  if (counted.empty()) return {1, *std::ranges::max_element(draft.data) + 1};
  const auto is_start = [&](NodeId cell) { return graph.low(cell) == graph.low(x[edges]); };
  return {std::ranges::count_if(counted, is_start), counted.size()};
}

// One pass over the whole graph, for a cone that is a good part of it.
std::vector<NodeId> wide_cone(const Graph& graph, std::span<const NodeId> roots) {
  std::vector<bool> reached(graph.size());
  for (const NodeId root : roots) reached[root] = true;
  for (std::size_t id = graph.size(); id-- > 0;) {
    if (!reached[id]) continue;
    for (const NodeId operand : graph.operands(NodeId(id))) reached[operand] = true;
  }
  return indices_where<NodeId>(graph.size(), [&](NodeId id) -> bool { return reached[id]; });
}

}  // namespace

NodeId Graph::constant(const Integer& value, Sort sort) {
  return intern(Op::Constant, sort, {}, {&value, 1}, value, value);
}

NodeId Graph::leaf(Op op, const std::vector<Integer>& data, Sort sort, const Integer& low,
                   const Integer& high) {
  assert(is_leaf(op));
  return intern(op, sort, {}, data, low, high);
}

NodeId Graph::make(Op op, std::vector<NodeId> operands, std::vector<Integer> data) {
  Draft draft{op, std::move(operands), std::move(data)};
  tidy(*this, draft);
  const std::vector<NodeId>& x = draft.operands;
  if (const NodeId same = sole_operand(*this, draft); same.valid()) return same;
  if ((op == Op::Equal || op == Op::AtMost) && x[0] == x[1]) return truth(true);
  if (op == Op::Distinct && has_repeat(x)) return truth(false);

  const Bounds range = bounds_for(*this, draft);
  if (range.low == range.high) return constant(range.low, sort_of(*this, draft));
  return intern(op, sort_of(*this, draft), x, draft.data, range.low, range.high);
}

std::vector<NodeId> Graph::cone(std::span<const NodeId> roots) const {
  // Taking the highest id first brings the copies of a node together, so no set is needed.
  std::priority_queue<NodeId> pending(roots.begin(), roots.end());
  std::vector<NodeId> found;
  while (!pending.empty()) {
    if (pending.size() > 64 + size() / 64) return wide_cone(*this, roots);
    const NodeId id = pending.top();
    pending.pop();
    if (!found.empty() && found.back() == id) continue;
    found.push_back(id);
    for (const NodeId operand : operands(id)) pending.push(operand);
  }
  std::reverse(found.begin(), found.end());
  return found;
}

NodeId Graph::intern(Op op, Sort sort, std::span<const NodeId> x, std::span<const Integer> d,
                     const Integer& low, const Integer& high) {
  assert(low <= high);
  assert(std::ranges::all_of(x, [&](NodeId id) { return id < nodes_.size(); }));
  std::uint64_t wide = hash_onto(static_cast<std::uint64_t>(op), static_cast<std::uint64_t>(sort));
  // All the Op::Reach of a model have the same edges, so the last few will do.
  const std::size_t skipped = op == Op::Reach && d.size() > 16 ? d.size() / 2 - 8 : 0;
  for (const NodeId id : x.subspan(skipped)) wide = hash_onto(wide, id);
  std::uint64_t data_hash = d.size();
  for (const Integer& datum : d.subspan(2 * skipped))
    data_hash = hash_onto(data_hash, datum.hash());
  const auto hash = static_cast<std::uint32_t>(hash_onto(wide, data_hash));

  if (2 * nodes_.size() >= index_.size()) grow_index();
  const std::size_t mask = index_.size() - 1;
  std::size_t at = hash & mask;
  for (; index_[at].valid(); at = (at + 1) & mask) {
    const NodeId id = index_[at];
    if (nodes_[id].hash == hash && nodes_[id].op == op && nodes_[id].sort == sort &&
        std::ranges::equal(operands(id), x) && std::ranges::equal(data(id), d)) {
      return id;
    }
  }
  if (operands_.size() + x.size() > INT32_MAX || data_.size() + d.size() > INT32_MAX) {
    throw Refusal("the rules have more than 2,000,000,000 operands, the limit");
  }
  const auto size = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
  // The arguments may point into the graph, so they are copied before it grows.
  Node node{op, sort, hash, size(operands_), size(x), 0, size(d), low, high};
  operands_.insert(operands_.end(), x.begin(), x.end());
  node.first_datum = stored(d, data_hash);
  nodes_.push_back(std::move(node));
  return index_[at] = NodeId(nodes_.size() - 1);
}

std::uint32_t Graph::stored(std::span<const Integer> data, std::uint64_t hash) {
  constexpr std::size_t kLong = 32;
  const auto end = static_cast<std::uint32_t>(data_.size());
  if (data.size() >= kLong) {
    const std::uint32_t first = long_data_.try_emplace(hash, end).first->second;
    if (first + data.size() <= end && std::equal(data.begin(), data.end(), data_.begin() + first))
      return first;
  }
  for (const Integer& datum : data) data_.push_back(datum);
  return end;
}

void Graph::grow_index() {
  index_.assign(std::max<std::size_t>(256, 2 * index_.size()), NodeId());
  const std::size_t mask = index_.size() - 1;
  for (std::size_t id = 0; id < nodes_.size(); ++id) {
    std::size_t at = nodes_[id].hash & mask;
    while (index_[at].valid()) at = (at + 1) & mask;
    index_[at] = NodeId(id);
  }
}

}  // namespace pzl

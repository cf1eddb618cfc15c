#include "engine/make/likeness.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/mapped.hpp"
#include "engine/reasons/givens.hpp"

namespace pzl {
namespace {

// A string goes by its text, since marks take up ids.
std::uint64_t value_hash(const Model& model, Sort sort, const Integer& value) {
  if (sort != Sort::Text) return scramble(value.hash());
  return std::hash<std::string>()(model.texts[value.small()]);
}

// The graph sorts many operands by their ids, so their order does not count here.
std::vector<std::uint64_t> node_hashes(const Model& model) {
  const Graph& graph = model.graph;
  std::vector<std::uint64_t> hashes(graph.size());
  for (NodeId node(0); node < graph.size(); ++node.index) {
    const Sort sort = graph.is_constant(node) ? graph.sort(node) : Sort::Number;
    std::uint64_t data = 0, operands = 0;
    for (const Integer& datum : graph.data(node)) data += value_hash(model, sort, datum);
    for (const NodeId operand : graph.operands(node)) operands += hashes[operand];
    hashes[node] = hash_onto(hash_onto(static_cast<std::uint64_t>(graph.op(node)), data), operands);
  }
  return hashes;
}

SlotValue carried_value(const Model& from, SlotId unknown, SlotValue value, const Model& to) {
  const Domain &old = from.domain(unknown), &domain = to.domain(unknown);
  if (old.sort != domain.sort) return kOpen;
  if (old.sort != Sort::Text) return domain.find(old.values[value]);
  const auto text = std::ranges::find(to.texts, from.texts[old.values[value].small()]);
  return domain.find(text - to.texts.begin());
}

}  // namespace

std::uint64_t hash_without_givens(const Model& model) {
  std::uint64_t hash = model.placements.size();
  const auto add = [&](std::uint64_t next) { hash = hash_onto(hash, next); };
  for (const Cell& cell : model.cells) {
    add(PointHash()(cell.at));
    add(2 * cell.colour + cell.optional);
  }
  const std::vector<std::uint64_t> domains = mapped(model.domains, [&](const Domain& domain) {
    std::uint64_t sum = 0;
    for (const Integer& value : domain.values) sum += value_hash(model, domain.sort, value);
    return sum;
  });
  for (const DomainId domain : model.unknowns) add(domains[domain]);
  for (const std::uint32_t copies : model.tiles) add(copies);
  for (const Piece& piece : model.pieces) add(hash_onto(piece.fewest, piece.most));
  const std::vector<std::uint64_t> nodes = node_hashes(model);
  for (const Rule& rule : model.rules) {
    if (!is_given(rule)) add(nodes[rule.holds]);
  }
  return hash;
}

std::optional<Assignment> carried_over(const Model& from, const Assignment& solution,
                                       const Model& to) {
  if (from.unknowns.size() != to.unknowns.size() || from.slot_count() != to.slot_count() ||
      from.placement_cells != to.placement_cells) {
    return std::nullopt;
  }
  Assignment carried = solution;
  for (SlotId unknown(0); unknown < from.unknowns.size(); ++unknown.index) {
    carried[unknown] = carried_value(from, unknown, solution[unknown], to);
    if (carried[unknown] == kOpen) return std::nullopt;
  }
  return carried;
}

}  // namespace pzl

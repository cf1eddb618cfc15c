// Sees links and regions in the graph's nodes, and names them as the language does. The text is
// raw.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/model/model.hpp"

namespace pzl {

// "[A, B, ..., Z]".
std::string cell_list_text(const Model& model, std::span<const CellId> cells);

// Links that an expression reads, all by their values or all by whether they are drawn.
struct LinkSet {
  std::vector<SlotId> slots;  // Ascending and distinct.
  bool by_value = false;

  // The cell whose links these are, all of them; not valid if there is none.
  CellId hub(const Model& model) const;
  // "links", "touching(A)", "among([A, B, C, D])"; empty if they have no such name.
  std::string name(const Model& model) const;
};
// Nothing unless the nodes are two or more links, or each says that one is drawn.
std::optional<LinkSet> link_set(const Model& model, std::span<const NodeId> nodes);
// The same for terms that are simply added up.
std::optional<LinkSet> link_sum(const Model& model, std::span<const NodeId> terms,
                                std::span<const Integer> weights);

// The links of an Op::Linked or Op::Acyclic: their name, or else their list.
std::string network_text(const Model& model, NodeId node);
// If the node is a `loop`, the Op::Linked of its links; or else not valid.
NodeId loop_network(const Model& model, NodeId node);

// An Op::Reach as `area(cell)` or `area(cell, counted)`.
struct RegionShare {
  CellId cell;
  std::vector<CellId> counted;
};
RegionShare region_share(const Model& model, NodeId reach);
// The two cells, if the node says that they lie in one region.
std::optional<PairSlots::Ends> together_cells(const Model& model, NodeId node);

// "border between A and B", for a join.
std::string border_name(const Model& model, SlotId join);

}  // namespace pzl

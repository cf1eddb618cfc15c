// Links and regions: the things that lie between cells.
#pragma once

#include "dsl/values/session.hpp"

namespace pzl::lang {

// Fails if there is no `links` line yet.
LinkFacts& need_links(Session& session);
Term value_of_link(Session& session, Link link);
// Whether it is not 0.
NodeId drawn_node(Session& session, Link link);
// Op::Linked or Op::Acyclic, on links that are distinct and ascend.
NodeId network_node(Session& session, Op op, std::span<const Link> links);

// For a puzzle that has regions. With plain `regions`, the first call adds the joins and their
// rule.
RegionFacts& need_regions(Session& session);
NodeId same_region_node(Session& session, CellId a, CellId b);
// How many of some cells, which are distinct and ascend, lie in the region of one.
NodeId region_share_node(Session& session, CellId cell, std::span<const CellId> counted);

}  // namespace pzl::lang

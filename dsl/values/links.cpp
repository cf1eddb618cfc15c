#include "dsl/values/links.hpp"

#include <algorithm>

#include "base/mapped.hpp"
#include "dsl/fault.hpp"
#include "dsl/limits.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/nodes.hpp"

namespace pzl::lang {
namespace {

using Ends = PairSlots::Ends;

std::vector<Integer> flat_ends(std::span<const Ends> pairs) {
  std::vector<Integer> flat;
  flat.reserve(2 * pairs.size());
  for (const Ends& pair : pairs) {
    for (const CellId end : pair) flat.emplace_back(end.index);
  }
  return flat;
}

std::vector<Ends> neighbouring_pairs(Session& session, const BoardFacts& board) {
  std::vector<Ends> pairs;
  session.budget.work(16 * board.cells->size());
  for (CellId a(0); a < board.cells->size(); ++a.index) {
    for (const CellId b : board.region.neighbours(a)) {
      if (a < b) pairs.push_back({a, b});
    }
  }
  session.budget.hold(24 * pairs.size());
  return pairs;
}

std::vector<NodeId> add_joins(Session& session, const std::vector<Ends>& pairs) {
  Model& model = session.model;
  if (model.unknowns.size() + pairs.size() > limits::kUnknowns)
    refuse_over("the puzzle", limits::kUnknowns, "unknown");
  const Span span = session.foresight.regions_span;
  model.joins = {SlotId(model.unknowns.size()), pairs, span};
  model.unknowns.insert(model.unknowns.end(), pairs.size(), DomainId(model.domains.size()));
  model.domains.push_back({Sort::Number, {0, 1}});
  std::vector<NodeId> truths(pairs.size());
  for (std::size_t pair = 0; pair < pairs.size(); ++pair)
    truths[pair] = equal_node(session, session.unknown(model.joins.slot(pair)), session.one);
  session.add_rule({Rule::Kind::Cut, session.make(Op::Closed, truths, flat_ends(pairs)), span,
                    session.intern("no border inside a region")});
  return truths;
}

}  // namespace

LinkFacts& need_links(Session& session) {
  if (session.links) return *session.links;
  if (session.puzzle_uncertain) fail_quietly();
  fail("this needs the links, and none have been declared yet",
       "put a line such as `links 0..1` before it");
}

Term value_of_link(Session& session, Link link) {
  return {session.unknown(session.model.links.slot(link.index)), session.one, session.yes,
          session.no, session.links->are_truths};
}

NodeId drawn_node(Session& session, Link link) {
  return not_node(session, equal_node(session, value_of_link(session, link).top, session.zero));
}

NodeId network_node(Session& session, Op op, std::span<const Link> links) {
  const auto ends = mapped(links, [&](Link link) { return session.model.links.ends[link.index]; });
  return session.make(op, mapped(links, [&](Link link) { return drawn_node(session, link); }),
                      flat_ends(ends));
}

RegionFacts& need_regions(Session& session) {
  if (session.regions) return *session.regions;
  const BoardFacts& board = session.need_board();
  RegionFacts facts;
  if (session.foresight.regions == Regions::ByLinks) {
    for (const Value& link : *need_links(session).all)
      facts.truths.push_back(drawn_node(session, link.get<Link>()));
    facts.ends = session.model.links.ends;
  } else if (session.foresight.regions == Regions::ByValue) {
    facts.ends = neighbouring_pairs(session, board);
    const auto value = [&](CellId cell) {
      return value_on(session, place_at(board.cells->cell(cell).at())).top;
    };
    for (const auto& [a, b] : facts.ends) {
      const NodeId first = value(a);
      facts.truths.push_back(equal_node(session, first, value(b)));
    }
  } else {
    facts.ends = neighbouring_pairs(session, board);
    facts.truths = add_joins(session, facts.ends);
  }
  return session.regions.emplace(std::move(facts));
}

NodeId same_region_node(Session& session, CellId a, CellId b) {
  const RegionFacts& regions = need_regions(session);
  if (a == b) return session.yes;
  const Ends pair{std::min(a, b), std::max(a, b)};
  const auto edge = std::ranges::lower_bound(regions.ends, pair);
  // Only links can join two cells by going round an edge that is not there.
  if (session.foresight.regions != Regions::ByLinks && edge != regions.ends.end() && *edge == pair)
    return regions.truths[edge - regions.ends.begin()];
  return equal_node(session, region_share_node(session, pair[0], {&pair[1], 1}), session.one);
}

NodeId region_share_node(Session& session, CellId cell, std::span<const CellId> counted) {
  RegionFacts& regions = need_regions(session);
  if (counted.empty()) return session.zero;
  if (counted.size() == session.model.cells.size()) counted = {};
  std::vector<CellId> named{cell};
  named.insert(named.end(), counted.begin(), counted.end());
  session.budget.work(8 + named.size());
  NodeId& node = regions.shares[named];
  if (node.valid()) return node;
  session.budget.hold(80 + 4 * named.size());
  std::vector<NodeId> operands = regions.truths;
  for (const CellId one : named) operands.push_back(session.constant(one.index));
  return node = session.make(Op::Reach, std::move(operands), flat_ends(regions.ends));
}

}  // namespace pzl::lang

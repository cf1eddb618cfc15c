// The built-ins that give links, and the rules about them.
#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "dsl/builtins/builtin.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/links.hpp"
#include "dsl/values/nodes.hpp"

namespace pzl::lang {
namespace {

ListPtr link_list(Session& session, const std::vector<Link>& links) {
  return list_of(session.budget, links.size(), [&](std::size_t i) { return links[i]; });
}

// Distinct and ascending. A 0 stands for a link that there is not.
std::vector<Link> as_links(Session& session, const Value& value) {
  if (!value.is_listlike()) fail_kind(session, "a list of links", value);
  const ListPtr list = entries_of(session, value);
  std::vector<Link> links;
  for (const Value& entry : *list) {
    if (const Link* link = entry.as<Link>()) {
      links.push_back(*link);
    } else if (key_of(entry) != Key{false, 0}) {
      fail_kind(session, "a link in each entry", entry,
                entry.is_celllike()   ? "for cells, write `connected(cells, v)`; for the links "
                                        "between them, `among(cells)`"
                : entry.is_listlike() ? "`flatten` joins lists of links"
                : entry.is<Term>()    ? "a link that unknowns choose is only its value"
                                      : "links come from `links`, `link`, `touching` and `among`");
    }
  }
  session.budget.work(8 * links.size());
  sort_unique(links);
  return links;
}

Value call_links(const Arguments& args) { return need_links(args.session).all; }

Value call_link(const Arguments& args) {
  Session& session = args.session;
  const bool are_truths = need_links(session).are_truths;
  const Region& region = session.need_board().region;
  const CellId a = region.find(args.read(0, as_cell).at());
  const SlotId slot = session.model.links.find(a, region.find(args.read(1, as_cell).at()));
  session.budget.work(8);
  if (slot.valid()) return Link{slot - session.model.links.first};
  return are_truths ? Value(false) : Value(Integer(0));
}

Value call_touching(const Arguments& args) {
  Session& session = args.session;
  const LinkFacts& links = need_links(session);
  const CellId cell = session.need_board().region.find(args.read(0, as_cell).at());
  return link_list(session, cell.valid() ? links.touching[cell] : std::vector<Link>());
}

Value call_among(const Arguments& args) {
  Session& session = args.session;
  const LinkFacts& links = need_links(session);
  const std::vector<CellId> cells = args.read(0, board_cells_among);
  std::vector<Link> within;
  for (const CellId cell : cells) {
    session.budget.work(4 * links.touching[cell].size());
    for (const Link link : links.touching[cell]) {
      const auto [first, last] = session.model.links.ends[link.index];
      if (first == cell && std::ranges::binary_search(cells, last)) within.push_back(link);
    }
  }
  return link_list(session, within);
}

template <Op kOp>
Value call_network(const Arguments& args) {
  return Claim{network_node(args.session, kOp, args.read(0, as_links))};
}

Value call_loop(const Arguments& args) {
  Session& session = args.session;
  const std::vector<Link> links = args.read(0, as_links);
  const Graph& graph = session.model.graph;
  std::vector<NodeId> drawn;
  std::map<CellId, LinearSum> degrees;
  for (const Link link : links) {
    drawn.push_back(drawn_node(session, link));
    // With 0 and 1, a degree is the same node as `sum(touching(c))`.
    const NodeId value = value_of_link(session, link).top;
    const bool is_bit = graph.low(value) >= 0 && graph.high(value) <= 1;
    for (const CellId end : session.model.links.ends[link.index])
      degrees.try_emplace(end, session).first->second.add(is_bit ? value : drawn.back());
  }
  std::vector<NodeId> conditions{any_node(session, drawn)};
  for (auto& [cell, degree] : degrees)
    conditions.push_back(session.make(Op::Table, {degree.finish()}, {0, 2}));
  conditions.push_back(network_node(session, Op::Linked, links));
  const NodeId loop = all_node(session, conditions);
  if (graph.op(loop) == Op::And && graph.op(conditions.back()) == Op::Linked &&
      session.model.spellings.size() < Spelling::kMost)
    session.model.spellings.emplace(loop, Spelling{"loop({})", {conditions.back()}});
  return Claim{loop};
}

constexpr Builtin kLinkBuiltins[] = {
    {"links", 0, 0, call_links},
    {"link(a, b)", 2, 2, call_link, true},
    {"touching(c)", 1, 1, call_touching, true},
    {"among(cells)", 1, 1, call_among},
    {"loop(some_links)", 1, 1, call_loop},
    {"acyclic(some_links)", 1, 1, call_network<Op::Acyclic>},
};

}  // namespace

Value connected_links(const Arguments& args) { return call_network<Op::Linked>(args); }

std::span<const Builtin> link_builtins() { return kLinkBuiltins; }

}  // namespace pzl::lang

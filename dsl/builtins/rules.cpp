// The built-ins that give a truth value, and those that ask about pieces and regions.
#include <fmt/core.h>

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "dsl/builtins/builtin.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"
#include "dsl/values/links.hpp"
#include "dsl/values/nodes.hpp"
#include "dsl/values/operations.hpp"

namespace pzl::lang {
namespace {

template <NodeId kJoin(Session&, const std::vector<NodeId>&)>
Value call_join(const Arguments& args) {
  const ListPtr list = args.read(0, entries_of);
  Operands operands(args.session);
  const auto truths = mapped(*list, [&](const Value& entry) { return operands.truth(entry); });
  return operands.truth_result(kJoin(args.session, truths));
}

Value call_distinct(const Arguments& args) {
  return all_distinct(args.session, *args.read(0, entries_of));
}

// The test of a long number takes the cube of its length, on each of many bases.
std::uint64_t prime_steps(const Integer& number) {
  const std::uint64_t bits = std::min<std::uint64_t>(number.bits(), 1 << 16);
  return number.is_small() ? 4 * bits : 40 * bits * (16 + (bits / 256 + 1) * (bits / 256 + 1) * 8);
}

Value call_prime(const Arguments& args) {
  Session& session = args.session;
  const Value value = args.read(0, as_number);
  if (const Integer* number = value.as<Integer>()) {
    session.budget.work(prime_steps(*number));
    return is_prime(*number);
  }
  Operands operands(session);
  const NodeId node = operands.whole(value);
  const Graph& graph = session.model.graph;
  if (graph.low(node) == graph.high(node)) session.budget.work(prime_steps(graph.low(node)));
  return operands.truth_result(session.make(Op::Prime, {node}));
}

Value call_runs(const Arguments& args) {
  Session& session = args.session;
  const ListPtr line = args.read(0, entries_of), lengths = args.read(1, entries_of);
  Operands operands(session);
  std::vector<NodeId> nodes = operands.wholes(*line);
  for (const NodeId length : operands.wholes(*lengths)) {
    if (length == session.zero) {
      session.warn(session.here, "no stretch has length 0, so this is never true",
                   "the lengths of an empty line are `[]`");
    }
    nodes.push_back(length);
  }
  return operands.truth_result(session.make(Op::Runs, std::move(nodes), {line->size()}));
}

// The position of the board's cell that is one with a point, or else the point.
Point folded(Session& session, Point point) {
  return session.model.wraps.empty() ? point : session.need_board().region.folded(point);
}

// The first of the cells that lies on each cell of the board, in reading order.
std::vector<Place> folded_places(Session& session, const List& cells) {
  std::vector<Place> places = distinct_places(session, cells);
  for (Place& place : places) place = place_at(folded(session, place.at()), place.mark);
  std::ranges::stable_sort(places, {}, &Place::at);
  const auto coincide = [](const Place& a, const Place& b) { return a.at() == b.at(); };
  places.erase(std::unique(places.begin(), places.end(), coincide), places.end());
  return places;
}

Value call_connected(const Arguments& args) {
  if (args.size() == 1) return connected_links(args);
  Session& session = args.session;
  const std::vector<Place> cells = folded_places(session, *args.read(0, as_cells));
  const ListPtr values = args[1].is_listlike() ? args.read(1, entries_of)
                                               : list_of(session.budget, {args.read(1, as_scalar)});
  Operands operands(session);
  for (const Value& value : *values) operands.any(value);
  std::vector<NodeId> members;
  std::vector<Integer> edges;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto holds = [&](const Value& value) { return same_node(operands, cells[i], value); };
    members.push_back(any_node(session, mapped(*values, holds)));
    std::vector<Point> beside = session.lattice().neighbours(cells[i].at());
    for (Point& point : beside) point = folded(session, point);
    sort_unique(beside);
    for (const Point point : beside) {
      session.budget.work(4);
      const auto other = std::ranges::lower_bound(cells, point, {}, &Place::at);
      const auto j = static_cast<std::size_t>(other - cells.begin());
      if (other != cells.end() && other->at() == point && i < j) edges.insert(edges.end(), {i, j});
    }
  }
  return operands.truth_result(session.make(Op::Connected, std::move(members), std::move(edges)));
}

Value call_circuit(const Arguments& args) {
  Session& session = args.session;
  Operands operands(session);
  const std::vector<NodeId> next = operands.wholes(*args.read(0, entries_of));
  const Model& model = session.model;
  const auto may_be_zero = [&](NodeId to) {
    if (model.graph.op(to) == Op::Unknown)
      return model.domain(leaf_slot(model, to)).find(0) != kOpen;
    return model.graph.low(to) <= 0 && model.graph.high(to) >= 0;
  };
  if (!next.empty() && std::ranges::none_of(next, may_be_zero)) {
    session.warn(session.here, "no entry can be 0, so this circuit never comes back",
                 "indices count from 0: write `var next[n] in 0..n - 1`");
  }
  session.budget.work(8 * next.size());
  // The entries of a tour differ, and every engine can make use of that.
  return operands.truth_result(
      all_node(session, {session.make(Op::Distinct, next), session.make(Op::Tour, next)}));
}

// Not valid if it is off the board.
CellId read_cell(const Arguments& args, std::size_t index) {
  return args.session.need_board().region.find(args.read(index, as_cell).at());
}

// A leaf about the placement on the first cell. It is 0 if nothing can cover the cells.
NodeId piece_leaf(Session& session, Op op, const std::vector<CellId>& cells, Sort sort,
                  const Integer& high) {
  if (!session.first_piece_query.file.valid()) session.first_piece_query = session.here;
  if (session.foresight.largest_piece == 0 || !std::ranges::all_of(cells, &CellId::valid))
    return session.constant(0, sort);
  return session.leaf(op, mapped(cells, [](CellId cell) { return Integer(cell.index); }), sort,
                      high);
}

bool has_regions(Session& session) {
  session.asked_without_regions |= session.foresight.regions == Regions::None;
  return session.foresight.regions != Regions::None;
}

Value call_owner(const Arguments& args) {
  Session& session = args.session;
  return Term{piece_leaf(session, Op::Owner, {read_cell(args, 0)}, Sort::Text,
                         session.foresight.highest_piece_name.index),
              session.one, session.yes, session.yes};
}

NodeId area_node(const Arguments& args) {
  Session& session = args.session;
  const CellId cell = read_cell(args, 0);
  if (!has_regions(session) && args.size() == 1)
    return piece_leaf(session, Op::Area, {cell}, Sort::Number, session.foresight.largest_piece);
  const std::vector<CellId> counted = args.size() == 2
                                          ? args.read(1, board_cells_among)
                                          : indices<CellId>(session.model.cells.size());
  if (has_regions(session))
    return cell.valid() ? region_share_node(session, cell, counted) : session.zero;
  LinearSum shared(session);
  for (const CellId other : counted)
    shared.add(piece_leaf(session, Op::Together, {cell, other}, Sort::Truth, 1));
  return shared.finish();
}

Value call_area(const Arguments& args) {
  return Term{area_node(args), args.session.one, args.session.yes, args.session.no};
}

Value call_together(const Arguments& args) {
  Session& session = args.session;
  const CellId a = read_cell(args, 0), b = read_cell(args, 1);
  if (has_regions(session))
    return Claim{a.valid() && b.valid() ? same_region_node(session, a, b) : session.no};
  return Claim{piece_leaf(session, Op::Together, {std::min(a, b), std::max(a, b)}, Sort::Truth, 1)};
}

// The cells that the piece covers, over its size. As a fraction, it leaves comparisons linear.
Value call_used(const Arguments& args) {
  Session& session = args.session;
  const Value given = value_of(args.read(0, constant_key, "a piece's name"));
  const TextId name = session.intern(bare_literal(session, given));
  const std::size_t cells = session.need_board().cells->size();
  const Foresight& known = session.foresight;
  const auto size = known.piece_sizes.find(name);
  session.sought_pieces.emplace(name, session.here);
  if (size == known.piece_sizes.end())
    return Term{session.zero, session.one, session.yes, session.no};
  if (!session.first_piece_query.file.valid()) session.first_piece_query = session.here;
  LinearSum covered(session);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    const NodeId owner =
        session.leaf(Op::Owner, {cell}, Sort::Text, known.highest_piece_name.index);
    covered.add(equal_node(session, owner, session.constant(name.index, Sort::Text)));
  }
  const NodeId total = covered.finish();
  if (session.model.graph.op(total) == Op::Sum) {
    const std::string factor = size->second == 1 ? "" : fmt::format("{} * ", size->second);
    session.model.spellings.emplace(
        total, Spelling{fmt::format("{}used({})", factor, brief(session, given))});
  }
  return Term{total, session.constant(size->second), session.yes, session.no, false, true};
}

constexpr Builtin kRuleBuiltins[] = {
    {"all(list)", 1, 1, call_join<all_node>},      {"any(list)", 1, 1, call_join<any_node>},
    {"distinct(list)", 1, 1, call_distinct},       {"prime(n)", 1, 1, call_prime},
    {"runs(list, lengths)", 2, 2, call_runs},      {"connected(cells, v)", 1, 2, call_connected},
    {"owner(c)", 1, 1, call_owner, true},          {"area(c[, cells])", 1, 2, call_area, true},
    {"together(a, b)", 2, 2, call_together, true}, {"used(name)", 1, 1, call_used},
    {"circuit(next)", 1, 1, call_circuit},
};

}  // namespace

std::span<const Builtin> rule_builtins() { return kRuleBuiltins; }

}  // namespace pzl::lang

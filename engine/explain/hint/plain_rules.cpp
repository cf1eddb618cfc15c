#include "engine/explain/hint/plain_rules.hpp"

#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/normal/gather.hpp"
#include "engine/reasons/givens.hpp"

namespace pzl::hint {
namespace {

using Role = PlainRules::Role;

class Restater {
 public:
  Restater(const Model& puzzle, PlainRules& plain, const Stop& stop)
      : puzzle_(puzzle),
        plain_(plain),
        model_(plain.model),
        graph_(plain.model.graph),
        stop_(stop),
        covering_(placements_by_cell(puzzle)) {}

  void restate() {
    copy_unknowns();
    if (puzzle_.has_pieces()) add_options();
    copy_rules();
    if (!puzzle_.cells.empty()) add_tiles();
    if (puzzle_.has_pieces()) add_packing();
    add_cliques();
  }

 private:
  Point place(CellId a, CellId b) const { return puzzle_.cells[a].at + puzzle_.cells[b].at; }

  void copy_unknowns() {
    model_.files = puzzle_.files;
    model_.contexts = puzzle_.contexts;
    model_.texts = puzzle_.texts;
    model_.lattice = puzzle_.lattice;
    model_.cells = puzzle_.cells;
    model_.wraps = puzzle_.wraps;
    model_.domains = puzzle_.domains;
    model_.unknowns = puzzle_.unknowns;
    model_.variables = puzzle_.variables;
    model_.board_domain = puzzle_.board_domain;
    model_.links = puzzle_.links;
    model_.regions = puzzle_.regions;
    model_.joins = puzzle_.joins;
    for (SlotId slot(0); puzzle_.is_unknown(slot); ++slot.index) {
      PlainRules::Unknown& unknown = plain_.unknowns.emplace_back();
      if (!puzzle_.is_helper(slot)) unknown.role = Role::Value;
      if (const auto [a, b] = puzzle_.cells_under(slot); a.valid()) unknown.at = place(a, b);
    }
  }

  DomainId add_domain(Domain domain) {
    model_.domains.push_back(std::move(domain));
    return DomainId(model_.domains.size() - 1);
  }

  NodeId add_unknown(DomainId domain, const PlainRules::Unknown& unknown) {
    const SlotId slot(model_.unknowns.size());
    model_.variables.push_back({"x", slot, 1, {}, {}});
    model_.unknowns.push_back(domain);
    plain_.unknowns.push_back(unknown);
    return unknown_node(model_, slot);
  }

  // Where a cell need not be covered, because that is not cited, it may be bare.
  void add_options() {
    const DomainId truth = add_domain({Sort::Truth, {0, 1}});
    const Role role = puzzle_.helper_pieces ? Role::Hidden : Role::Option;
    for (PlacementId id(0); id < puzzle_.placements.size(); ++id.index) {
      const std::span<const CellId> cells = puzzle_.cells_of(id);
      add_unknown(truth, {role, {puzzle_.cover_slot(cells[0]), id}, place(cells[0], cells.back())});
    }
    for (CellId cell(0); cell < puzzle_.cells.size(); ++cell.index) {
      add_unknown(truth, {puzzle_.cells[cell].optional ? role : Role::Hidden,
                          {puzzle_.cover_slot(cell), kBare},
                          place(cell, cell)});
    }
  }

  NodeId option(SlotId cover, SlotValue value) {
    return unknown_node(model_, plain_.option(puzzle_, cover, value));
  }
  NodeId laid(PlacementId id) { return option({}, id); }
  NodeId equal(NodeId node, const Integer& value) {
    return graph_.make(Op::Equal, {node, graph_.constant(value, graph_.sort(node))});
  }
  NodeId between(std::vector<NodeId> truths, std::uint32_t fewest, std::uint32_t most) {
    std::vector<Integer> weights(truths.size(), 1);
    weights.emplace_back(0);
    const NodeId count =
        truths.empty() ? graph_.constant(0) : graph_.make(Op::Sum, std::move(truths), weights);
    if (fewest == most) return equal(count, most);
    return graph_.make(Op::And, {graph_.make(Op::AtMost, {graph_.constant(fewest), count}),
                                 graph_.make(Op::AtMost, {count, graph_.constant(most)})});
  }

  void add_rule(Rule rule, PlainRules::Source source) {
    stop_.throw_if_requested();
    if (graph_.low(rule.holds) == 1) return;
    if (rule.kind != Rule::Kind::Cut) rule.kind = Rule::Kind::Require;
    model_.rules.push_back(rule);
    plain_.sources.push_back(std::move(source));
  }

  // What a rule reads of the piece on a cell becomes an unknown that follows from the options.
  NodeId cover_leaf(NodeId leaf) {
    const SlotId slot = leaf_slot(puzzle_, leaf);
    const CellId cell = puzzle_.covered_cell(slot);
    std::map<Integer, std::vector<NodeId>> options{{0, {option(slot, kBare)}}};
    for (const PlacementId id : covering_[cell])
      options[leaf_value(puzzle_, leaf, id)].push_back(laid(id));
    Domain domain{puzzle_.graph.sort(leaf), {}};
    for (const auto& entry : options) domain.values.push_back(entry.first);
    const NodeId read = add_unknown(add_domain(std::move(domain)), {.at = place(cell, cell)});
    std::vector<NodeId> ties;
    ties.reserve(options.size());
    for (const auto& [value, any] : options)
      ties.push_back(graph_.make(Op::Equal, {equal(read, value), graph_.make(Op::Or, any)}));
    add_rule({.holds = graph_.make(Op::And, ties), .span = puzzle_.board_span}, {});
    return read;
  }

  void copy_rules() {
    const Graph& from = puzzle_.graph;
    std::vector<NodeId> copies(from.size());
    if (!puzzle_.has_pieces()) {
      graph_ = from;
      copies = indices<NodeId>(from.size());
    } else {
      for (const NodeId node : from.cone(mapped(puzzle_.rules, &Rule::holds)))
        copies[node] = copy(node, copies);
    }
    for (RuleId id(0); id < puzzle_.rules.size(); ++id.index) {
      Rule rule = puzzle_.rules[id];
      if (given_choice(puzzle_, rule)) continue;
      rule.holds = copies[rule.holds];
      const bool is_free = rule.kind == Rule::Kind::Given || rule.kind == Rule::Kind::Cut;
      add_rule(rule, {is_free ? std::nullopt : std::optional(Reason{Reason::Kind::Rule, id})});
    }
  }

  NodeId copy(NodeId node, const std::vector<NodeId>& copies) {
    const Graph& from = puzzle_.graph;
    if (from.is_constant(node)) return graph_.constant(from.low(node), from.sort(node));
    if (from.op(node) == Op::Unknown) return unknown_node(model_, leaf_slot(puzzle_, node));
    if (is_leaf(from.op(node))) return cover_leaf(node);
    return graph_.make(from.op(node),
                       mapped(from.operands(node), [&](NodeId operand) { return copies[operand]; }),
                       {from.data(node).begin(), from.data(node).end()});
  }

  NodeId has_value(SlotId slot, SlotValue value) {
    return equal(unknown_node(model_, slot), puzzle_.domain(slot).values[value]);
  }

  void add_tiles() {
    for (SlotValue value = 0; value < puzzle_.tiles.size(); ++value) {
      const auto holds = [&](SlotId cell) { return has_value(cell, value); };
      const std::uint32_t count = puzzle_.tiles[value];
      add_rule(
          {.holds = between(mapped(indices<SlotId>(puzzle_.cells.size()), holds), count, count),
           .span = puzzle_.values_span},
          {Reason{Reason::Kind::Tile, value}});
    }
  }

  void add_packing() {
    const Span span = puzzle_.board_span;
    for (CellId cell(0); cell < puzzle_.cells.size(); ++cell.index) {
      std::vector<NodeId> options, puts;
      for (const PlacementId id : covering_[cell]) {
        options.push_back(laid(id));
        const SlotValue put = value_put(puzzle_, cell, id);
        if (put == ShapeCell::kNoValue) continue;
        puts.push_back(
            graph_.make(Op::Or, {graph_.make(Op::Not, {laid(id)}), has_value(SlotId(cell), put)}));
      }
      const NodeId bare = options.emplace_back(option(puzzle_.cover_slot(cell), kBare));
      add_rule({.holds = between(options, 1, 1), .span = span}, {});
      if (!puts.empty()) add_rule({.holds = graph_.make(Op::And, puts), .span = span}, {});
      if (puzzle_.cells[cell].optional) continue;
      add_rule({.holds = graph_.make(Op::Not, {bare}), .span = span},
               {Reason{Reason::Kind::Cover, cell}});
    }
    std::vector<std::vector<NodeId>> copies(puzzle_.pieces.size());
    for (PlacementId id(0); id < puzzle_.placements.size(); ++id.index)
      copies[puzzle_.placements[id].piece].push_back(laid(id));
    for (PieceId id(0); id < copies.size(); ++id.index) {
      const Piece& piece = puzzle_.pieces[id];
      add_rule({.holds = between(copies[id], piece.fewest, piece.most), .span = piece.span},
               {Reason{Reason::Kind::Copies, id}});
    }
  }

  // A person sees a row as one rule, even if the file has a `!=` for each pair in it.
  void add_cliques() {
    constexpr std::size_t kFewestTerms = 4;
    std::vector<Constraint> constraints = normalise(model_, stop_, false).constraints;
    gather_cliques(graph_, constraints, stop_);
    for (const Constraint& clique : constraints) {
      if (clique.gathered_from.size() < 2 || clique.terms.size() < kFewestTerms) continue;
      Rule rule = model_.rules[clique.rule];
      rule.holds = graph_.make(Op::Distinct, clique.terms);
      add_rule(rule, {.parts = clique.gathered_from});
    }
  }

  const Model& puzzle_;
  PlainRules& plain_;
  Model& model_;
  Graph& graph_;
  const Stop& stop_;
  const std::vector<std::vector<PlacementId>> covering_;
};

}  // namespace

Rules united(const Rules& a, const Rules& b) {
  Rules both;
  std::ranges::set_union(a, b, std::back_inserter(both));
  return both;
}

PlainRules::PlainRules(const Model& puzzle, const Stop& stop) {
  Restater(puzzle, *this, stop).restate();
}

std::size_t PlainRules::size_of(const Rules& rules) const {
  return std::ranges::count_if(rules, [&](RuleId rule) { return !sources[rule].is_free(); });
}

}  // namespace pzl::hint

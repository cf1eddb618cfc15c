#include "engine/normal/places.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/normal/formula.hpp"

namespace pzl {
namespace {

// The one tile that a rule asks about. The values of cells may be picked from by position, but are
// otherwise only compared with that tile.
std::optional<SlotValue> tile_asked_about(const Model& model, const Constraint& rule) {
  const Graph& graph = model.graph;
  std::set<NodeId> contents;  // The nodes that may be what a cell holds.
  std::set<Integer> named;
  const auto is_content = [&](NodeId node) { return contents.contains(node); };
  const auto is_named = [&](NodeId node) {
    return graph.is_constant(node) && (named.insert(graph.low(node)), true);
  };
  for (const NodeId node : graph.cone(rule.terms)) {
    const Op op = graph.op(node);
    const std::span<const NodeId> x = graph.operands(node);
    if (op != Op::Unknown && std::ranges::none_of(x, is_content)) continue;
    if (op == Op::Unknown || ((op == Op::Element || op == Op::If) && !is_content(x[0]))) {
      contents.insert(node);
    } else if (!(op == Op::Equal && std::ranges::any_of(x, is_named)) &&
               !(op == Op::Index && is_named(x[0]))) {
      return std::nullopt;
    }
  }
  if (std::ranges::any_of(rule.terms, is_content)) {
    const bool equals = rule.kind == Constraint::Kind::Sum && rule.low == rule.high &&
                        rule.weights == std::vector<Integer>{1};
    const bool differs = rule.kind == Constraint::Kind::Distinct && rule.terms.size() == 2;
    if (equals) named.insert(rule.low);
    if (!equals && !(differs && std::ranges::any_of(rule.terms, is_named))) return std::nullopt;
  }
  const SlotValue tile =
      named.size() == 1 ? model.domains[model.board_domain].find(*named.begin()) : kOpen;
  return tile == kOpen ? std::nullopt : std::optional(tile);
}

struct TileRules {
  std::vector<Formula> formulas;
  std::set<std::uint32_t> barred;  // Cells.
};

std::optional<std::vector<TileRules>> rules_by_tile(const Problem& problem, const Stop& stop) {
  const Model& model = problem.model;
  std::vector<TileRules> rules(model.tiles.size());
  Assignment held(model.cells.size());
  for (const Constraint& rule : problem.constraints) {
    stop.throw_if_requested();
    Formula formula(model, rule);
    if (formula.slots().size() == 1) {
      const SlotId cell = formula.slots()[0];
      for (held[cell] = 0; held[cell] < rules.size(); ++held[cell]) {
        if (!formula.holds(held)) rules[held[cell]].barred.insert(cell);
      }
    } else if (const std::optional<SlotValue> tile = tile_asked_about(model, rule)) {
      rules[*tile].formulas.push_back(std::move(formula));
    } else {
      return std::nullopt;
    }
  }
  return rules;
}

// Steps to the next choice of as many cells. Returns false after the last.
bool advance(Place& place, std::size_t cells) {
  for (std::size_t at = place.size(); at-- > 0;) {
    if (place[at] + (place.size() - at) == cells) continue;
    std::iota(place.begin() + static_cast<std::ptrdiff_t>(at), place.end(), place[at] + 1);
    return true;
  }
  return false;
}

std::vector<Place> allowed_places(const Model& model, SlotValue tile, TileRules& rules,
                                  const Stop& stop) {
  const SlotValue other = tile == 0 ? 1 : 0;
  Assignment held(model.cells.size(), other);
  std::vector<Place> allowed;
  Place place = indices(model.tiles[tile]);
  do {
    stop.throw_if_requested();
    for (const std::uint32_t cell : place) held[cell] = tile;
    if (std::ranges::none_of(place, [&](auto cell) { return rules.barred.contains(cell); }) &&
        std::ranges::all_of(rules.formulas, [&](Formula& rule) { return rule.holds(held); })) {
      allowed.push_back(place);
    }
    for (const std::uint32_t cell : place) held[cell] = other;
  } while (advance(place, held.size()));
  return allowed;
}

}  // namespace

std::optional<TilePlaces> places_of_tiles(const Problem& problem, const Stop& stop) {
  constexpr double kMostWork = 1e8, kWorkPerPlace = 200;
  const Model& model = problem.model;
  const std::size_t cells = model.cells.size();
  if (model.tiles.size() < 2 || model.slot_count() != cells ||
      std::accumulate(model.tiles.begin(), model.tiles.end(), std::size_t{0}) != cells) {
    return std::nullopt;
  }
  std::optional<std::vector<TileRules>> rules = rules_by_tile(problem, stop);
  if (!rules) return std::nullopt;

  std::vector<SlotValue> tiles = sorting_order(model.tiles);
  const auto filler = std::find_if(tiles.rbegin(), tiles.rend(), [&](SlotValue tile) {
    return (*rules)[tile].formulas.empty() && (*rules)[tile].barred.empty();
  });
  if (filler != tiles.rend()) tiles.erase(std::next(filler).base());
  double work = 0;
  for (const SlotValue tile : tiles) {
    double cost = kWorkPerPlace;
    for (const Formula& rule : (*rules)[tile].formulas) cost += static_cast<double>(rule.cost());
    for (std::size_t copy = 0; copy < model.tiles[tile]; ++copy) {
      cost *= static_cast<double>(cells - copy) / static_cast<double>(copy + 1);
    }
    work += cost;
  }
  if (work > kMostWork) return std::nullopt;
  return mapped(tiles,
                [&](auto tile) { return allowed_places(model, tile, (*rules)[tile], stop); });
}

// A place is a number, and its cells are the digits.
Model model_of_places(const TilePlaces& places, std::size_t cells) {
  Model model;
  Graph& graph = model.graph;
  std::vector<NodeId> taken;
  for (const std::vector<Place>& allowed : places) {
    const SlotId slot(model.unknowns.size());
    model.unknowns.emplace_back(model.domains.size());
    model.domains.emplace_back().values = mapped(allowed, [&](const Place& place) {
      return std::accumulate(place.begin(), place.end(), Integer(),
                             [&](const Integer& high, auto cell) { return high * cells + cell; });
    });
    NodeId rest = unknown_node(model, slot);
    for (std::size_t copy = 0; copy < allowed[0].size(); ++copy) {
      taken.push_back(graph.make(Op::Modulo, {rest, graph.constant(cells)}));
      rest = graph.make(Op::Divide, {rest, graph.constant(cells)});
    }
  }
  model.variables.push_back({"place", SlotId(0), static_cast<std::uint32_t>(places.size())});
  if (taken.size() > 1) model.rules.push_back({.holds = graph.make(Op::Distinct, taken)});
  return model;
}

}  // namespace pzl

#include "tests/unit/backtrack/random_models.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/hash.hpp"
#include "base/refusal.hpp"
#include "tests/support/random_edges.hpp"

namespace pzl::testing {
namespace {

std::vector<std::vector<SlotValue>> slot_values(const Model& model) {
  std::vector<std::vector<SlotValue>> values(model.slot_count());
  for (SlotId slot(0); slot < model.unknowns.size(); ++slot.index) {
    for (SlotValue at = 0; at < model.domain(slot).values.size(); ++at) values[slot].push_back(at);
  }
  if (!model.has_pieces()) return values;
  const std::vector<std::vector<PlacementId>> covering = placements_by_cell(model);
  for (CellId cell(0); cell < model.cells.size(); ++cell.index) {
    std::vector<SlotValue>& options = values[model.cover_slot(cell)];
    options.assign(covering[cell].begin(), covering[cell].end());
    if (model.cells[cell].optional) options.push_back(kBare);
  }
  return values;
}

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : random_(seed) {}

  Model make() {
    const int style = between(0, 12);
    if (style > 9) {
      add_network(style == 10);
    } else if (style == 0) {
      add_packing();
    } else if (style <= 2) {
      add_tiles();
    } else {
      add_unknowns(style);
    }
    for (SlotId slot(0); slot < model_.unknowns.size(); ++slot.index) {
      leaves_.push_back(unknown_node(model_, slot));
    }
    for (const std::vector<SlotValue>& values : slot_values(model_)) {
      witness_.push_back(values.empty() ? kOpen : pick(values));
    }
    if (std::ranges::count(witness_, kOpen) > 0) return std::move(model_);
    if (style > 9) return with_network_rules(style == 10);
    if (style == 3) require(make(Op::Distinct, leaves_));
    for (int rules = between(style > 2, 4); rules > 0; --rules) add_rule(style == 3 || style == 1);
    return std::move(model_);
  }

 private:
  struct Network {
    int cells = 0;
    std::vector<Integer> ends = {};
    std::vector<NodeId> truths = {};
  };

  int between(int low, int high) { return low + static_cast<int>(random_.below(high - low + 1)); }
  bool one_in(int n) { return between(1, n) == 1; }
  template <class T>
  T pick(const std::vector<T>& list) {
    return list[random_.below(list.size())];
  }
  NodeId make(Op op, std::vector<NodeId> x, std::vector<Integer> d = {}) {
    return model_.graph.make(op, std::move(x), std::move(d));
  }
  NodeId constant(const Integer& value) { return model_.graph.constant(value); }
  void require(NodeId holds) { model_.rules.push_back({.holds = holds}); }

  DomainId add_domain(int size, bool plain) {
    Integer value = plain ? between(0, 1) : between(-4, 3);
    if (!plain && one_in(12)) value += power(2, between(58, 66)) * (one_in(2) ? 1 : -1);
    const int gap = plain || one_in(2) ? 1 : pick<int>({2, 3, 50, 100'000});
    Domain& domain = model_.domains.emplace_back();
    for (; size > 0; --size, value += between(1, gap)) domain.values.push_back(value);
    return DomainId(model_.domains.size() - 1);
  }

  void add_unknowns(int style) {
    const std::vector<std::vector<int>> sizes = {{5, 5, 5, 5, 5}, {2, 2, 2, 2, 2, 2, 2, 2, 2},
                                                 {70, 3, 4},      {66, 66},
                                                 {4, 4, 4, 4},    {9, 3, 1, 5, 2},
                                                 {30, 20, 3}};
    int last = 0;
    for (const int size : sizes[style - 3]) {
      if (size != last || (style > 4 && one_in(2))) add_domain(size, style <= 4);
      model_.unknowns.emplace_back(model_.domains.size() - 1);
      last = size;
    }
  }

  void add_board(int cells, int values) {
    for (int cell = 0; cell < cells; ++cell) model_.cells.push_back({.at = {cell, 0, 0}});
    if (values == 0) return;
    model_.board_domain = add_domain(values, one_in(2));
    model_.unknowns.assign(cells, model_.board_domain);
  }

  void add_tiles() {
    const int values = between(2, 5);
    const int cells = values == 2 ? 10 : values == 3 ? 7 : 5;
    add_board(cells, values);
    model_.tiles.assign(values, 1);
    for (int extra = values; extra < cells; ++extra)
      ++model_.tiles[between(0, between(0, values - 1))];
  }

  // The engines never ask whether placements have the shape of their piece.
  void add_packing() {
    const int values = one_in(2) ? 0 : 2;
    const int cells = values == 0 ? 5 : 3;
    add_board(cells, values);
    for (Cell& cell : model_.cells) cell.optional = one_in(3);
    for (int pieces = between(1, 3); pieces > 0; --pieces) add_piece(cells, values);
    for (int cell = 0; cell < cells; ++cell) {
      Graph& graph = model_.graph;
      leaves_.push_back(graph.leaf(Op::Owner, {cell}, Sort::Number, 0, 3));
      leaves_.push_back(graph.leaf(Op::Area, {cell}, Sort::Number, 0, 3));
      leaves_.push_back(graph.leaf(Op::Together, {cell, between(0, cells - 1)}, Sort::Truth, 0, 1));
      leaves_.push_back(graph.leaf(Op::Taken, {cell, between(0, 3)}, Sort::Truth, 0, 1));
    }
  }

  void add_piece(int cells, int values) {
    Piece piece{.name = TextId(model_.texts.size())};
    model_.texts.push_back(std::to_string(model_.texts.size()));
    piece.fewest = between(0, 1);
    piece.most = one_in(2) ? Piece::kAny : between(1, 2);
    const std::size_t size = between(1, 3);
    std::set<std::set<int>> places;
    for (int tries = 0; tries < 4; ++tries) {
      std::set<int> place;
      while (place.size() < size) place.insert(between(0, cells - 1));
      places.insert(place);
    }
    for (const std::set<int>& place : places) {
      model_.placements.push_back({PieceId(model_.pieces.size()),
                                   static_cast<std::uint32_t>(piece.orientations.size()),
                                   model_.placement_cells.size()});
      piece.shape.assign(size, {});
      for (ShapeCell& at : piece.shape) at.put = values > 0 && one_in(2) ? between(0, 1) : at.put;
      piece.orientations.push_back(piece.shape);
      for (const int cell : place) model_.placement_cells.emplace_back(cell);
    }
    model_.pieces.push_back(std::move(piece));
  }

  // Its edges join cells with equal values, or else each is an unknown.
  void add_network(bool by_value) {
    network_.cells = by_value ? between(5, 6) : between(5, 8);
    network_.ends = random_edges(random_, network_.cells, between(5, 9));
    if (by_value) return add_board(network_.cells, between(2, 3));
    model_.domains.push_back({.values = {0, 1}});
    model_.unknowns.assign(network_.ends.size() / 2, DomainId(0));
  }

  // Many rules on one network, since they are reasoned with together.
  Model with_network_rules(bool by_value) {
    const std::vector<Integer>& ends = network_.ends;
    for (std::size_t edge = 0; edge < ends.size() / 2; ++edge) {
      const auto value_at = [&](std::size_t end) { return leaves_[ends[2 * edge + end].small()]; };
      network_.truths.push_back(
          by_value ? make(Op::Equal, {value_at(0), value_at(1)})
                   : make(Op::Not, {make(Op::Equal, {leaves_[edge], constant(0)})}));
    }
    const int theme = between(0, 2);
    if (theme == 0) require(on_edges(Op::Closed, network_));
    if (theme == 1) require(degrees_and_linked());
    for (int rules = between(theme != 1, theme == 1 ? 1 : 7); rules > 0; --rules) {
      NodeId holds = network_claim();
      if (one_in(4)) holds = make(Op::Or, {holds, one_in(2) ? network_claim() : truth(0)});
      require(witnessed(holds) != 0 ? holds : make(Op::Not, {holds}));
    }
    return std::move(model_);
  }

  NodeId network_claim() {
    if (one_in(5)) return on_edges(pick<Op>({Op::Linked, Op::Acyclic, Op::Closed}), network_);
    const NodeId reach = on_edges(Op::Reach, network_);
    return make(one_in(3) ? Op::AtMost : Op::Equal,
                {reach, one_in(5) ? number(0) : constant(witnessed(reach))});
  }

  // Often a `loop`.
  NodeId degrees_and_linked() {
    const NodeId linked = on_edges(Op::Linked, network_);
    std::vector<NodeId> conditions{one_in(4) ? make(Op::Or, {linked, truth(0)}) : linked};
    const bool is_loop = one_in(2);
    for (int cell = 0; cell < network_.cells; ++cell) {
      std::vector<NodeId> touching;
      for (std::size_t end = 0; end < network_.ends.size(); ++end) {
        if (network_.ends[end] == cell) touching.push_back(network_.truths[end / 2]);
      }
      std::vector<Integer> weights(touching.size(), 1);
      weights.emplace_back(0);
      const NodeId degree = make(Op::Sum, touching, weights);
      conditions.push_back(is_loop || one_in(3) ? make(Op::Table, {degree}, {0, 2})
                                                : make(one_in(3) ? Op::Equal : Op::AtMost,
                                                       {degree, constant(between(1, 2))}));
    }
    return make(Op::And, conditions);
  }

  NodeId on_edges(Op op, const Network& network) {
    std::vector<NodeId> x = network.truths;
    if (op == Op::Reach) {
      for (const int cell : random_reach(random_, network.cells)) x.push_back(constant(cell));
    }
    return make(op, x, network.ends);
  }

  // Its edges may be any truth values, and may share unknowns.
  NodeId on_new_edges(Op op, int depth) {
    Network network{.cells = between(3, 6)};
    network.ends = random_edges(random_, network.cells, between(2, 8));
    network.truths = truths(static_cast<int>(network.ends.size() / 2), depth);
    return on_edges(op, network);
  }

  // Comparing with the value under one assignment keeps most rules satisfiable.
  Integer witnessed(NodeId node) { return node_values(model_, witness_)[node]; }

  void add_rule(bool favours_sums) {
    try {
      if (favours_sums && !one_in(4)) {
        std::vector<NodeId> cage;
        std::ranges::copy_if(leaves_, std::back_inserter(cage), [&](NodeId) { return !one_in(3); });
        const NodeId sum = make(Op::Sum, cage, std::vector<Integer>(cage.size() + 1, 1));
        return require(make(Op::Equal, {sum, constant(witnessed(sum))}));
      }
      const NodeId holds = !model_.tiles.empty() && one_in(3) ? spacing() : truth(between(1, 3));
      require(witnessed(holds) != 0 || one_in(3) ? holds : make(Op::Not, {holds}));
    } catch (const Refusal&) {
      require(model_.graph.truth(true));
    }
  }

  // Some way from the first tile of a value lies another tile, often of the same value.
  NodeId spacing() {
    const std::vector<Integer>& values = model_.domains[model_.board_domain].values;
    const NodeId key = constant(pick(values));
    std::vector<NodeId> x = leaves_;
    x.insert(x.begin(), key);
    x[0] = make(Op::Sum, {make(Op::Index, x)}, {1, between(-1, 3)});
    return make(Op::Equal, {make(Op::Element, x), one_in(4) ? constant(pick(values)) : key});
  }

  std::vector<NodeId> several(int count, int depth, NodeId (Generator::*draw)(int)) {
    std::vector<NodeId> nodes(count);
    for (NodeId& node : nodes) node = (this->*draw)(between(0, depth));
    return nodes;
  }
  std::vector<NodeId> numbers(int count, int depth) {
    return several(count, depth, &Generator::number);
  }
  std::vector<NodeId> truths(int count, int depth) {
    return several(count, depth, &Generator::truth);
  }

  NodeId weighted_sum(int depth) {
    const std::vector<NodeId> x = numbers(one_in(40) ? 200 : between(1, 5), depth);
    std::vector<Integer> weights(x.size() + 1);
    for (Integer& weight : weights) weight = one_in(2) ? 1 : between(-4, 4);
    if (one_in(10)) weights[0] = power(10, between(2, 25));
    return make(Op::Sum, x, weights);
  }

  NodeId number(int depth) {
    if (depth <= 0) return one_in(8) ? constant(between(-2, 6)) : pick(leaves_);
    if (one_in(13)) return on_new_edges(Op::Reach, depth - 1);
    const Op op = static_cast<Op>(between(static_cast<int>(Op::Sum), static_cast<int>(Op::Equal)));
    switch (op) {
      case Op::Sum:
        return weighted_sum(depth - 1);
      case Op::Digits:
        return make(op, numbers(one_in(5) ? 25 : 3, depth - 1), {pick<int>({10, 2, -3})});
      case Op::Divide:
      case Op::Modulo:
        return make(op, numbers(2, depth - 1));
      case Op::Power:
        return make(op, {number(depth - 1), make(Op::Min, {number(0), constant(between(2, 9))})});
      case Op::Abs:
        return make(op, numbers(1, depth - 1));
      case Op::If:
        return make(op, {truth(depth - 1), number(depth - 1), number(depth - 1)});
      case Op::Equal:
        return truth(depth - 1);
      default:
        return make(op, numbers(one_in(20) ? 20 : between(2, 4), depth - 1));
    }
  }

  NodeId table(int depth) {
    const std::vector<NodeId> x = numbers(between(1, 4), depth);
    std::vector<Integer> rows;
    for (int row = one_in(8) ? 400 : between(1, 30); row > 0; --row) {
      for (const NodeId node : x) {
        rows.push_back(one_in(2) ? witnessed(node) : model_.graph.low(node) + between(0, 4));
      }
    }
    return make(Op::Table, x, rows);
  }

  // Remainders make most entries indices, so that some assignments go round.
  NodeId tour(int depth) {
    const int size = between(1, 4);
    std::vector<NodeId> next = numbers(size, depth);
    for (NodeId& to : next) to = one_in(4) ? to : make(Op::Modulo, {to, constant(size)});
    return make(Op::Tour, next);
  }

  NodeId structure(Op op, int depth) {
    const int size = between(2, 8);
    std::vector<NodeId> x = op == Op::Runs ? numbers(size, depth) : truths(size, depth);
    std::vector<Integer> data;
    if (op == Op::Runs) {
      data = {size};
      for (int runs = between(0, 3); runs > 0; --runs) {
        x.push_back(one_in(10) ? number(0) : constant(between(1, 2)));
      }
    } else {
      data.resize(op == Op::Agree ? size : 2 * between(0, 9));
      for (Integer& datum : data) datum = between(0, op == Op::Agree ? 2 : size - 1);
    }
    return make(op, x, data);
  }

  NodeId truth(int depth) {
    if (depth <= 0 || one_in(3)) {
      const NodeId subject = depth > 0 && one_in(3) ? weighted_sum(depth - 1) : number(depth);
      return make(one_in(2) ? Op::Equal : Op::AtMost, {subject, constant(witnessed(subject))});
    }
    const Op op =
        static_cast<Op>(between(static_cast<int>(Op::Equal), static_cast<int>(Op::Closed)));
    switch (op) {
      case Op::Equal:
      case Op::AtMost:
        return make(op, numbers(2, depth - 1));
      case Op::Not:
        return make(op, truths(1, depth - 1));
      case Op::And:
      case Op::Or:
        return make(op, truths(between(2, 4), depth - 1));
      case Op::Divides:
        return make(op, {one_in(4) ? number(0) : constant(pick<int>({2, 3, 7, 12, 20, 257, 1000})),
                         one_in(2) ? weighted_sum(depth - 1) : number(depth)});
      case Op::Prime:
        return make(op, numbers(1, 0));
      case Op::Distinct:
        return make(op, numbers(between(2, 4), depth - 1));
      case Op::Tour:
        return tour(depth - 1);
      case Op::Table:
        return table(depth - 1);
      case Op::Linked:
      case Op::Acyclic:
      case Op::Closed:
        return on_new_edges(op, depth - 1);
      default:
        return structure(op, depth - 1);
    }
  }

  Random random_;
  Model model_;
  std::vector<NodeId> leaves_;
  Assignment witness_;
  Network network_;
};

}  // namespace

Model random_model(std::uint64_t seed) { return Generator(seed).make(); }

Part random_part(const Model& model, std::uint64_t seed) {
  Random random(seed);
  const std::vector<std::vector<SlotValue>> values = slot_values(model);
  Part part;
  for (std::uint64_t choices = 1 + random.below(3); choices > 0; --choices) {
    const SlotId slot(random.below(values.size()));
    if (values[slot].empty()) continue;
    part.push_back({slot, values[slot][random.below(values[slot].size())], random.below(3) > 0});
  }
  return part;
}

std::vector<Assignment> all_assignments(const Model& model) {
  std::vector<Assignment> all(1);
  for (const std::vector<SlotValue>& options : slot_values(model)) {
    for (const Assignment& start : std::exchange(all, {})) {
      for (const SlotValue value : options) all.emplace_back(start).push_back(value);
    }
  }
  return all;
}

std::vector<Assignment> checked_solutions(const Model& model) {
  std::vector<Assignment> all = all_assignments(model);
  std::erase_if(all, [&](const Assignment& assignment) { return !is_solution(model, assignment); });
  return all;
}

std::vector<Assignment> searched_solutions(Search& search, const Part& part) {
  std::vector<Assignment> found;
  const SolutionVisitor keep = [&](const Assignment& solution) {
    found.push_back(solution);
    return true;
  };
  search.start(part);
  search.explore(UINT64_MAX, &keep);
  std::sort(found.begin(), found.end());
  return found;
}

std::vector<Assignment> agreeing(std::vector<Assignment> assignments, const Part& part) {
  std::erase_if(assignments, [&](const Assignment& assignment) {
    return std::ranges::any_of(part, [&](const Choice& choice) {
      return (assignment[choice.slot] == choice.value) == choice.denied;
    });
  });
  return assignments;
}

}  // namespace pzl::testing

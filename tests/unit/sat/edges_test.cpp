// The operations that read edges, in random places of random rules, against the checker.
#include <algorithm>
#include <cadical.hpp>
#include <sstream>

#include "base/hash.hpp"
#include "base/lists.hpp"
#include "engine/export/export.hpp"
#include "engine/model/checker.hpp"
#include "engine/sat/learner.hpp"
#include "tests/support/catch.hpp"

namespace pzl::testing {
namespace {

constexpr std::uint64_t kSeeds = 150;

// Few unknowns steer many edges, so that cycles are longer than those which get clauses at once.
class Maker {
 public:
  explicit Maker(std::uint64_t seed) : random_(seed), by_value_(seed % 4 == 0) {
    model_.domains.push_back({.values = {0, 1}});
    model_.unknowns.assign(kUnknowns, DomainId(0));
    model_.variables.push_back({"x", SlotId(0), kUnknowns, {kUnknowns}});
    cells_ = by_value_ ? kUnknowns : between(3, 10);
    draw_edges();
    for (int rules = between(1, 3); rules > 0; --rules) add_rule();
  }

  Model plain() { return model_; }
  Model with_objective() {
    const NodeId cost = make(Op::Sum, {number(), truth(1)}, {one_in(2) ? 1 : -1, 2, 0});
    model_.objective = Objective{cost};
    return model_;
  }

 private:
  static constexpr int kUnknowns = 6;

  int between(int low, int high) { return low + static_cast<int>(random_.below(high - low + 1)); }
  bool one_in(int n) { return between(1, n) == 1; }
  NodeId make(Op op, std::vector<NodeId> x, std::vector<Integer> d = {}) {
    return model_.graph.make(op, std::move(x), std::move(d));
  }
  NodeId constant(int value) { return model_.graph.constant(value); }
  NodeId unknown(int slot) { return unknown_node(model_, SlotId(slot)); }
  NodeId bit() {
    return make(Op::Equal, {unknown(between(0, kUnknowns - 1)), constant(one_in(2))});
  }

  void draw_edges() {
    truths_.clear();
    ends_.clear();
    for (int a = 0; a < cells_; ++a) {
      for (int b = a + 1; b < cells_; ++b) {
        const bool is_on_ring = b == a + 1 || b - a == cells_ - 1;
        if (is_on_ring ? one_in(12) : !one_in(cells_)) continue;
        ends_.insert(ends_.end(), {a, b});
        truths_.push_back(by_value_   ? make(Op::Equal, {unknown(a), unknown(b)})
                          : one_in(8) ? model_.graph.truth(!one_in(3))
                          : one_in(3) ? bit()
                                      : make(Op::Or, {bit(), bit()}));
      }
    }
  }

  NodeId reach(int start, const std::vector<int>& counted) {
    std::vector<NodeId> x = truths_;
    x.push_back(constant(start));
    for (const int cell : counted) x.push_back(constant(cell));
    return make(Op::Reach, x, ends_);
  }
  std::vector<int> some_cells() {
    if (one_in(3)) return {between(0, cells_ - 1)};
    const bool is_all = one_in(2);
    return indices_where<int>(cells_, [&](int) { return !is_all && one_in(2); });
  }

  NodeId number() {
    const NodeId size = reach(between(0, cells_ - 1), some_cells());
    const int style = between(0, 7);
    if (style == 0) return make(Op::If, {bit(), size, constant(between(0, 3))});
    if (style == 1) return make(one_in(2) ? Op::Min : Op::Max, {size, number()});
    if (style == 2) return make(Op::Sum, {size, number()}, {between(1, 2), between(-2, 2), -1});
    return style == 3 ? make(Op::Modulo, {size, constant(2)}) : size;
  }

  NodeId compare(NodeId a, NodeId b, int style) {
    if (style == 0) return make(Op::Table, {a}, {0, 2, 3});
    if (style == 1) return make(Op::Equal, {a, b});
    return style == 2 ? make(Op::AtMost, {a, b}) : make(Op::AtMost, {b, a});
  }

  NodeId truth(int depth) {
    const int style = between(0, depth > 0 ? 7 : 4);
    if (style <= 2)
      return make(std::array{Op::Linked, Op::Acyclic, Op::Closed}[style], truths_, ends_);
    if (style <= 4) {
      const NodeId other = one_in(3) ? number() : constant(between(1, 5));
      return compare(number(), other, between(0, 3));
    }
    if (style == 5) return make(Op::Not, {truth(depth - 1)});
    return make(style == 6 ? Op::Or : Op::Equal, {truth(depth - 1), truth(depth - 1)});
  }

  // The same test of every cell, as puzzles have it.
  NodeId everywhere() {
    const std::vector<int> counted = some_cells();
    const int style = between(0, 3);
    const NodeId bound = constant(between(1, 4));
    std::vector<NodeId> tests;
    for (int cell = 0; cell < cells_; ++cell) {
      const NodeId test = compare(reach(cell, counted), bound, style);
      tests.push_back(one_in(4) ? test : make(Op::Or, {bit(), bit(), test}));
    }
    return make(Op::And, tests);
  }

  void add_rule() {
    const NodeId holds = one_in(4) ? everywhere() : truth(2);
    model_.rules.push_back({.holds = one_in(4) ? make(Op::Not, {holds}) : holds});
    if (one_in(5)) draw_edges();
  }

  Random random_;
  bool by_value_;
  Model model_;
  int cells_ = 0;
  std::vector<NodeId> truths_;
  std::vector<Integer> ends_;
};

std::vector<Assignment> by_checker(const Model& model) {
  std::vector<Assignment> found;
  const std::size_t size = model.unknowns.size();
  for (std::size_t bits = 0; bits < std::size_t{1} << size; ++bits) {
    Assignment assignment;
    for (std::size_t at = size; at-- > 0;) assignment.push_back((bits >> at) & 1);
    if (is_solution(model, assignment)) found.push_back(assignment);
  }
  return found;
}

std::vector<Assignment> by_learner(Learner& learner, const Demand& demand = {}) {
  std::vector<Assignment> found;
  for (; learner.decide(demand, UINT64_MAX) == Verdict::Solution; learner.exclude_solution())
    found.push_back(learner.solution());
  std::ranges::sort(found);
  return found;
}

// Over all its variables.
std::size_t models_of(const std::string& dimacs, std::size_t most) {
  constexpr int kSatisfiable = 10;
  std::istringstream text(dimacs.substr(dimacs.find("\np cnf") + 6));
  int variables = 0, literal = 0;
  text >> variables >> literal;
  CaDiCaL::Solver solver;
  solver.set("quiet", 1);
  solver.reserve(variables);
  while (text >> literal) solver.add(literal);
  std::size_t count = 0;
  for (; count < most && solver.solve() == kSatisfiable; ++count) {
    std::vector<int> other;
    for (int variable = 1; variable <= variables; ++variable)
      other.push_back(solver.val(variable) > 0 ? -variable : variable);
    for (const int one : other) solver.add(one);
    solver.add(0);
  }
  return count;
}

TEST_CASE("cuts and exact gates have the checker's solutions") {
  std::size_t telling = 0;
  for (std::uint64_t seed = 0; seed < kSeeds; ++seed) {
    CAPTURE(seed);
    const Model model = Maker(seed).plain();
    const std::vector<Assignment> expected = by_checker(model);
    telling += !expected.empty() && expected.size() < 64;
    const Problem problem = normalise(model);
    REQUIRE(by_learner(*make_learner(problem, {})) == expected);
    REQUIRE(models_of(export_cnf(model, Stop::never()), expected.size() + 1) == expected.size());
  }
  CHECK(telling > kSeeds / 3);
}

TEST_CASE("cuts that were made for a rule do no harm once it is switched off") {
  for (std::uint64_t seed = kSeeds; seed < 2 * kSeeds; ++seed) {
    CAPTURE(seed);
    const Model model = Maker(seed).plain();
    const auto learner = make_switched_learner(model, {});
    REQUIRE((learner->decide({}, UINT64_MAX) == Verdict::None) == by_checker(model).empty());
    std::vector<bool> on(model.rules.size(), true);
    on[0] = false;
    learner->switch_rules(on);
    Model rest = model;
    rest.rules.erase(rest.rules.begin());
    REQUIRE(by_learner(*learner) == by_checker(rest));
  }
}

TEST_CASE("a cost may read edges") {
  for (std::uint64_t seed = 2 * kSeeds; seed < 3 * kSeeds; ++seed) {
    CAPTURE(seed);
    const Model model = Maker(seed).with_objective();
    const NodeId cost = model.objective->cost;
    const Integer most = floor_div(model.graph.low(cost) + model.graph.high(cost), 2);
    const Problem problem = normalise(model);
    const auto learner = make_learner(problem, {});
    learner->decide({}, UINT64_MAX);
    REQUIRE(by_learner(*learner, {{}, most}) == by_checker(with_cost_at_most(model, most)));
  }
}

}  // namespace
}  // namespace pzl::testing

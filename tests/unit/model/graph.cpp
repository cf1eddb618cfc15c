// The checker, the searches' evaluator, the bounds and the normal form must all agree.
#include <algorithm>

#include "base/hash.hpp"
#include "base/refusal.hpp"
#include "engine/model/checker.hpp"
#include "engine/model/meaning.hpp"
#include "engine/normal/formula.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_edges.hpp"

namespace pzl {
namespace {

// Grows random expressions over three unknowns, and works out their values apart from the graph, so
// that its folding is tested too.
class RandomExpressions {
 public:
  struct Expression {
    NodeId node;
    std::vector<Integer> values;  // Per assignment.
  };

  explicit RandomExpressions(std::uint64_t seed) : random_(seed) {
    const Integer big = seed % 3 == 0 ? power(10, 18) * 9 : Integer(5);
    model.domains = {{Sort::Number, {-3, 0, 1, 2}}, {Sort::Number, {0, 1, 2, big}}};
    model.unknowns = {DomainId(0), DomainId(1), DomainId(0)};
    for (SlotValue at = 0; at < 64; ++at) assignments.push_back({at % 4, at / 4 % 4, at / 16});
    for (SlotId slot(0); slot < 3; ++slot.index) {
      numbers.push_back({unknown_node(model, slot), {}});
      for (const Assignment& a : assignments)
        numbers.back().values.push_back(model.domain(slot).values[a[slot]]);
    }
    for (const int n : {-2, 0, 1, 3}) numbers.push_back(constant(n));
    add(Op::AtMost, {numbers[0], numbers[1]});
    for (int made = 0; made < 40; ++made) grow();
  }

  Model model;
  std::vector<Assignment> assignments;
  std::vector<Expression> numbers, truths;

 private:
  std::vector<Expression> pick(const std::vector<Expression>& from, std::size_t count) {
    std::vector<Expression> picked;
    while (picked.size() < count) picked.push_back(from[random_.below(from.size())]);
    return picked;
  }

  std::vector<Integer> small_numbers(std::size_t count, int least, int most) {
    std::vector<Integer> data;
    while (data.size() < count) data.push_back(Integer(random_.below(most - least + 1)) + least);
    return data;
  }

  void grow() {
    const int first = static_cast<int>(Op::Sum);
    const auto op = static_cast<Op>(first + random_.below(static_cast<int>(Op::Reach) - first + 1));
    switch (op) {
      case Op::Sum:
        return add(op, pick(numbers, 3), small_numbers(4, -3, 3));
      case Op::Digits:
        return add(op, pick(numbers, 3), small_numbers(1, -2, 10));
      case Op::Power:
        return add(op, {pick(numbers, 1)[0], numbers[0]});
      case Op::Abs:
        return add(op, pick(numbers, 1));
      case Op::Prime:
        return add(op, {numbers[random_.below(3)]});
      case Op::If:
        return add(op, {pick(truths, 1)[0], pick(numbers, 1)[0], pick(numbers, 1)[0]});
      case Op::Element:
      case Op::Index:
      case Op::Distinct:
      case Op::Tour:
        return add(op, pick(numbers, 3));
      case Op::Not:
        return add(op, pick(truths, 1));
      case Op::And:
      case Op::Or:
        return add(op, pick(truths, 2));
      case Op::Table:
        return add(op, pick(numbers, 2), small_numbers(8, 0, 2));
      case Op::Runs:
        return add(op, pick(numbers, 4), {3});
      case Op::Connected:
        return add(op, pick(truths, 4), small_numbers(6, 0, 3));
      case Op::Agree:
        return add(op, pick(truths, 3), small_numbers(3, 0, 2));
      case Op::Linked:
      case Op::Acyclic:
      case Op::Closed:
      case Op::Reach:
        return add_on_edges(op);
      default:
        return add(op, pick(numbers, 2));
    }
  }

  Expression constant(int n) { return {model.graph.constant(n), std::vector<Integer>(64, n)}; }

  void add_on_edges(Op op) {
    const std::vector<Integer> ends = testing::random_edges(random_, 5, random_.below(7));
    std::vector<Expression> operands = pick(truths, ends.size() / 2);
    if (op == Op::Reach) {
      for (const int cell : testing::random_reach(random_, 6)) operands.push_back(constant(cell));
    }
    add(op, operands, ends);
  }

  void add(Op op, const std::vector<Expression>& operands, const std::vector<Integer>& data = {}) {
    std::vector<NodeId> nodes;
    nodes.reserve(operands.size());
    for (const Expression& operand : operands) nodes.push_back(operand.node);
    Expression made{model.graph.make(op, nodes, data), {}};
    for (std::size_t at = 0; at < assignments.size(); ++at) {
      std::vector<Integer> x;
      x.reserve(operands.size());
      for (const Expression& operand : operands) x.push_back(operand.values[at]);
      made.values.push_back(meaning(op, x, data));
    }
    if (gives_truth(op)) truths.push_back(made);
    numbers.push_back(made);
  }

  Random random_;
};

bool obeys(const Problem& problem, const Assignment& assignment) {
  return std::ranges::all_of(problem.constraints, [&](const Constraint& constraint) {
    return Formula(problem.model, constraint).holds(assignment);
  });
}

}  // namespace

TEST_CASE("the graph and the searches' evaluator give each expression its meaning") {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const RandomExpressions made(seed);
    const Graph& graph = made.model.graph;
    int wrong = 0;
    for (const auto& [node, values] : made.numbers) {
      Formula formula(made.model, node);
      for (std::size_t at = 0; at < values.size(); ++at) {
        wrong += values[at] < graph.low(node) || values[at] > graph.high(node) ||
                 formula.value(made.assignments[at]) != values[at];
      }
    }
    INFO("seed " << seed);
    REQUIRE(wrong == 0);
  }
}

TEST_CASE("the normal form has the solutions of the rules") {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    RandomExpressions made(seed);
    for (std::size_t rule = 1; rule < made.truths.size(); ++rule) {
      made.model.rules = {{.holds = made.truths[rule].node}};
      if (rule % 2 == 0)
        made.model.rules.push_back(
            {.holds = made.model.graph.make(Op::Not, {made.truths[rule - 1].node})});
      const Problem problem = normalise(made.model);
      INFO("seed " << seed << ", rule " << rule);
      REQUIRE(std::ranges::all_of(made.assignments, [&](const Assignment& assignment) {
        return obeys(problem, assignment) == is_solution(made.model, assignment);
      }));
    }
  }
}

TEST_CASE("pairwise differences gather into the rows and columns that they spell") {
  Model model;
  model.domains = {{Sort::Number, {1, 2, 3, 4}}};
  model.unknowns.assign(16, DomainId(0));
  for (SlotId a(0); a < 16; ++a.index) {
    for (SlotId b(0); b < a; ++b.index) {
      if (a / 4 != b / 4 && a % 4 != b % 4) continue;
      const NodeId same =
          model.graph.make(Op::Equal, {unknown_node(model, a), unknown_node(model, b)});
      model.rules.push_back({.holds = model.graph.make(Op::Not, {same})});
    }
  }
  const Problem problem = normalise(model);
  REQUIRE(problem.constraints.size() == 8);
  for (const Constraint& line : problem.constraints) CHECK(line.terms.size() == 4);
}

TEST_CASE("integers are exact past 64 bits, and round as Python does") {
  CHECK((Integer(INT64_MAX) + 1).str() == "9223372036854775808");
  CHECK(floor_div(INT64_MIN, -1) == power(2, 63));
  CHECK(floor_div(-power(10, 30) - 1, power(10, 29)) == -11);
  CHECK(floor_mod(-power(10, 30) - 1, 10) == 9);
  CHECK(floor_mod(7, -3) == -2);
  CHECK(Integer::parse("-100000000000000000000000") == -power(10, 23));
  CHECK(is_prime(power(2, 61) - 1));
  CHECK(is_prime(power(2, 127) - 1));
  CHECK(!is_prime(power(2, 67) - 1));       // Cole: 193707721 * 761838257287.
  CHECK(!is_prime(Integer(3215031751LL)));  // A strong pseudoprime to the bases 2, 3, 5 and 7.
}

TEST_CASE("a bound may have 10,000 digits and no more") {
  Graph graph;
  const auto ten_to = [&](int n) {
    return graph.make(Op::Power, {graph.constant(10), graph.constant(n)});
  };
  CHECK(graph.low(ten_to(9'999)).str().size() == 10'000);
  CHECK_THROWS_AS(ten_to(10'000), Refusal);
  CHECK_THROWS_AS(ten_to(2'000'000'000), Refusal);
}

}  // namespace pzl

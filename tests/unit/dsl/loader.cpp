// What the loader promises to the rest of the program. The language itself is tested through the
// command, in tests/system/test_language_*.py.
#include <algorithm>

#include "dsl/load.hpp"
#include "dsl/vocabulary.hpp"
#include "engine/model/names.hpp"
#include "tests/support/catch.hpp"

namespace pzl {
namespace {

Loaded load_good(const std::string& text, std::vector<Setting> settings = {}) {
  Loaded loaded = load({"test.pzl", text}, {std::move(settings)});
  INFO(text);
  REQUIRE(loaded.ok());
  return loaded;
}

// The operations of a node and its operands, as "Equal(Sum(xx)1)", where x is an unknown.
std::string outline(const Graph& graph, NodeId node) {
  static const std::vector<std::pair<Op, std::string>> names{
      {Op::Sum, "Sum"},       {Op::Digits, "Digits"},     {Op::Element, "Element"},
      {Op::Equal, "Equal"},   {Op::AtMost, "AtMost"},     {Op::Not, "Not"},
      {Op::And, "And"},       {Op::Divides, "Divides"},   {Op::Table, "Table"},
      {Op::Divide, "Divide"}, {Op::Distinct, "Distinct"}, {Op::Product, "Product"}};
  if (graph.is_constant(node)) return graph.low(node).str();
  if (graph.op(node) == Op::Unknown) return "x";
  const auto name = std::ranges::find(names, graph.op(node), &std::pair<Op, std::string>::first);
  std::string text = name == names.end() ? "?(" : name->second + "(";
  for (const NodeId operand : graph.operands(node)) text += outline(graph, operand);
  return text + ")";
}

TEST_CASE("rules take the plain forms that engines specialise on") {
  const auto [rule, expected] = GENERATE(table<std::string, std::string>({
      {"2 * (a + b) - (c - 1) == 5", "Equal(Sum(xxx)5)"},
      {"7 divides number([a, b, c])", "Divides(7Digits(xxx))"},
      {"distinct([a, b + 1])", "Distinct(xSum(x))"},
      {"a in [1, 3]", "Table(x)"},
      {"[a, b] in [[1, 2], [2, 1]]", "Table(xx)"},
      {"a in 2..3", "And(AtMost(2x)AtMost(x3))"},
      {"a < b", "AtMost(Sum(x)x)"},
      {"a != b", "Not(Equal(xx))"},
      {"count([a, b], 1) == 1", "Equal(Sum(Equal(x1)Equal(x1))1)"},
      {"[0, 5, 6, 7, 8][a] == 6", "Equal(Element(x05678)6)"},
      {"a // b == 2", "Equal(Divide(xx)2)"},
      {"a / 2 + b / 4 == 2", "Equal(Sum(xx)8)"},
      {"a * b * c == 6", "Equal(Product(xxx)6)"},
  }));
  const Model model = load_good("var a, b, c in 1..4\nrequire " + rule).model;
  REQUIRE(model.rules.size() == 1);
  CHECK(outline(model.graph, model.rules[0].holds) == expected);
}

TEST_CASE("each rule keeps its place, label and bindings") {
  const Model model = load_good(R"(board "AB/##"; values 1..3; givens ".2/.."
    for k in 1..1 { require f"row {k}": [sum(row) > k + 1 for row in rows] })")
                          .model;
  const SourceMap map(model.files);
  REQUIRE(model.rules.size() == 3);
  CHECK(model.rules[0].kind == Rule::Kind::Given);
  CHECK(map.text(model.rules[0].span) == "2");
  CHECK(map.text(model.rules[1].span) == "sum(row) > k + 1");
  CHECK(model.texts[model.rules[1].label] == "row 1");
  CHECK(bindings_text(model, model.rules[1].context) == "k = 1, row = [A, B]");
  CHECK(bindings_text(model, model.rules[2].context) == "k = 1, row = [cell(0, 1), cell(1, 1)]");
}

TEST_CASE("the fingerprint follows tokens and params, and nothing else") {
  const std::string text = "param n = 1000\nboard \"\"\"\n  A B\n\"\"\"\nvalues 1..n\n";
  const std::string print = load_good(text).fingerprint;
  CHECK(
      load_good("# Hello\r\nparam n=1_000;board\"\"\"\nA   B \n\n\"\"\" ; values 1 ..\nn\nexpect 4")
          .fingerprint == print);
  CHECK(load_good(text, {{"n", "10 * 100"}}).fingerprint == print);
  CHECK(load_good(text, {{"n", "3"}}).fingerprint != print);
  CHECK(load_good(text + "require A < B").fingerprint != print);
  // Checkpoints on users' disks hold such a value, so a change here is a change of their format.
  CHECK(print == "6f1a36410cd64cb71460eec14bdd885f");
}

TEST_CASE("a line of givens is read as the statement would read it") {
  const Model model = load_good("board \".#/##\"; values [1, 2, 10]").model;
  const GivensReader reader(model);
  const Part ends{{SlotId(0), 1}, {SlotId(2), 0}};
  for (const char* line : {"2.1", "201", "2 . 1", ".2/.1", " 2.1\t", "2\t\t1"}) {
    CHECK(reader.read(line) == ends);
  }
  CHECK(reader.read(". 10 .") == Part{{SlotId(1), 2}});
  CHECK_THROWS_WITH(reader.read("2.7"),
                    "the given `7` is not a value (the values are 1, 2, 10; a blank is `.`)");
  CHECK_THROWS_AS(reader.read("1./.."), Refusal);
}

TEST_CASE("the values of a sweep") {
  using Texts = std::vector<std::string>;
  CHECK(listed_values("1..3") == Texts{"1", "2", "3"});
  CHECK(listed_values("1, -2") == Texts{"1", "-2"});
  CHECK(listed_values(R"(["a b", true, [1, "c"]])") == Texts{"a b", "true", R"([1, "c"])"});
  CHECK(listed_values("[2 * k for k in 1..2]") == Texts{"2", "4"});
  CHECK_THROWS_AS(listed_values("1.."), Refusal);
  CHECK_THROWS_AS(listed_values("Jan"), Refusal);
}

TEST_CASE("the vocabulary's built-ins exist") {
  for (const std::string_view name : kBuiltinFunctions) {
    const Loaded loaded = load({"test.pzl", "let a = " + std::string(name)});
    CHECK(loaded.diagnostics.at(0).message.ends_with("is a function, and must be called"));
  }
  for (const std::string_view name : kBuiltinLists) {
    load_good("board box(2, 1); links [0]; let a = len(" + std::string(name) + ")");
  }
}

TEST_CASE("a stop ends the load") {
  Stop stop;
  stop.request();
  CHECK_THROWS_AS(load({"test.pzl", "var a in 1..2"}, {{}, &stop}), Stopped);
}

}  // namespace
}  // namespace pzl

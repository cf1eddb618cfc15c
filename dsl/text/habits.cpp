#include "dsl/text/habits.hpp"

#include <array>
#include <span>

#include "base/wording.hpp"

namespace pzl::lang {
namespace {

struct Habit {
  std::string_view typed;  // Alternatives, with spaces between them.
  std::string_view cure;
};

constexpr auto kOperatorHabits = std::to_array<Habit>({
    {"&& & /\\ \u2227 AND And", "write `and`"},
    {"|| | \\/ \u2228 OR Or", "write `or`"},
    {"! ~ \u00AC NOT", "write `not`"},
    {"^ \u00B2 \u00B3", "write `**` for a power, as in `x ** 2`"},
    {"-> => \u2192 \u21D2", "write `implies`"},
    {"<-> <=> iff", "write `==` between two truth values, each in brackets"},
    {"xor", "write `!=` between two truth values, each in brackets"},
    {"=== is", "write `==`"},
    {"!== <> /= \u2260", "write `!=`"},
    {"=< \u2264", "write `<=`"},
    {"\u2265", "write `>=`"},
    {"\u00D7 \u00B7 \u22C5", "write `*`"},
    {"\u00F7", "write `/`"},
    {"div", "write `//`"},
    {"mod", "write `%`"},
    {"\u2208", "write `in`"},
    {"... ..= ..< \u2026 to", "a range is `a..b`, with both ends included"},
    {":=", "write `let name = value` to name a value, or `==` to compare"},
    {"+=", "names never change: add things up with `sum`"},
    {"++", "lists are joined with `+`"},
    {"<< >>", "multiply or divide by a power of two, as in `x * 2 ** k`"},
    {"? then", "a choice is written `a if condition else b`"},
    {"elif elsif elseif", "write `else if`"},
    {"where", "a filter is written `for a in list if condition`"},
    {"\\", "a statement goes on to the next line after an operator, or inside brackets"},
});

constexpr auto kStatementHabits = std::to_array<Habit>({
    {"constraint constrain assert rule ensure check", "a rule begins with `require`"},
    {"const set enum par", "name a value with `let`, or an unknown with `var`"},
    {"int bool", "write `param n = 8`, which `-D n=10` can change; an unknown is `var x in 1..9`"},
    {"array",
     "write `var q[4] in 1..9` for unknowns or `let w = [3, 5]` for constants; indices count from "
     "0"},
    {"import from", "read another file with `use \"file.pzl\"`"},
    {"include", "read a file of your own with `use \"file.pzl\"`; for a library, remove this line"},
    {"function fn func predicate lambda", "define a function with `def name(a, b) = ...`"},
    {"elif elsif elseif", "write `else if`, after the `}`"},
    {"while foreach forall", "repeat statements with `for a in list { ... }`"},
    {"solve",
     "for a best solution write `minimise cost` or `maximise worth`; otherwise remove this line"},
    {"optimise optimize objective",
     "for a best solution write `minimise cost` or `maximise worth`"},
    {"output print", R"(solutions are printed anyway; for more, write `show "label": value`)"},
    {"return", "a file only states the puzzle: remove this line"},
    {"grid", "the board is given by `board`"},
    {"title name", "the title is given by `puzzle \"...\"`"},
});

constexpr auto kNameHabits = std::to_array<Habit>({
    {"True TRUE", "write `true`"},
    {"False FALSE", "write `false`"},
    {"range", "write `a..b`, which includes both ends"},
    {"alldifferent all_different alldiff allDifferent AllDifferent unique",
     "write `distinct(list)`"},
    {"array2d", "a table is a list of rows, as in `[[1, 2], [3, 4]]`"},
    {"index_set", "write `0..len(list) - 1`"},
    {"forall", "write `all(... for a in list)`"},
    {"exists", "write `any(... for a in list)`"},
    {"enumerate", "write `zip(0..len(list) - 1, list)`"},
    {"combinations", "`pairs(list)` gives every two entries"},
    {"length size card", "write `len(list)`"},
    {"prod", "write `product(list)`"},
    {"pow sqrt", "write a power, as in `x ** 2 == n`"},
    {"str", R"(write an f-string, as in f"{n}")"},
    {"cols", "write `columns`"},
    {"cells grid", "`board` is the list of the board's cells"},
    {"bool2int", "a truth value already counts as 1 or 0"},
});

constexpr auto kOperatorSwaps = std::to_array<Habit>({
    {"/\\ &&", "and"},
    {"\\/ ||", "or"},
    {"->", "implies"},
    {"=", "=="},
    {"<>", "!="},
    {"^", "**"},
    {"div", "//"},
    {"mod", "%"},
    {"++", "+"},
});

constexpr auto kFunctionSwaps = std::to_array<Habit>({
    {"forall", "all"},
    {"exists", "any"},
    {"alldifferent all_different", "distinct"},
    {"length card", "len"},
    {"bool2int", ""},
});

// Each cure is what follows the name in its `def`.
constexpr auto kDefinitions = std::to_array<Habit>({
    // The load is highest at the start of some task.
    {"cumulative",
     "(s, d, r, most) = most >= 0 and all(sum(r[i] * (s[i] <= t < s[i] + d[i]) for i in 0..len(s) "
     "- 1) <= most for t in s)"},
    {"disjunctive",
     "(s, d) = all(d[i] * d[j] == 0 or s[i] + d[i] <= s[j] or s[j] + d[j] <= s[i] for i, j in "
     "pairs(0..len(s) - 1))"},
    {"diffn",
     "(x, y, w, h) = all(x[i] + w[i] <= x[j] or x[j] + w[j] <= x[i] or y[i] + h[i] <= y[j] or y[j] "
     "+ h[j] <= y[i] for i, j in pairs(0..len(x) - 1))"},
    {"alldifferent_except_0 all_different_except_0",
     "(x) = all(a == 0 or a != b for a, b in pairs(x))"},
    {"all_equal", "(x) = all(a == x[0] for a in x)"},
    {"increasing", "(x) = all(a <= b for a, b in windows(x, 2))"},
    {"decreasing", "(x) = all(a >= b for a, b in windows(x, 2))"},
    {"strictly_increasing", "(x) = all(a < b for a, b in windows(x, 2))"},
    {"strictly_decreasing", "(x) = all(a > b for a, b in windows(x, 2))"},
    {"lex_less", "(x, y) = x < y"},
    {"lex_lesseq", "(x, y) = x <= y"},
    {"inverse", "(f, g) = all(g[f[i]] == i for i in 0..len(f) - 1)"},
    {"table", "(x, allowed) = x in allowed"},
    {"member", "(x, v) = count(x, v) > 0"},
    {"element", "(i, x, v) = x[i] == v"},
    {"global_cardinality", "(x, cover, counts) = [count(x, v) for v in cover] == counts"},
    {"at_most", "(n, x, v) = count(x, v) <= n"},
    {"at_least", "(n, x, v) = count(x, v) >= n"},
    {"exactly", "(n, x, v) = count(x, v) == n"},
});

std::string_view cure_for(std::span<const Habit> habits, std::string_view typed,
                          std::string_view otherwise = "") {
  for (const Habit& habit : habits) {
    if (has_word(habit.typed, typed)) return habit.cure;
  }
  return otherwise;
}

}  // namespace

std::string operator_habit(std::string_view typed) {
  return std::string(cure_for(kOperatorHabits, typed));
}
std::string statement_habit(std::string_view typed) {
  return std::string(cure_for(kStatementHabits, typed));
}
std::string name_habit(std::string_view typed) { return std::string(cure_for(kNameHabits, typed)); }

std::string_view our_operator(std::string_view typed) { return cure_for(kOperatorSwaps, typed); }
std::string_view our_function(std::string_view typed) {
  return cure_for(kFunctionSwaps, typed, typed);
}

std::string function_definition(std::string_view name) {
  const std::string_view rest = cure_for(kDefinitions, name);
  return rest.empty() ? "" : std::string("def ").append(name).append(rest);
}

}  // namespace pzl::lang

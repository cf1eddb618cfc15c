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
    {"const int set", "name a value with `let`, or an unknown with `var`"},
    {"import include from", "read another file with `use \"file.pzl\"`"},
    {"function fn func predicate lambda", "define a function with `def name(a, b) = ...`"},
    {"elif elsif elseif", "write `else if`, after the `}`"},
    {"while foreach forall", "repeat statements with `for a in list { ... }`"},
    {"solve output print return", "a file only states the puzzle: remove this line"},
    {"grid", "the board is given by `board`"},
    {"title name", "the title is given by `puzzle \"...\"`"},
});

constexpr auto kNameHabits = std::to_array<Habit>({
    {"True TRUE", "write `true`"},
    {"False FALSE", "write `false`"},
    {"range", "write `a..b`, which includes both ends"},
    {"alldifferent all_different alldiff allDifferent AllDifferent unique",
     "write `distinct(list)`"},
    {"forall", "write `all(... for a in list)`"},
    {"exists", "write `any(... for a in list)`"},
    {"enumerate", "write `zip(0..len(list) - 1, list)`"},
    {"combinations", "`pairs(list)` gives every two entries"},
    {"length size", "write `len(list)`"},
    {"prod", "write `product(list)`"},
    {"pow sqrt", "write a power, as in `x ** 2 == n`"},
    {"str", R"(write an f-string, as in f"{n}")"},
    {"cols", "write `columns`"},
    {"cells grid", "`board` is the list of the board's cells"},
    {"bool2int", "a truth value already counts as 1 or 0"},
});

std::string cure_for(std::span<const Habit> habits, std::string_view typed) {
  for (const Habit& habit : habits) {
    if (has_word(habit.typed, typed)) return std::string(habit.cure);
  }
  return {};
}

}  // namespace

std::string operator_habit(std::string_view typed) { return cure_for(kOperatorHabits, typed); }
std::string statement_habit(std::string_view typed) { return cure_for(kStatementHabits, typed); }
std::string name_habit(std::string_view typed) { return cure_for(kNameHabits, typed); }

}  // namespace pzl::lang

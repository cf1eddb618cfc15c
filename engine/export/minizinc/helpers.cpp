#include <fmt/core.h>

#include "engine/export/minizinc/minizinc.hpp"

namespace pzl {
namespace {

struct HelperText {
  std::string_view name, text;
};

// Debian's build fails on "globals.mzn", so globals are included one by one.
constexpr HelperText kHelperTexts[] = {
    {"all_different", "include \"all_different.mzn\";\n"},
    {"circuit", "include \"circuit.mzn\";\n"},
    {"regular", "include \"regular.mzn\";\n"},
    {"table", "include \"table.mzn\";\n"},
    {"floor_div", R"(
% `div` rounds towards 0, and this rounds down. It is 0 if b is.
function var int: floor_div(var int: a, var int: b) =
  let { var int: d = b + (b = 0) } in
  (b != 0) * (a div d - (a mod d != 0 /\ (a < 0) != (d < 0)));
)"},
    {"floor_mod", R"(
% `mod` has the sign of a, and this has the sign of b. It is 0 if b is.
function var int: floor_mod(var int: a, var int: b) =
  let { var int: d = b + (b = 0) } in
  a mod d + d * (a mod d != 0 /\ (a < 0) != (d < 0));
)"},
    {"is_multiple", R"(
predicate is_multiple(var int: n, var int: k) =
  n mod (k + (k = 0)) = 0 /\ (k = 0 -> n = 0);
)"},
    {"raised", R"(
% 0 if e is negative. Past `top`, x is -1, 0 or 1 and only the parity of e matters.
function var int: raised(var int: x, var int: e, int: top) =
  ([0] ++ [self_product(x, k) | k in 0..top])
  [2 + max(-1, min(e, top - (e - top) mod 2 * (e > top)))];
function var int: self_product(var int: x, int: k) =
  if k = 0 then 1 else x * self_product(x, k - 1) endif;
)"},
    {"is_prime", R"(
predicate is_prime(var int: n, int: high) =
  n >= 2 /\
  forall(d in 2..floor(sqrt(high)) where forall(k in 2..floor(sqrt(d)))(d mod k != 0))(
    n = d \/ n mod d != 0);
)"},
    {"entry_at", R"(
% Counts from 0. It is 0 if there is no such entry.
function var int: entry_at(array[int] of var int: entries, var int: i) =
  ([0] ++ entries ++ [0])[2 + max(-1, min(i, length(entries)))];
)"},
    {"first_index", R"(
% Counts from 0. It is the length if no entry matches.
function var int: first_index(array[int] of var int: entries, var int: key) =
  let { int: n = length(entries) } in
  min([n] ++ [n - (n + 1 - i) * (entries[i] = key) | i in 1..n]);
)"},
    {"is_row", R"(
predicate is_row(array[int] of var int: x, array[int, int] of int: rows) =
  exists(r in index_set_1of2(rows))(forall(i in index_set(x))(x[i] = rows[r, i]));
)"},
    {"has_runs", R"(
predicate has_runs(array[int] of var bool: filled, array[int] of var int: lengths) =
  let {
    int: n = length(filled);
    array[1..n] of var bool: starts =
      [filled[i] /\ if i = 1 then true else not filled[i - 1] endif | i in 1..n];
    array[1..n] of var int: run = [sum(j in 1..i)(starts[j]) | i in 1..n];
  } in
  sum(i in 1..n)(starts[i]) = length(lengths) /\
  forall(k in index_set(lengths))(sum(i in 1..n)(filled[i] /\ run[i] = k) = lengths[k]);
)"},
    {"is_connected", R"(
% Every member is reached by spreading from the first one, a step at a time.
predicate is_connected(array[int] of var bool: member, array[int] of set of int: near) =
  let {
    set of int: all = index_set(member);
    array[int] of var bool: reached = spread(
      [member[i] /\ not exists(j in 1..i - 1)(member[j]) | i in all], member, near, card(all) - 1);
  } in forall(i in all)(member[i] -> reached[i]);
function array[int] of var bool: spread(array[int] of var bool: reached,
    array[int] of var bool: member, array[int] of set of int: near, int: steps) =
  if steps <= 0 then reached
  elseif steps = 1 then
    [member[i] /\ exists(j in near[i] union {i})(reached[j]) | i in index_set(member)]
  else spread(spread(reached, member, near, steps div 2), member, near, steps - steps div 2)
  endif;
)"},
    {"leaders_of", R"(
% Cells count from 1, in reading order. Edge e joins ends[e, 1] and ends[e, 2] if there[e]. A cell's
% leader is the least cell that it is joined to, which is passed on a step at a time.
function array[int] of var int: leaders_of(array[int] of var bool: there,
    array[int, int] of int: ends, int: n) =
  pass_on([c | c in 1..n], there, ends,
    [{e | e in index_set(there) where ends[e, 1] = c \/ ends[e, 2] = c} | c in 1..n],
    min(length(there), n - 1));
function array[int] of var int: pass_on(array[int] of var int: least,
    array[int] of var bool: there, array[int, int] of int: ends, array[int] of set of int: at,
    int: steps) =
  if steps <= 1 then
    [min([least[c]] ++
         [max(least[ends[e, 1] + ends[e, 2] - c], c * (1 - there[e])) | e in at[c]])
     | c in index_set(at)]
  else pass_on(pass_on(least, there, ends, at, steps div 2), there, ends, at, steps - steps div 2)
  endif;
)"},
    {"one_network", R"(
% At most one leader leads others.
predicate one_network(array[int] of var bool: there, array[int, int] of int: ends,
    array[int] of var int: leader) =
  sum(c in index_set(leader))(
    leader[c] = c /\ exists(e in index_set(there) where ends[e, 1] = c)(there[e])) <= 1;
)"},
    {"no_loop", R"(
% A forest has one edge for each cell that is no leader.
predicate no_loop(array[int] of var bool: there, array[int, int] of int: ends,
    array[int] of var int: leader) =
  sum(e in index_set(there))(there[e]) = sum(c in index_set(leader))(leader[c] != c);
)"},
    {"no_inner_border", R"(
predicate no_inner_border(array[int] of var bool: there, array[int, int] of int: ends,
    array[int] of var int: leader) =
  forall(e in index_set(there))(there[e] <-> leader[ends[e, 1]] = leader[ends[e, 2]]);
)"},
    {"joined_to", R"(
% How many of the cells are in the region of the cell `start`.
function var int: joined_to(array[int] of var int: leader, int: start, set of int: cells) =
  sum(c in cells)(leader[c] = leader[start]);
)"},
    {"is_tour", R"(
% The walk from index 0 first comes back after a step for each entry. Off the list it stays at -1.
predicate is_tour(array[int] of var int: next) = comes_back(next, 0, length(next));
predicate comes_back(array[int] of var int: next, var int: here, int: steps) =
  let { var int: there = ([-1] ++ next ++ [-1])[2 + max(-1, min(here, length(next)))] } in
  if steps = 1 then there = 0 else there != 0 /\ comes_back(next, there, steps - 1) endif;
)"},
    {"colours_agree", R"(
% At most one is taken, or all that are have the same colour, and it is not 0.
predicate colours_agree(array[int] of var bool: taken, array[int] of int: colour) =
  sum(i in index_set(taken) where colour[i] = 0)(taken[i]) +
  sum(c in array2set(colour) diff {0})(
    exists(i in index_set(taken) where colour[i] = c)(taken[i])) <= 1;
)"},
};

}  // namespace

std::string MiniZincHelpers::call(std::string_view name, std::string_view arguments) {
  called_.emplace(name);
  return fmt::format("{}({})", name, arguments);
}

std::string MiniZincHelpers::definitions() const {
  std::string text;
  for (const HelperText& helper : kHelperTexts) {
    if (called_.contains(helper.name)) text += helper.text;
  }
  return text;
}

}  // namespace pzl

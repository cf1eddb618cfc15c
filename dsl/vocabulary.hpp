// The words of the language, for the parser, for hints and for editors' word lists.
#pragma once

#include <array>
#include <string_view>

namespace pzl {

// These can never be names.
inline constexpr auto kReservedWords = std::to_array<std::string_view>(
    {"and", "or", "not", "implies", "in", "if", "else", "for", "divides", "true", "false"});

// These begin a statement, as do `for` and `if`.
inline constexpr auto kStatementWords = std::to_array<std::string_view>(
    {"puzzle",   "param", "let",    "def",     "use",      "lattice",  "board",
     "values",   "tiles", "givens", "var",     "piece",    "pieces",   "optional",
     "require",  "up",    "expect", "helper",  "minimise", "maximise", "minimize",
     "maximize", "show",  "links",  "regions", "wrap",     "draw"});

// These have a meaning inside certain statements.
inline constexpr auto kClauseWords = std::to_array<std::string_view>(
    {"with", "copies", "any", "to", "none", "rotation", "symmetry", "keeping", "some", "best",
     "fixed", "onesided", "reversible", "on", "by", "value", "as", "between"});

// These begin a line of a lattice's definition.
inline constexpr auto kLatticeWords =
    std::to_array<std::string_view>({"axes", "flavour", "shift", "turn", "mirror", "neighbours"});

inline constexpr auto kBuiltinFunctions = std::to_array<std::string_view>(
    {"abs",     "acyclic", "all",     "among",   "any",     "area",       "around",    "at",
     "blocks",  "box",     "cell",    "checked", "circuit", "connected",  "count",     "distinct",
     "flatten", "groups",  "index",   "inside",  "int",     "leading",    "len",       "lines",
     "link",    "loop",    "marked",  "max",     "min",     "neighbours", "number",    "owner",
     "paint",   "pairs",   "parts",   "patches", "picture", "polyforms",  "positions", "prime",
     "product", "ray",     "reverse", "runs",    "shift",   "sum",        "together",  "touching",
     "used",    "windows", "word",    "zip"});

// The built-in names that are not called.
inline constexpr auto kBuiltinLists = std::to_array<std::string_view>(
    {"adjacent", "board", "columns", "links", "pentominoes", "rows", "tetrominoes"});

// What may follow the dot after a cell, or the last after a link.
inline constexpr auto kCellFields =
    std::to_array<std::string_view>({"x", "y", "z", "pos", "flavour", "mark", "ends"});

inline constexpr auto kBuiltinLattices = std::to_array<std::string_view>(
    {"square", "cubic", "hex", "triangle", "prism", "spheres", "pyramid"});

}  // namespace pzl

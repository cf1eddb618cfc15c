// The syntax tree. Chains of operators, clauses and `else if`s are flat, so the tree is only as
// deep as the file's brackets, blocks and unary operators.
#pragma once

#include <span>
#include <vector>

#include "dsl/syntax/token.hpp"

namespace pzl::lang {

// The comments list a node's children; `?` marks an optional one.
enum class Form : std::uint8_t {
  Name,
  Word,  // A word or operator that matters only for its token.
  Number,
  String,
  Picture,
  Text,           // A plain part of an f-string.
  FString,        // (Text | expression)...
  List,           // expression...
  Comprehension,  // expression, Clauses
  Clauses,        // (Each | expression)..., where an expression is a filter
  Each,           // Name..., expression
  Call,           // Name, expression...
  Postfix,        // expression, (index | Name)...
  Power,          // expression...
  Negate,         // expression
  Product,        // expression...
  Sum,            // expression...
  Range,          // expression, expression
  Comparison,     // expression...; `not in` is led by `not`
  Not,            // expression
  And,            // expression...
  Or,             // expression...
  Implies,        // expression...
  Conditional,    // (value, condition)..., value

  Block,        // statement...
  Broken,       // Name...: the names in a statement that has a syntax error
  Puzzle,       // expression
  Param,        // Name, expression
  Let,          // Name, expression
  Def,          // Name, Name..., expression
  Setting,      // Name, expression
  Use,          // expression, Setting...
  Lattice,      // Name, Block?
  LatticeLine,  // expression...
  Board,        // expression
  Values,       // expression
  Tiles,        // expression, expression?
  Links,        // expression, expression?
  Regions,      // Word?
  Wrap,         // expression
  Givens,       // expression, Name?
  Unknown,      // Name, expression...
  Var,          // Unknown..., expression
  Piece,        // expression, expression, then copies and turning in any order
  Pieces,       // expression, then copies and turning in any order
  Optional,     // expression
  Require,      // expression?, expression
  Objective,    // expression
  Show,         // expression?, expression
  For,          // Clauses, Block
  If,           // (expression, Block)..., Block?
  UpTo,         // Word, expression?
  Headed,       // expression: what follows `best` or `value`
  Expect,       // Headed?, expression?, Name?, (UpTo | Setting)...
  Draw,         // Headed?, expression?, expression?, Word?; the last two are led by their words
};

struct Syntax {
  static constexpr std::uint32_t kLongNumber = UINT32_MAX;

  Form form = Form::Block;
  char first = 0;  // The code of its first token.
  char lead = 0;   // The code of the operator or word that joins it to the node before, if any.
  Span span;
  std::uint32_t payload = 0;  // A Name's symbol; a Number's value, or kLongNumber.
  std::uint32_t count = 0;
  const Syntax* first_child = nullptr;

  std::span<const Syntax> children() const { return {first_child, count}; }
  const Syntax& operator[](std::size_t index) const { return first_child[index]; }
  const Syntax& last() const { return first_child[count - 1]; }
  bool is_helper() const { return lead == token("helper"); }
  Symbol symbol() const { return Symbol(payload); }
};

// Two independent 64-bit hashes of a sequence.
struct Digest {
  std::uint64_t high = 1, low = 2;

  void add(std::uint64_t number);
  void add(std::string_view text);
};

struct Tree {
  Tree() = default;
  Tree(Tree&&) = default;  // Nodes point into `storage`, so it cannot be copied.

  Syntax root;
  std::vector<std::vector<Syntax>> storage;
  std::vector<Diagnostic> errors;
  bool whole = true;  // If not, `root` is an empty block.
  Digest digest;      // Of the tokens that bear on the puzzle.
};

// A Trial is a file whose errors need no cure. A Draft is one that is read on past an open bracket.
enum class Goal { File, Expression, Trial, Draft };

Tree parse(std::string_view source, FileId file, Goal goal, Symbols& symbols, const Stop& stop);

}  // namespace pzl::lang

// What each word of a file is for, and where each name can be seen. It is read off the mended
// tokens and not off the tree, since the statement that is being typed seldom parses.
#pragma once

#include "dsl/inspect.hpp"
#include "dsl/syntax/token.hpp"

namespace pzl::lang {

enum class Role : std::uint8_t {
  None,         // No word, or the name of a piece.
  Statement,    // The first word of a statement.
  LatticeLine,  // The same in a lattice's definition.
  Keyword,      // A reserved word, or a word where no expression can stand.
  Subject,      // The word after `expect` or `draw`: a name if there is one, or else a keyword.
  Style,        // After `as`: a style if there is one, or else a name.
  Name,         // In an expression.
  Declared,
  Field,
  Lattice,
  Setting,  // A param's name after `with`.
  Path,     // The string after `use`.
};

struct Declaration {
  enum class Kind { Param, Let, Def, Var, Argument, Loop, Axis, Lattice, Use };

  bool is_seen_at(std::size_t at) const {
    return (at >= scope.begin && at < scope.end) || (at >= entry.begin && at < entry.end);
  }

  // All of these count tokens.
  Kind kind;
  std::uint32_t name;   // For a Use, its first word.
  std::uint32_t depth;  // In brackets and blocks. A deeper name hides the others.
  Tokens::Extent head;  // Its statement or its clause.
  Tokens::Extent scope;
  Tokens::Extent entry = {0, 0};  // What a comprehension repeats, which comes before its names.
};

struct Outline {
  // The text must outlive it. With too many faults to mend, it has no words.
  explicit Outline(std::string_view text);

  // The token with a role that holds the offset, or else ends there.
  std::optional<std::size_t> word_at(std::size_t offset) const;

  Tokens tokens;
  std::vector<Role> roles;                // Per token.
  std::vector<std::uint32_t> statements;  // Per token, the first of its statement, after `helper`.
  std::vector<Declaration> declarations;  // In the order of the text.
  Purpose purpose = Purpose::Rules;
};

}  // namespace pzl::lang

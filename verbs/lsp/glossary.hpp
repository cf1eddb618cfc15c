// What the language's own words mean, in a line or two. tests/system/test_lsp.py holds it to
// dsl/vocabulary.hpp and to the forms in docs/language.md.
#pragma once

#include <span>
#include <string_view>

namespace pzl::lsp {

struct Gloss {
  enum class Kind {
    Statement,
    LatticeLine,
    Reserved,
    Clause,
    Style,
    Function,
    List,
    Field,
    Lattice
  };

  Kind kind;
  std::string_view word;
  std::string_view form;     // One a line.
  std::string_view meaning;  // Markdown, with no more than backticks.
  // Of a clause, the words that it may follow: that of its statement or, after a `/`, the very
  // last.
  std::string_view after = {};
};

std::span<const Gloss> glossary();
// Null if there is none.
const Gloss* find_gloss(Gloss::Kind kind, std::string_view word);

}  // namespace pzl::lsp

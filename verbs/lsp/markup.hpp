// What hover and completion say of a word, as plain text or as Markdown.
#pragma once

#include "verbs/lsp/names.hpp"

namespace pzl::lsp {

class Markup {
 public:
  explicit Markup(bool in_markdown) : in_markdown_(in_markdown) {}

  // Our own words.
  void add_prose(std::string_view markdown);
  // The user's: in Markdown it is fenced, so that nothing in it is read as markup.
  void add_verbatim(std::string_view text, std::string_view language = "pzl");

  bool empty() const { return text_.empty(); }
  // A MarkupContent.
  std::string json() const;

 private:
  bool in_markdown_;
  std::string text_;
};

// How a declaration begins: "def total(c)", "for a, b in pairs(row)". It is cut short.
std::string head_of(const Source& source, const lang::Declaration& declaration);
// The comment lines just above a declaration's statement, and the one at its end.
std::string comment_on(const Source& source, const lang::Declaration& declaration);
// The comment lines with which a file begins.
std::string opening_comment(std::string_view text);

}  // namespace pzl::lsp

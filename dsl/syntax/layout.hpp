// The language ignores layout. It only helps to guess where something that was left open should
// have been closed.
#pragma once

#include <algorithm>
#include <string_view>

#include "dsl/vocabulary.hpp"

namespace pzl::lang {

// How the first line of a text begins.
struct LineStart {
  explicit LineStart(std::string_view text)
      : indent(std::min(text.find_first_not_of(" \t"), text.size())), rest(text.substr(indent)) {}

  bool is_blank() const { return rest.empty() || rest[0] == '\n' || rest[0] == '#'; }
  // Whether it looks like the statement after one that is indented so far.
  bool follows(std::size_t statement_indent) const {
    if (indent > statement_indent) return false;
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t\n"));
    return word == "for" || word == "if" || std::ranges::count(kStatementWords, word) > 0;
  }

  std::size_t indent;
  std::string_view rest;
};

// The line end in a picture after which a statement seems to begin, or else the size of the text.
inline std::size_t likely_picture_end(std::string_view text, std::size_t statement_indent) {
  for (std::size_t at = text.find('\n'); at < text.size(); at = text.find('\n', at + 1)) {
    const LineStart line(text.substr(at + 1));
    if (line.follows(statement_indent) || line.rest.starts_with("}\n")) return at;
  }
  return text.size();
}

}  // namespace pzl::lang

// The user's own text, rewritten for a message that shows what to type.
#pragma once

#include <string>

#include "dsl/syntax/token.hpp"

namespace pzl::lang {

// An expression without its comments and line ends.
std::string on_one_line(std::string_view expression);

// An entry for `all`, `any`, `count`, `sum` or `product` that changes nothing unless the condition
// holds. Both texts bind at least as tightly as `and`.
std::string guarded(std::string_view function, std::string_view condition, std::string_view entry);

struct Respelling {
  std::string text;    // On one line. Empty if there is none.
  std::string remark;  // What else must change for it to work, to follow it in a sentence.
};

// The statement that begins at token `start` and goes wrong at `fault`, with MiniZinc's spellings
// turned into ours. Of a block only the head is given, up to its `{`. The text is known to parse.
Respelling respell_minizinc(const Tokens& tokens, std::size_t start, std::size_t fault);

}  // namespace pzl::lang

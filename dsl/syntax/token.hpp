// A file as a string of tokens, one byte each. The grammar reads that string.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/stop.hpp"
#include "dsl/diagnostic.hpp"
#include "dsl/vocabulary.hpp"

namespace pzl::lang {

using Symbol = Id<struct SymbolTag>;

// Gives each name a number.
class Symbols {
 public:
  Symbol intern(std::string_view name);
  std::string_view name(Symbol symbol) const { return names_[symbol]; }

 private:
  std::unordered_map<std::string, Symbol> numbers_;
  std::vector<std::string_view> names_;
};

// Tokens that stand for many texts. END is a line end that counts, or ";". TEXT is a part of an
// f-string, between OPEN_F and CLOSE_F. CHOOSE is an `if` that has an `else` in its expression. BAD
// is anything that the language lacks.
inline constexpr auto kTokenClasses = std::to_array<std::string_view>(
    {"END", "NUMBER", "STRING", "PICTURE", "OPEN_F", "TEXT", "CLOSE_F", "CHOOSE", "BAD"});

// The longer of two that begin alike comes first.
inline constexpr auto kPunctuation =
    std::to_array<std::string_view>({"(",  ")",  "[",  "]",  "{", "}",  ",", ":",
                                     "==", "!=", "<=", ">=", "=", "<",  ">", "..",
                                     ".",  "+",  "-",  "**", "*", "//", "/", "%"});

// A token's code is its place here. All from the first statement word on can be names.
inline constexpr auto kSpellings = [] {
  std::array<std::string_view, kTokenClasses.size() + kPunctuation.size() + kReservedWords.size() +
                                   kStatementWords.size() + kClauseWords.size() +
                                   kLatticeWords.size() + 1>
      all;
  auto* next = all.data();
  const auto add = [&](const auto& words) { next = std::copy(words.begin(), words.end(), next); };
  add(kTokenClasses);
  add(kPunctuation);
  add(kReservedWords);
  add(kStatementWords);
  add(kClauseWords);
  add(kLatticeWords);
  *next = "NAME";
  return all;
}();

// The code of a token. A misspelt one does not compile.
consteval char token(std::string_view spelling) {
  char code = 0;
  while (kSpellings.at(code) != spelling) ++code;
  return code;
}

constexpr bool is_name_token(char code) { return code >= token(kStatementWords[0]); }
constexpr bool is_reserved_token(char code) {
  return code >= token(kReservedWords[0]) && !is_name_token(code);
}
constexpr bool is_statement_token(char code) {
  return is_name_token(code) && code <= token(kStatementWords.back());
}

struct Tokens {
  struct Extent {
    std::uint32_t begin, end;
  };

  FileId file;
  std::string_view source;
  std::string codes;  // The last is END.
  std::vector<Extent> extents;

  Span span(std::size_t at) const { return {file, extents[at].begin, extents[at].end}; }
  std::string_view text(std::size_t at) const {
    return source.substr(extents[at].begin, extents[at].end - extents[at].begin);
  }
  // Whether it is the empty BAD token that spoils a statement which had to be mended.
  bool is_mend(std::size_t at) const { return codes[at] == token("BAD") && text(at).empty(); }
};

// Drops comments, spaces and the line ends that do not count. Throws Fault if a bracket, string or
// picture is not closed.
Tokens tokenise(std::string_view source, FileId file, const Stop& stop);

// The same for text that is being typed: each such fault is added to `errors`, and what is open is
// closed where its statement seems to end. Throws Fault only at the limit of errors.
Tokens tokenise_mending(std::string_view source, FileId file, const Stop& stop,
                        std::vector<Diagnostic>& errors);

}  // namespace pzl::lang

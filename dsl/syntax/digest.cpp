// Checkpoints store what is computed here, so it must never change for a given file. That is why
// tokens are hashed by their text and not by their codes.
#include <utility>

#include "base/hash.hpp"
#include "base/unicode.hpp"
#include "dsl/syntax/builder.hpp"

namespace pzl::lang {
namespace {

// A picture without its blank lines, indentation and padding. Tabs may mean positions, and stay.
std::string without_layout(std::string_view picture) {
  const bool tabbed = [&] {
    bool in_row = false;
    for (const char byte : picture) {
      if (byte == '\t' && in_row) return true;
      in_row = byte != '\n' && (in_row || (byte != ' ' && byte != '\t'));
    }
    return false;
  }();
  std::string kept;
  bool gap = false;
  for (std::size_t at = 0; at < picture.size();) {
    const Character next = character_at(picture, at);
    const bool row_start = kept.empty() || kept.back() == '\n';
    if (next.code == '\n') {
      if (!row_start) kept += '\n';
    } else if (is_space(next.code) && !(tabbed && next.code == '\t')) {
      gap = true;
    } else if (!is_invisible(next.code)) {
      if (std::exchange(gap, false) && !row_start) kept += ' ';
      kept += picture.substr(at, next.size);
    }
    at += next.size;
  }
  if (kept.ends_with('\n')) kept.pop_back();
  // With no line end in a picture, "/" ends rows.
  const bool slash_is_mark =
      picture.find('\n') != std::string_view::npos && picture.find('/') != std::string_view::npos;
  return slash_is_mark ? kept + '\n' : kept;
}

std::string plain_text(char code, std::string_view text) {
  std::string plain(text);
  if (code == token("PICTURE")) return R"(""")" + without_layout(text.substr(3, text.size() - 6));
  if (code == token("STRING") || code == token("TEXT")) return with_plain_spaces(text);
  if (code == token("NUMBER")) std::erase(plain, '_');
  return code == token("-") ? "-" : plain;
}

}  // namespace

void Digest::add(std::uint64_t number) {
  high = hash_onto(high, number);
  low = hash_onto(low, scramble(number + high));
}

void Digest::add(std::string_view text) {
  add(text.size());
  std::uint64_t word = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    word = word << 8 | static_cast<unsigned char>(text[at]);
    if (at % 8 == 7 || at + 1 == text.size()) add(word);
  }
}

Digest digest_tokens(const Tokens& tokens, std::span<const Tokens::Extent> skipped) {
  Digest digest;
  for (std::size_t at = 0; at < tokens.codes.size(); ++at) {
    if (!skipped.empty() && at == skipped.front().begin) {
      at = skipped.front().end - 1;
      skipped = skipped.subspan(1);
      continue;
    }
    const char code = tokens.codes[at];
    const bool file_name =
        code == token("STRING") && at > 0 && tokens.codes[at - 1] == token("use");
    if (code != token("END") && !file_name) digest.add(plain_text(code, tokens.text(at)));
  }
  return digest;
}

}  // namespace pzl::lang

#include "verbs/lsp/markup.hpp"

#include "base/json.hpp"
#include "base/unicode.hpp"

namespace pzl::lsp {
namespace {

constexpr std::size_t kLongestHead = 160, kLongestComment = 2000;

std::string cut_to(std::string_view text, std::size_t size) {
  while (size < text.size() && (text[size] & 0xC0) == 0x80) ++size;
  return std::string(text.substr(0, size)) + (size < text.size() ? " ..." : "");
}

std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

// What follows its `#`, as a line. Nothing if the line holds anything else.
std::optional<std::string> comment_in(std::string_view line) {
  const std::size_t hash = line.find_first_not_of(" \t");
  if (hash == std::string_view::npos || line[hash] != '#') return std::nullopt;
  return std::string(line.substr(hash + (line.substr(hash).starts_with("# ") ? 2 : 1))) + '\n';
}

}  // namespace

void Markup::add_prose(std::string_view markdown) {
  text_.append(text_.empty() ? "" : "\n\n").append(markdown);
}

void Markup::add_verbatim(std::string_view text, std::string_view language) {
  std::string lines;
  for (std::size_t at = 0; at < text.size();) {
    std::string line(first_line(text.substr(at)));
    std::ranges::replace(line, '\t', ' ');
    lines.append(at == 0 ? "" : "\n").append(printable(line));
    at += line.size() + 1;
  }
  if (lines.empty()) return;
  if (!in_markdown_) return add_prose(lines);
  std::string fence = "```";
  while (lines.find(fence) != std::string::npos) fence += fence;
  add_prose(fence + std::string(language) + '\n' + lines + '\n' + fence);
}

std::string Markup::json() const {
  return JsonObject()
      .text("kind", in_markdown_ ? "markdown" : "plaintext")
      .text("value", text_)
      .str();
}

std::string head_of(const Source& source, const lang::Declaration& declaration) {
  using Kind = lang::Declaration::Kind;
  const lang::Tokens& tokens = source.outline.tokens;
  const Kind kind = declaration.kind;
  const bool is_whole = kind == Kind::Var || kind == Kind::Loop || kind == Kind::Axis;
  std::size_t last = declaration.name;
  const auto goes_on = [&] {
    if (is_whole) return last + 1 < declaration.head.end;
    return (kind == Kind::Def || kind == Kind::Argument) && last + 1 < tokens.codes.size() &&
           tokens.codes[last] != lang::token(")") && tokens.codes[last + 1] != lang::token("END");
  };
  const std::size_t begin = tokens.extents[declaration.head.begin].begin;
  while (goes_on() && tokens.extents[last].end - begin <= kLongestHead) ++last;
  return cut_to(tokens.source.substr(begin, tokens.extents[last].end - begin), kLongestHead);
}

std::string comment_on(const Source& source, const lang::Declaration& declaration) {
  using Kind = lang::Declaration::Kind;
  if (declaration.kind == Kind::Loop || declaration.kind == Kind::Argument) return "";
  const lang::Tokens& tokens = source.outline.tokens;
  std::size_t first = declaration.head.begin;
  if (first > 0 && tokens.codes[first - 1] == lang::token("helper")) --first;
  // Between two tokens there is no string for a `#` to hide in.
  const std::size_t gap = first == 0 ? 0 : tokens.extents[first - 1].end;
  std::string_view above = tokens.source.substr(gap, tokens.extents[first].begin - gap);
  const bool begins_line = gap == 0 || tokens.source[gap - 1] == '\n' || tokens.source[gap] == '\n';
  std::string comment;
  for (std::size_t end = above.rfind('\n');
       end != std::string_view::npos && comment.size() < kLongestComment;) {
    above = above.substr(0, end);
    end = above.rfind('\n');
    const auto line = comment_in(above.substr(end + 1));
    if (!line || (end == std::string_view::npos && !begins_line)) break;
    comment.insert(0, *line);
  }
  const std::size_t after = tokens.extents[declaration.head.end - 1].end;
  comment += comment_in(first_line(tokens.source.substr(after, kLongestComment))).value_or("");
  return cut_to(comment, kLongestComment);
}

std::string opening_comment(std::string_view text) {
  std::string comment;
  while (const std::optional<std::string> line = comment_in(first_line(text))) {
    comment += *line;
    text.remove_prefix(std::min(first_line(text).size() + 1, text.size()));
  }
  return cut_to(comment, kLongestComment);
}

}  // namespace pzl::lsp

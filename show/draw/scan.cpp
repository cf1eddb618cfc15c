#include "show/draw/scan.hpp"

#include <algorithm>
#include <utility>

#include "base/unicode.hpp"

namespace pzl {
namespace {

struct Token {
  std::string text;
  char wall = ' ';      // The last wall since the token before, in ASCII.
  bool framed = false;  // Whether a bracket opens before it.
};

struct TextLine {
  std::size_t number = 0;
  std::string drawn;  // From its first visible character, with walls in ASCII.
  std::vector<Token> tokens;
  bool only_walls = false;
};

// One line of a sheet that has something to read.
struct SheetLine {
  std::span<const Stroke> strokes;
  std::vector<const Stroke*> words;
};

// What the drawing character at the front of `text` is in ASCII, and its length in bytes.
std::pair<char, std::size_t> ascii_front(std::string_view text) {
  constexpr std::pair<char, std::string_view> kSame[] = {
      {' ', "\t \r \u00a0"},        {'-', "─"},  {'|', "│"}, {'/', "╱"}, {'\\', "╲"},
      {'+', "• ┌ ┬ ┐ ├ ┼ ┤ └ ┴ ┘"}, {'`', "‹ ›"}};
  if (text[0] >= ' ' && text[0] <= '~') return {text[0], 1};
  const std::string_view front = text.substr(0, character_at(text, 0).size);
  for (const auto& [ascii, drawn] : kSame) {
    if (drawn.find(front) != drawn.npos && character_at(text, 0).valid)
      return {ascii, front.size()};
  }
  return {text[0], 1};
}

TextLine scan_line(std::string_view text, bool outlined) {
  const std::string_view breaks = outlined ? " []`()|/\\" : " []`";
  TextLine line;
  Token token;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size();) {
    const auto [c, length] = ascii_front(text.substr(at));
    if (c != ' ' || !line.drawn.empty()) line.drawn += c;
    if (c == '"') quoted = !quoted;
    if (quoted || breaks.find(c) == breaks.npos) {
      token.text += text.substr(at, length);
    } else {
      if (!token.text.empty()) line.tokens.push_back(std::exchange(token, {}));
      if (c == '(' || c == '[' || c == '`') token.framed = true;
      if (c == '|' || c == '/' || c == '\\') token.wall = c;
    }
    at += length;
  }
  if (!token.text.empty()) line.tokens.push_back(token);
  line.only_walls = line.drawn.find_first_not_of(" -|/\\+") == line.drawn.npos;
  return line;
}

bool is_caption(const std::string& drawn) {
  return std::ranges::any_of(std::array{"layer ", "from (", "values", "pieces"},
                             [&](const char* start) { return drawn.starts_with(start); });
}

std::vector<TextLine> text_lines(const Sheet& sheet, std::string_view text) {
  std::vector<TextLine> lines;
  for (std::size_t number = 0; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    TextLine line =
        scan_line(without_colour(text.substr(0, end)), sheet.form != Sheet::Form::Picture);
    text.remove_prefix(std::min(end + 1, text.size()));
    line.number = number;
    const bool only_links = sheet.form == Sheet::Form::Balls && line.only_walls;
    if (line.drawn.empty() || only_links || (!sheet.captions.empty() && is_caption(line.drawn))) {
      continue;
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

std::vector<SheetLine> sheet_lines(const Sheet& sheet) {
  using Kind = Stroke::Kind;
  std::vector<SheetLine> lines;
  for (auto first = sheet.strokes.begin(); first != sheet.strokes.end();) {
    const auto end = std::find_if(first, sheet.strokes.end(),
                                  [&](const Stroke& stroke) { return stroke.row != first->row; });
    SheetLine line{{first, end}, {}};
    for (const Stroke& stroke : line.strokes) {
      if (stroke.kind == Kind::Label || stroke.kind == Kind::Dot || stroke.kind == Kind::Divider) {
        line.words.push_back(&stroke);
      }
    }
    if (first->kind != Kind::Caption && first->kind != Kind::Link) lines.push_back(std::move(line));
    first = end;
  }
  return lines;
}

bool matches(const Sheet& sheet, const SheetLine& expected, const TextLine& line) {
  if (expected.words.empty()) return line.only_walls;
  return std::ranges::equal(expected.words, line.tokens, [&](const Stroke* word, const Token& t) {
    if (word->kind == Stroke::Kind::Dot) return t.text == "." || t.text == "·";
    if (word->kind == Stroke::Kind::Divider) return t.text == "|";
    return t.framed || sheet.form != Sheet::Form::Balls;
  });
}

void read_line(const SheetLine& expected, const TextLine& line, ScannedSheet& found) {
  for (std::size_t i = 0; i < expected.words.size(); ++i) {
    const Stroke& word = *expected.words[i];
    if (word.kind != Stroke::Kind::Label) continue;
    found.labels[word.spot] = line.tokens[i].text;
    if (word.other != kNoSpot && line.tokens[i].wall != " -|/\\"[static_cast<int>(word.glyph)]) {
      found.gaps.emplace_back(word.spot, word.other);
    }
  }
  if (!expected.words.empty()) return;
  // The line's first stroke is part of the board's rim, which is always drawn.
  for (const Stroke& stroke : expected.strokes) {
    if (stroke.kind != Stroke::Kind::Wall || stroke.other == kNoSpot) continue;
    const std::size_t at = stroke.column + stroke.width / 2 - expected.strokes[0].column;
    if (at >= line.drawn.size() || line.drawn[at] == ' ') {
      found.gaps.emplace_back(stroke.spot, stroke.other);
    }
  }
}

class SheetFinder {
 public:
  SheetFinder(const Sheet& sheet, std::size_t spots, std::string_view text)
      : sheet_(sheet),
        spots_(spots),
        wanted_(sheet_lines(sheet)),
        lines_(text_lines(sheet, text)) {}

  std::optional<ScannedSheet> find_outlined() const {
    for (std::size_t start = 0; start < lines_.size(); ++start) {
      if (auto found = read_at(start)) return found;
    }
    return std::nullopt;
  }

  std::optional<ScannedSheet> find_picture(
      const std::function<bool(const std::string&)>& plausible) const {
    const auto score = [&](std::size_t start) -> std::size_t {
      const std::optional<ScannedSheet> found = read_at(start);
      return found ? std::ranges::count_if(found->labels, plausible) : 0;
    };
    // A row that adjoins the picture makes it another picture, and not this board.
    const auto is_extra_row = [&](std::size_t inner, std::size_t outer) {
      return outer < lines_.size() &&
             lines_[std::max(inner, outer)].number == lines_[std::min(inner, outer)].number + 1 &&
             std::ranges::all_of(lines_[outer].tokens, [&](const Token& token) {
               return token.text == "." || token.text == "|" || plausible(token.text);
             });
    };
    for (std::size_t start = 0; start < lines_.size(); ++start) {
      const std::size_t here = score(start);
      // A title may have as many words as a row has cells.
      if (2 * here <= spots_ || score(start + 1) > here) continue;
      const std::size_t last = start + wanted_.size() - 1;
      if (is_extra_row(start, start - 1) || is_extra_row(last, last + 1)) break;
      return read_at(start);
    }
    return std::nullopt;
  }

 private:
  std::optional<ScannedSheet> read_at(std::size_t start) const {
    if (wanted_.empty() || start + wanted_.size() > lines_.size()) return std::nullopt;
    for (std::size_t i = 0; i < wanted_.size(); ++i) {
      if (!matches(sheet_, wanted_[i], lines_[start + i])) return std::nullopt;
    }
    ScannedSheet found{std::vector<std::string>(spots_), {}};
    for (std::size_t i = 0; i < wanted_.size(); ++i)
      read_line(wanted_[i], lines_[start + i], found);
    return found;
  }

  const Sheet& sheet_;
  std::size_t spots_;
  std::vector<SheetLine> wanted_;
  std::vector<TextLine> lines_;
};

}  // namespace

std::string without_colour(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) == "\x1b[") {
      i = std::min(text.find_first_not_of("0123456789;", i + 2), text.size());
    } else {
      plain += text[i];
    }
  }
  return plain;
}

std::optional<ScannedSheet> scan_sheet(const Sheet& sheet, std::size_t spots, std::string_view text,
                                       const std::function<bool(const std::string&)>& plausible) {
  const SheetFinder finder(sheet, spots, text);
  return sheet.form == Sheet::Form::Picture ? finder.find_picture(plausible)
                                            : finder.find_outlined();
}

}  // namespace pzl

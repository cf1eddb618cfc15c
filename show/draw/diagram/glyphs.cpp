#include "show/draw/diagram/glyphs.hpp"

#include <algorithm>

#include "base/unicode.hpp"

namespace pzl::diagram {
namespace {

// By Pen, then level, upright, rising and falling.
constexpr std::string_view kPenGlyphs[][4] = {
    {" ", " ", " ", " "}, {"─", "│", "╱", "╲"}, {"┄", "┆", "·", "·"}, {"─", "│", "╱", "╲"},
    {"┅", "┇", "·", "·"}, {"━", "┃", "╱", "╲"}, {"═", "║", "╱", "╲"}};
constexpr std::string_view kAsciiPenGlyphs[] = {"    ", "-|/\\", ".:..", "-|/\\",
                                                "~!..", "-|/\\", "=H/\\"};

// Indexed by the arms up, right, down and left as digits: in base 3 for none, light and heavy, and
// in base 2 for none and double. Each is 3 bytes long; the first is not used.
constexpr std::string_view kJoints =
    "•╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳"
    "╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈"
    "╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";
constexpr std::string_view kDoubleJoints = "•═║╗══╔╦║╝║╣╚╩╠╬";

constexpr std::pair<char, std::string_view> kStandIns[] = {
    {'>', "→▶►▷⇒≥"}, {'<', "←◀◄◁⇐≤"}, {'^', "↑▲△∧⇑"}, {'v', "↓▼▽∨⇓"}, {'*', "★☆✱✦✹☀◆◇♦•"},
    {'@', "●⬤"},     {'O', "○◯"},     {'#', "■█▓"},   {'T', "♣♠"},    {'x', "×✕✗"},
    {'/', "÷╱↗↙"},   {'\\', "╲↘↖"},   {'-', "−–—─━"}, {'|', "│┃"},    {'+', "┌┐└┘├┤┬┴┼"},
    {'.', "·"},      {'~', "≈∼"},     {'K', "♔♚"},    {'Q', "♕♛"},    {'R', "♖♜"},
    {'B', "♗♝"},     {'N', "♘♞"},     {'P', "♙♟"},    {'=', "═"},     {'H', "║"}};

bool is_among(std::string_view glyph, std::string_view glyphs) {
  return !glyph.empty() && character_at(glyph, 0).size == glyph.size() &&
         glyphs.find(glyph) != glyphs.npos;
}

}  // namespace

Glyph slope_of(Point step) {
  if (step.y == 0) return Glyph::Level;
  if (step.x == 0) return Glyph::Upright;
  return (step.x > 0) == (step.y > 0) ? Glyph::Falling : Glyph::Rising;
}

void Arms::add(Point way, Pen pen) {
  if (pen == Pen::None) return;
  if (way.x != 0 && way.y != 0) {
    ++(slope_of(way) == Glyph::Rising ? rising : falling);
  } else {
    straight[way.y < 0 ? 0 : way.x > 0 ? 1 : way.y > 0 ? 2 : 3] = pen;
  }
}

std::string_view line_glyph(Pen pen, Glyph slope, bool ascii) {
  const int row = static_cast<int>(pen), column = static_cast<int>(slope) - 1;
  return ascii ? kAsciiPenGlyphs[row].substr(column, 1) : kPenGlyphs[row][column];
}

std::string_view joint_glyph(const Arms& arms, bool ascii) {
  if (arms.empty()) return ascii ? "." : "·";
  if (arms.rising + arms.falling > 0) {
    if (arms.is_straight() || arms.rising * arms.falling > 0 || arms.rising + arms.falling != 2)
      return ascii ? "+" : "•";
    return line_glyph(Pen::Light, arms.rising > 0 ? Glyph::Rising : Glyph::Falling, ascii);
  }
  const auto [up, right, down, left] = arms.straight;
  if (up == down && left == right && (up == Pen::None || left == Pen::None))
    return line_glyph(std::max(up, left), up == Pen::None ? Glyph::Level : Glyph::Upright, ascii);
  if (ascii) return "+";
  std::size_t weights = 0, doubles = 0;
  bool all_double = true;
  for (const Pen pen : arms.straight) {
    weights = 3 * weights + (pen == Pen::None ? 0 : pen <= Pen::Light ? 1 : 2);
    doubles = 2 * doubles + (pen == Pen::Double ? 1 : 0);
    all_double = all_double && (pen == Pen::None || pen == Pen::Double);
  }
  return all_double ? kDoubleJoints.substr(3 * doubles, 3) : kJoints.substr(3 * weights, 3);
}

int strands_in(std::string_view glyph, Glyph slope) {
  // By slope. Word processors turn a hyphen into a dash.
  constexpr std::string_view kSingle[] = {"", "-─━_–—−", "|│┃", "/╱╳X", "\\╲╳X"};
  constexpr std::string_view kTwofold[] = {"", "=═", "H║", "", ""};
  const auto index = static_cast<int>(slope);
  return is_among(glyph, kSingle[index]) ? 1 : is_among(glyph, kTwofold[index]) ? 2 : 0;
}

bool is_line_glyph(std::string_view glyph) {
  if (glyph.empty()) return false;
  const char32_t code = character_at(glyph, 0).code;
  return (code >= U'─' && code <= U'╿') || is_among(glyph, "-|/\\+.:~!=HX_·•–—−");
}

std::string_view without_blanks(std::string_view text) {
  std::size_t begin = text.size(), end = text.size();
  for (std::size_t at = 0; at < text.size();) {
    const Character next = character_at(text, at);
    at += next.size;
    if (is_space(next.code)) continue;
    begin = std::min(begin, at - next.size);
    end = at;
  }
  return text.substr(begin, end - begin);
}

std::vector<std::string_view> columns_of(std::string_view text) {
  std::vector<std::string_view> columns;
  columns.reserve(text.size());
  for (std::size_t at = 0; at < text.size();) {
    const bool is_ascii = ((text[at] | (at + 1 < text.size() ? text[at + 1] : 0)) & 0x80) == 0;
    const std::string_view glyph = text.substr(at, is_ascii ? 1 : glyph_size(text, at));
    at += glyph.size();
    columns.push_back(glyph);
    for (std::size_t width = is_ascii ? 1 : display_width(glyph); width > 1; --width)
      columns.push_back(text.substr(at, 0));
  }
  return columns;
}

std::string ascii_spelling(std::string_view text) {
  std::string spelled;
  for (const std::string_view glyph : columns_of(text)) {
    const auto stands_in = [&](const auto& entry) { return is_among(glyph, entry.second); };
    const auto* const entry =
        glyph.size() > 1 ? std::ranges::find_if(kStandIns, stands_in) : std::end(kStandIns);
    spelled += entry == std::end(kStandIns) ? glyph : std::string_view(&entry->first, 1);
  }
  return spelled;
}

}  // namespace pzl::diagram

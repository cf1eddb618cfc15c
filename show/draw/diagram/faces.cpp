#include "show/draw/diagram/faces.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/unicode.hpp"
#include "engine/model/visible.hpp"

namespace pzl::diagram {
namespace {

using Style = Drawing::Style;

// By Face::Fill and Face::Ring, then by whether it is ASCII.
constexpr std::string_view kFills[][2] = {{" ", " "}, {"░", ":"}, {"█", "#"}, {"▓", "#"}};
// Alone, and on either side of a text.
constexpr std::string_view kRings[][2][3] = {{{"", "", ""}, {"", "", ""}},
                                             {{"○", "(", ")"}, {"O", "(", ")"}},
                                             {{"●", "◖", "◗"}, {"@", "{", "}"}}};

bool is_fill(std::string_view glyph) {
  return std::ranges::any_of(
      kFills, [&](const auto& fill) { return glyph == fill[0] || glyph == fill[1]; });
}

// A kakuro's stroke stays in the middle of its square.
std::string split_block(const std::string& text, std::string_view fill, bool ascii) {
  const std::size_t stroke = text.find('\\');
  if (stroke == text.npos) return text;
  std::string down = text.substr(0, stroke), across = text.substr(stroke + 1);
  while (display_width(down) < display_width(across)) down.insert(0, fill);
  while (display_width(across) < display_width(down)) across += fill;
  return down + (ascii ? "\\" : "╲") + across;
}

}  // namespace

// A mark that only says where to shade or to put a circle, such as "#", is not shown.
bool has_text(const Drawing::Mark& mark) {
  const Style style = mark.look.style;
  if (style == Style::Circle || style == Style::Disc) return mark.is_integer;
  if (style == Style::Block || style == Style::Shaded) {
    return mark.text.find_first_of("0123456789") != mark.text.npos ||
           (style == Style::Block && mark.text == "\\");
  }
  return style == Style::Sign || !mark.text.empty();
}

void Face::add(const Drawing::Mark& mark) {
  const Style style = mark.look.style;
  const bool is_round = style == Style::Circle || style == Style::Disc;
  if (style == Style::Block) *this = {.fill = Fill::Block};
  if (style == Style::Shaded && fill == Fill::None) fill = Fill::Grey;
  if (is_round) ring = style == Style::Circle ? Ring::Circle : Ring::Disc;
  if (has_text(mark)) {
    std::string shown = printable(style == Style::Sign ? mark.look.sign : mark.text);
    // The totals of two cages may share a corner.
    if (style == Style::Corner && is_clue && !mark.is_there.valid()) shown = text + ' ' + shown;
    text = display_width(shown) == 0 ? "" : shown;
    ascii_text = ascii_spelling(text);
    is_clue = !mark.is_there.valid();
  } else if (is_round && text == mark.text) {
    text = ascii_text = "";
  }
}

std::string Face::body(bool ascii) const {
  std::string shown = ascii && !ascii_text.empty() ? ascii_text : text;
  if (fill == Fill::Block) shown = split_block(shown, fill_glyph(ascii), ascii);
  const auto& [alone, left, right] = kRings[static_cast<int>(ring)][ascii];
  return shown.empty() ? std::string(alone) : shown.insert(0, left).append(right);
}

std::string_view Face::fill_glyph(bool ascii) const {
  return kFills[static_cast<int>(fill)][ascii];
}

std::int64_t Face::width() const {
  const std::int64_t widest =
      std::max(std::ssize(columns_of(body(false))), std::ssize(columns_of(body(true))));
  if (fill == Fill::None) return widest;
  const bool is_split = fill == Fill::Block && text.find('\\') != text.npos;
  return std::max<std::int64_t>(3, widest + (is_split ? 0 : 2));
}

std::string Face::key(bool ascii) const {
  const std::string flank(fill_glyph(ascii));
  return key_of(flank + body(ascii) + flank);
}

std::string key_of(std::string_view drawn) {
  std::string key;
  for (const std::string_view glyph : columns_of(drawn)) {
    if (glyph.empty() || is_space(character_at(glyph, 0).code) || is_bracket(glyph)) continue;
    if (!is_fill(glyph) || !key.ends_with(glyph)) key += glyph;
  }
  return key;
}

std::string_view core_of(std::string_view drawn) {
  const std::vector<std::string_view> glyphs = columns_of(drawn);
  const auto is_outer = [](std::string_view glyph) {
    return is_fill(glyph) || is_bracket(glyph) || glyph == "(" || glyph == ")" || glyph == "{" ||
           glyph == "}" || glyph == "◖" || glyph == "◗" || glyph == "\u00a0";
  };
  const auto first = std::ranges::find_if_not(glyphs, is_outer);
  if (first == glyphs.end()) return drawn.substr(0, 0);
  const auto last = std::find_if_not(glyphs.rbegin(), glyphs.rend(), is_outer);
  return {first->data(), last->data() + last->size()};
}

bool is_all_lines(std::string_view drawn) {
  return std::ranges::all_of(columns_of(drawn), is_line_glyph);
}

ValueFaces::ValueFaces(const Model& model, bool over_lines)
    : model_(model), labels_(model, true), over_lines_(over_lines) {
  if (!has_visible_values(model)) return;
  const Domain& domain = model.domains[model.board_domain];
  const auto count = static_cast<SlotValue>(domain.values.size());
  std::vector<SlotValue> plain;
  for (SlotValue value = 0; value < count; ++value) {
    if (has_look(value)) continue;
    plain.push_back(value);
    if (domain.sort != Sort::Number) keep(value, {labels_.label(value)});
  }
  for (const Drawing::Value& value : drawing_of(model).values) {
    keep(value.value, look_of(value));
    samples_.push_back(value.value);
  }
  if (plain.empty()) return;
  const auto width = [&](SlotValue value) { return face(value).width(); };
  const SlotValue widest = domain.sort == Sort::Number
                               ? std::ranges::max(plain.front(), plain.back(), {}, width)
                               : std::ranges::max(plain, {}, width);
  samples_.push_back(widest);
  samples_.push_back(widest == plain.front() ? plain.back() : plain.front());
  sort_unique(samples_);
}

// Values that share a look show their labels too.
Face ValueFaces::look_of(const Drawing::Value& value) const {
  const Style style = value.look.style;
  const std::string label = labels_.label(value.value);
  Face face;
  if (style == Style::Sign) {
    face.add({.look = value.look});
    face.is_clue = false;
    const auto is_wide = [](char c) { return (c & 0x80) != 0; };
    if (std::ranges::any_of(face.ascii_text, is_wide)) face.ascii_text = label;
  } else if (style != Style::Blank) {
    face.add({.look = value.look});
    if (style == Style::Shaded) face.fill = Face::Fill::Black;
    const auto is_alike = [&](const Drawing::Value& other) { return other.look.style == style; };
    if (std::ranges::count_if(drawing_of(model_).values, is_alike) > 1) face.text = label;
  }
  if (is_taken(face)) face.ascii_text = label;
  if (is_taken(face) || (face.text.empty() && !face.ascii_text.empty())) face.text = label;
  return face;
}

bool ValueFaces::is_taken(const Face& face) const {
  return std::ranges::any_of(std::array{false, true}, [&](bool ascii) {
    const std::string key = face.key(ascii);
    const SlotValue rival = find(key);
    return key == kOpenLabel || by_key_.contains(key) || (rival != kOpen && !has_look(rival));
  });
}

void ValueFaces::keep(SlotValue value, Face face) {
  if (face.ascii_text.empty()) face.ascii_text = face.text;
  const bool has_blank = std::ranges::any_of(drawing_of(model_).values, [](const auto& other) {
    return other.look.style == Style::Blank;
  });
  const auto is_mistakable = [&] {
    const bool is_line = is_all_lines(face.key(false)) || is_all_lines(face.key(true));
    return by_key_.contains(face.key(false)) || by_key_.contains(face.key(true)) ||
           (is_line && over_lines_ && has_blank && !face.empty());
  };
  while (is_mistakable()) {
    face.text += '\'';
    face.ascii_text += '\'';
  }
  for (const bool ascii : {false, true}) by_key_.emplace(face.key(ascii), value);
  if (face.empty()) blank_ = value;
  faces_.emplace(value, std::move(face));
}

Face ValueFaces::face(SlotValue value) const {
  const auto found = faces_.find(value);
  return found == faces_.end() ? Face{labels_.label(value)} : found->second;
}

SlotValue ValueFaces::find(std::string_view drawn) const {
  if (const auto found = by_key_.find(key_of(drawn)); found != by_key_.end()) return found->second;
  const Domain& domain = model_.domains[model_.board_domain];
  if (domain.sort == Sort::Number) {
    const std::optional<Integer> number = Integer::parse(drawn);
    return number ? domain.find(*number) : kOpen;
  }
  for (const Drawing::Value& value : drawing_of(model_).values) {
    if (labels_.label(value.value) == drawn) return value.value;
  }
  return kOpen;
}

bool ValueFaces::has_look(SlotValue value) const {
  return std::ranges::binary_search(drawing_of(model_).values, value, {}, &Drawing::Value::value);
}

}  // namespace pzl::diagram

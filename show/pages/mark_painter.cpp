#include <algorithm>
#include <map>

#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "engine/reasons/givens.hpp"
#include "show/draw/open_values.hpp"
#include "show/pages/painter.hpp"

namespace pzl {
namespace {

// One character from U+2190 to U+2BFF: arrows, stars, suits, chessmen. They are drawn large.
bool is_lone_symbol(std::string_view text) {
  return text.size() == 3 && text >= "\u2190" && text <= "\u2bff";
}

// A box-drawing character is drawn as rails from the middle of its cell to the sides.
Polygon rails_of(std::string_view text, Vec at) {
  const std::pair<std::string_view, Vec> exits[] = {{"─┐┘┤┬┴┼╴━┓┛┫┳┻╋╸", {-0.5, 0}},
                                                    {"─┌└├┬┴┼╶━┏┗┣┳┻╋╺", {0.5, 0}},
                                                    {"│└┘├┤┴┼╵┃┗┛┣┫┻╋╹", {0, -0.5}},
                                                    {"│┌┐├┤┬┼╷┃┏┓┣┫┳╋╻", {0, 0.5}}};
  Polygon ends;
  for (const auto& [characters, exit] : exits) {
    if (is_lone_symbol(text) && characters.find(text) != text.npos)
      ends.insert(ends.end(), {at, at + exit * 0.8});
  }
  return ends;
}

bool has_digit_in(std::string_view text) { return text.find_first_of("0123456789") != text.npos; }

}  // namespace

// All that stands at one place. Of two texts or two tokens, the later wins.
struct MarkPainter::Stack {
  using Style = Drawing::Style;

  PageColour ground = kPaper;
  Style token = Style::Plain;  // Or Circle, Disc or Block.
  std::string text, corner, note;
  bool is_clue = false;  // The text is printed, not written in.
  bool hides_value = false;
  bool is_crossed = false;  // By a line that must not run through the text.

  void put(const Drawing::Mark& mark) {
    const Style style = mark.look.style;
    if (style == Style::Corner) {
      if (!corner.empty() && !mark.text.empty()) corner += ' ';
      corner += mark.text;
      return;
    }
    const bool is_round = style == Style::Circle || style == Style::Disc;
    const bool is_answer = mark.is_there.valid();
    if (style == Style::Shaded) ground = is_answer ? kShade : kTint;
    if (is_round || style == Style::Block) token = style;
    // The mark that only says where to shade or to put a token, such as "#", is not shown.
    const bool shows_mark = is_round ? mark.is_integer
                                     : style == Style::Plain || has_digit_in(mark.text) ||
                                           (style == Style::Block && mark.text == "\\");
    const std::string& shown = style == Style::Sign ? mark.look.sign : mark.text;
    if (style == Style::Sign || (shows_mark && !shown.empty())) {
      text = shown;
      is_clue = !is_answer;
      hides_value = true;
    } else if (style != Style::Shaded && !mark.text.empty() && text == mark.text) {
      text.clear();
      hides_value = false;
    }
    hides_value |= style == Style::Block;
  }
};

MarkPainter::MarkPainter(const Model& model, const Scene& scene, const LinePainter& lines)
    : model_(model), scene_(scene), lines_(lines), givens_(given_position(model)) {
  if (!scene.is_printed) return;
  std::map<Point, std::uint32_t> places;
  for (const Drawing::Mark& mark : drawing_of(model).marks) {
    std::uint32_t place = scene.tile_at(mark.at);
    if (mark.between) {
      const auto [entry, is_new] = places.emplace(mark.at, scene.tiles.size() + between_.size());
      if (is_new)
        between_.push_back(centre(place) + scene.step(mark.at, mark.at + Point{1, 1}) * 0.5);
      place = entry->second;
    } else if (mark.look.style == Drawing::Style::Plain && has_visible_values(model) &&
               place < model.cells.size() && givens_[place] != kOpen &&
               mark.text == slot_value_name(model, SlotId(place), givens_[place])) {
      continue;  // It is drawn as the value that it gives.
    }
    marks_.push_back({&mark, place});
    if (mark.is_there.valid()) filters_.push_back(mark.is_there);
  }
  filters_ = model.graph.cone(filters_);
}

Vec MarkPainter::centre(std::uint32_t place) const {
  const std::size_t tiles = scene_.tiles.size();
  return place < tiles ? scene_.tiles[place].centre : between_[place - tiles];
}

void MarkPainter::put_value(Stack& stack, std::uint32_t cell, SlotValue value) const {
  using Style = Drawing::Style;
  const bool is_given = givens_[cell] != kOpen || scene_.is_unsolved;
  const Drawing::Look* look = page_look_of(model_, value);
  const Style style = look ? look->style : Style::Plain;
  if (style == Style::Shaded) stack.ground = kShade;
  if (stack.hides_value || style == Style::Shaded) return;
  stack.is_clue = is_given;
  if (style == Style::Circle || style == Style::Disc) {
    if (stack.token == Style::Plain) stack.token = style;
  } else if (style == Style::Sign) {
    stack.text = look->sign;
  } else if (style == Style::Plain || is_given) {
    // A token is all that a given such as "W" needs, but a digit stays in its circle.
    const std::string name = slot_value_name(model_, SlotId(cell), value);
    const bool is_told = stack.token != Style::Plain && (look || !has_digit_in(name));
    if (!is_given || !is_told) stack.text = name;
  }
}

void MarkPainter::paint_ground(const Stack& stack, std::uint32_t place, PageElements& out) const {
  using Layer = PageElement::Layer;
  const bool is_block = stack.token == Drawing::Style::Block;
  const PageColour fill = is_block ? kBlack : stack.ground;
  const bool is_ball =
      scene_.balls && place < scene_.grid_size && drawing_of(model_).grid == Drawing::Grid::Squares;
  if (scene_.is_printed && fill == kPaper && !is_ball) return;
  const Vec at = centre(place), a{0.5, 0.5}, b = a.turned();
  if (scene_.balls) {
    out.push_back(PageElement::circle(Layer::Ground, at, 0.84 * kBallRadius, fill, kInk));
    return;
  }
  out.push_back(PageElement::area(Layer::Ground,
                                  place < scene_.tiles.size()
                                      ? scene_.tiles[place].outline
                                      : Polygon{at - a, at - b, at + a, at + b},
                                  fill, is_block ? kRuling : PageColour()));
}

void MarkPainter::paint_face(const Stack& stack, std::uint32_t place, PageElements& out) const {
  using Style = Drawing::Style;
  using Layer = PageElement::Layer;
  if (stack.token == Style::Plain && stack.text.empty() && stack.note.empty()) return;
  const Vec at = centre(place);
  const bool is_tile = place < scene_.tiles.size();
  const bool is_round = stack.token == Style::Circle || stack.token == Style::Disc;
  PageColour ink = !scene_.is_printed ? kInk : stack.is_clue || scene_.is_unsolved ? kPrint : kPen;
  const PageColour ink_on_light{scene_.is_printed ? ink.hex : kInk.hex};
  if (stack.ground.role.empty()) ink = scene_.is_printed ? kBlack : kInk;
  if (stack.ground == kShade || stack.token == Style::Block) ink = kWhite;
  const bool is_symbol = scene_.is_printed && is_lone_symbol(stack.text);
  double size = is_symbol ? 0.72 : scene_.is_printed ? 0.52 : 0.46;
  double room = place < scene_.grid_size ? 0.76 : 0.84;
  if (const std::size_t stroke = stack.text.find('\\');
      stack.token == Style::Block && stroke != stack.text.npos) {
    const Vec half = Vec{0.48, 0.48} * (scene_.has_corners() ? 1 : 0.6),
              aside = half.turned() * 0.44;
    out.push_back(PageElement::lines(Layer::Token, {at - half, at + half}, 0.025, kWhite));
    out.push_back(PageElement::label(at + aside, stack.text.substr(0, stroke), 0.33, 0.44, ink));
    out.push_back(PageElement::label(at - aside, stack.text.substr(stroke + 1), 0.33, 0.44, ink));
    return;
  }
  if (stack.token == Style::Disc && is_tile && lines_.starts_tube(place)) {
    out.push_back(PageElement::circle(Layer::Tube, at, 0.38, kTube));
  } else if (is_round) {
    const Drawing::Grid grid = drawing_of(model_).grid;
    const bool is_small = !is_tile || grid == Drawing::Grid::Points || grid == Drawing::Grid::Dots;
    const double radius = is_small ? 0.3 : grid == Drawing::Grid::Blank ? 0.42 : 0.37;
    const bool is_disc = stack.token == Style::Disc;
    out.push_back(
        PageElement::circle(Layer::Token, at, radius, is_disc ? kBlack : kWhite, kPrint, 0.035));
    ink = is_disc ? kWhite : ink_on_light;
    size = 1.25 * radius;
    room = 1.6 * radius;
  } else if (const Polygon rails = rails_of(stack.text, at);
             scene_.is_printed && scene_.has_corners() && !rails.empty()) {
    out.push_back(PageElement::lines(Layer::Tube, rails, 0.24, stack.is_clue ? kRuling : kPen));
    return;
  } else if (stack.is_crossed && !stack.text.empty()) {
    const double radius = std::clamp(page_text_width(stack.text, size) / 2 + 0.05, 0.28, 0.42);
    const PageColour fill = stack.token == Style::Block ? kBlack : stack.ground;
    out.push_back(PageElement::circle(Layer::Backing, at, radius, fill));
  }
  const Vec lift{0, stack.note.empty() ? 0 : 0.11}, drop{0, stack.corner.empty() ? 0 : 0.06};
  if (!stack.note.empty()) size = std::min(size, 0.4);
  const bool is_bold = stack.is_clue && !is_symbol;
  out.push_back(PageElement::label(at - lift + drop, stack.text, size, room, ink, is_bold));
  if (!stack.note.empty())
    out.push_back(PageElement::label(at + lift * 2, stack.note, 0.22, 0.6, ink));
}

// It covers the dashes of a cage. A cell that is no square has it at the top.
void MarkPainter::paint_corner(const Stack& stack, std::uint32_t place, PageElements& out) const {
  const bool is_dark = stack.ground == kShade || stack.token == Drawing::Style::Block;
  const double room = scene_.has_corners() ? 0.86 : 0.4;
  const double width = std::min(room, page_text_width(stack.corner, 0.25));
  const Vec at =
      centre(place) + (scene_.has_corners() ? Vec{width / 2 - 0.45, -0.33} : Vec{0, -0.29});
  const Vec a{width / 2, 0.12}, b{width / 2, -0.12};
  if (!is_dark) {
    out.push_back(PageElement::area(PageElement::Layer::Backing, {at - a, at + b, at + a, at - b},
                                    stack.ground));
  }
  const PageColour ink = is_dark ? kWhite : stack.ground.role.empty() ? kBlack : kPrint;
  out.push_back(PageElement::label(at, stack.corner, 0.25, room, ink));
}

void MarkPainter::paint(const Assignment& position, const std::vector<CellPaint>& cells,
                        const std::vector<bool>& linked, PageElements& out) const {
  const Drawing::Grid grid = drawing_of(model_).grid;
  std::vector<Stack> stacks(scene_.tiles.size() + between_.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    stacks[i].ground = cells[i].fill;
    stacks[i].note = cells[i].note + scene_.tiles[i].sign;
    stacks[i].is_crossed =
        linked[i] || grid == Drawing::Grid::Dots || grid == Drawing::Grid::Points;
  }
  const OpenValues filters(model_, filters_, position);
  for (const auto& [mark, place] : marks_) {
    if (mark->is_there.valid() && filters.of(mark->is_there).value_or(0) == 0) continue;
    stacks[place].put(*mark);
    if (mark->between) stacks[place].is_crossed = grid == Drawing::Grid::Squares;
  }
  for (std::uint32_t i = 0; i < cells.size(); ++i) {
    if (scene_.is_printed && has_visible_values(model_)) {
      const SlotValue value = position[i] == kOpen ? givens_[i] : position[i];
      if (value != kOpen) put_value(stacks[i], i, value);
    } else if (!stacks[i].hides_value) {
      stacks[i].text = cells[i].label;
      stacks[i].is_clue = scene_.tiles[i].given;
    }
  }
  for (std::uint32_t place = 0; place < stacks.size(); ++place) {
    // Rails wait in a corner only to leave room for the answer.
    if (scene_.is_unsolved && stacks[place].text.empty() &&
        !rails_of(stacks[place].corner, {}).empty()) {
      std::swap(stacks[place].text, stacks[place].corner);
      stacks[place].is_clue = true;
    }
    paint_ground(stacks[place], place, out);
    paint_face(stacks[place], place, out);
    if (!stacks[place].corner.empty()) paint_corner(stacks[place], place, out);
  }
  std::erase_if(out, [](const PageElement& element) {
    return element.form == PageElement::Form::Centred && element.words.empty();
  });
}

}  // namespace pzl

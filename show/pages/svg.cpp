// Lays out an SVG picture: the title, a figure for each solution, and the legend.
#include "show/pages/svg.hpp"

#include <utility>

#include "base/wording.hpp"
#include "dsl/formats/dlx.hpp"
#include "engine/model/grid.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "engine/reasons/givens.hpp"
#include "show/pages/markup.hpp"
#include "show/pages/pages.hpp"
#include "show/show_lines.hpp"

namespace pzl {
namespace {

constexpr double kMargin = 0.6, kLineHeight = 0.6;
constexpr SvgCanvas::Font kBodyFont{0.38}, kSmallFont{0.34, kFaintInk},
    kTitleFont{0.55, kInk, true};

// Fills lines with phrases, which are never broken.
class Paragraph {
 public:
  explicit Paragraph(double width) : width_(width) {}

  void add(const std::string& phrase, std::string_view gap) {
    const bool fits = !lines_.empty() && SvgCanvas::width_of(lines_.back(), kBodyFont.size) +
                                                 SvgCanvas::width_of(phrase, kBodyFont.size) <
                                             width_;
    if (fits) {
      lines_.back().append(gap).append(phrase);
    } else {
      lines_.push_back(phrase);
    }
  }

  // Begins a line, and breaks it where need be after a comma.
  void add_line(std::string_view text) {
    for (bool is_first = true; is_first || !text.empty(); is_first = false) {
      const std::size_t comma = text.find(", ");
      const std::string phrase(text.substr(0, comma == text.npos ? comma : comma + 1));
      is_first ? lines_.push_back(phrase) : add(phrase, " ");
      text.remove_prefix(std::min(text.size(), phrase.size() + 1));
    }
  }

  Vec size() const {
    Vec size{0, kLineHeight * static_cast<double>(lines_.size())};
    for (const std::string& line : lines_) {
      size.x = std::max(size.x, SvgCanvas::width_of(line, kBodyFont.size));
    }
    return size;
  }

  void draw(SvgCanvas& canvas, Vec at, SvgCanvas::Font font) const {
    for (const std::string& line : lines_) canvas.text(at = at + Vec{0, kLineHeight}, line, font);
  }

 private:
  double width_;
  std::vector<std::string> lines_;
};

// One to a line.
Paragraph options_of(const Model& model, const Assignment& solution) {
  Paragraph text(0);
  for (std::size_t option = 0; option < solution.size(); ++option) {
    if (solution[option] != 0) text.add(lang::dlx_option_line(model, option), "");
  }
  return text;
}

Paragraph variables_of(const Model& model, const Assignment& solution, double width) {
  Paragraph text(width);
  for (const Variable& variable : model.variables) {
    if (!is_visible(model, variable)) continue;
    // A line may break after any comma.
    std::string phrases = variable.name + " = ";
    append_grid(phrases, grid_of(variable), ",\n",
                [&](SlotId slot) { phrases += slot_value_name(model, slot, solution[slot]); });
    const char* gap = "    ";
    for (const std::string_view phrase : split(phrases, '\n'))
      text.add(std::string(phrase), std::exchange(gap, " "));
  }
  return text;
}

Paragraph legend_of(const Model& model, const Scene& scene, double width) {
  Paragraph text(width);
  if (!scene.flavours.empty()) text.add(scene.flavours, "");
  for (std::size_t i = 0; i < scene.pieces.size(); ++i) {
    const std::string& name = piece_name(model, PieceId(i));
    if (name != scene.pieces[i].key) text.add(scene.pieces[i].key + ": " + name, "    ");
  }
  return text;
}

// One solution: the solid view, if any, and beside it the layers with the `var`s and `show` lines
// beneath.
class Figure {
 public:
  Figure(const Model& model, const Scene& scene, std::span<const Assignment> solutions,
         Format format)
      : model_(model),
        scene_(scene),
        shows_(model),
        format_(format),
        text_width_(std::max(scene.size.x, 9.0)) {
    if (!scene.blocks.empty()) solid_ = std::max(9.0, scene.size.y);
    Vec text;
    for (const Assignment& solution : solutions) {
      const Vec size = text_of(solution).size();
      text = {std::max(text.x, size.x), std::max(text.y, size.y)};
    }
    flat_ = {solid_ > 0 ? solid_ + kMargin : 0,
             std::max(0.0, (solid_ - scene.size.y - text.y) / 2)};
    size_ = {flat_.x + std::max(scene.size.x, text.x), std::max(solid_, scene.size.y + text.y)};
  }

  Vec size() const { return size_; }

  void draw(SvgCanvas& canvas, Vec at, const Assignment& solution) const {
    const std::vector<CellPaint> cells = paint_cells(model_, scene_, solution);
    canvas.move_to(at);
    if (solid_ > 0) draw_solid(canvas, model_, scene_, cells, solid_);
    canvas.move_to(at + flat_);
    draw_flat(canvas, model_, scene_, cells);
    text_of(solution).draw(canvas, {0, scene_.size.y}, kBodyFont);
    canvas.move_to({});
  }

 private:
  Paragraph text_of(const Assignment& solution) const {
    if (format_ == Format::Dlx) return options_of(model_, solution);
    Paragraph text = variables_of(model_, solution, text_width_);
    for (const std::string& line : shows_.lines(solution)) text.add_line(line);
    return text;
  }

  const Model& model_;
  const Scene& scene_;
  ShowLines shows_;
  Format format_;
  double text_width_, solid_ = 0;
  Vec flat_, size_;
};

// Returns the far corner.
Vec draw_figures(SvgCanvas& canvas, Vec at, const Figure& figure,
                 std::span<const Assignment> solutions) {
  const Vec heading{0, solutions.size() > 1 ? kLineHeight : 0};
  const Vec step = figure.size() + heading + Vec{2 * kMargin, kMargin};
  const double columns =
      std::ceil(std::sqrt(static_cast<double>(solutions.size()) * step.y / step.x));
  PageBox used;
  used.include(at);
  for (std::size_t i = 0; i < solutions.size(); ++i) {
    const double row = std::floor(static_cast<double>(i) / columns);
    const Vec corner = at + Vec{(static_cast<double>(i) - row * columns) * step.x, row * step.y};
    if (solutions.size() > 1)
      canvas.text(corner + heading * 0.65, std::to_string(i + 1), kSmallFont);
    figure.draw(canvas, corner + heading, solutions[i]);
    used.include(corner + heading + figure.size());
  }
  return used.high;
}

}  // namespace

std::string svg_puzzle(const Model& model, const Part& givens) {
  Assignment position = given_position(model);
  for (const Choice& given : givens) {
    if (!given.denied) position[given.slot] = given.value;
  }
  const Scene scene(model);
  SvgCanvas canvas;
  canvas.move_to({kMargin, kMargin});
  draw_flat(canvas, model, scene, paint_cells(model, scene, position));
  return canvas.finish(scene.size + Vec{2 * kMargin, 2 * kMargin}, page_title(model), "");
}

std::string svg_picture(const Model& model, std::span<const Assignment> solutions,
                        std::string_view count_line, Format format) {
  const Scene scene(model);
  const std::string title = page_title(model);
  SvgCanvas canvas;
  canvas.text({kMargin, kMargin + 0.4}, title, kTitleFont);
  const Vec end = draw_figures(canvas, {kMargin, kMargin + 0.9},
                               Figure(model, scene, solutions, format), solutions);
  const double width = std::max(end.x - kMargin, SvgCanvas::width_of(title, kTitleFont.size));
  Paragraph legend = legend_of(model, scene, width);
  if (solutions.size() != 1) legend.add(std::string(count_line), "    ");
  legend.draw(canvas, {kMargin, end.y + 0.1}, kSmallFont);
  return canvas.finish(
      {std::max(width, legend.size().x) + 2 * kMargin, end.y + legend.size().y + kMargin}, title,
      count_line);
}

}  // namespace pzl

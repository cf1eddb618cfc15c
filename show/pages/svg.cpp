// Lays out an SVG picture: the title, a figure for each solution, and the legend.
#include "show/pages/svg.hpp"

#include "dsl/formats/dlx.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "show/pages/markup.hpp"
#include "show/pages/pages.hpp"
#include "show/show_lines.hpp"

namespace pzl {
namespace {

constexpr double kSmallFontSize = 0.34;

// One to a line.
SvgParagraph options_of(const Model& model, const Assignment& solution) {
  SvgParagraph text(0);
  for (std::size_t option = 0; option < solution.size(); ++option) {
    if (solution[option] != 0) text.add(lang::dlx_option_line(model, option), "");
  }
  return text;
}

SvgParagraph legend_of(const Model& model, const Scene& scene, double width) {
  SvgParagraph text(width);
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
        painter_(model, scene),
        shows_(model),
        format_(format),
        text_width_(std::max(scene.size.x, 9.0)) {
    if (!scene.blocks.empty()) solid_ = std::max(9.0, scene.size.y);
    Vec text;
    for (const Assignment& solution : solutions) {
      const Vec size = text_of(solution).size();
      text = {std::max(text.x, size.x), std::max(text.y, size.y)};
    }
    flat_ = {solid_ > 0 ? solid_ + kSvgMargin : 0,
             std::max(0.0, (solid_ - scene.size.y - text.y) / 2)};
    size_ = {flat_.x + std::max(scene.size.x, text.x), std::max(solid_, scene.size.y + text.y)};
  }

  Vec size() const { return size_; }

  void draw(SvgCanvas& canvas, Vec at, const Assignment& solution) const {
    canvas.move_to(at);
    if (solid_ > 0) {
      draw_solid(canvas, scene_, paint_cells(model_, scene_, solution), has_visible_pieces(model_),
                 solid_);
    }
    canvas.move_to(at + flat_);
    canvas.draw(painter_.paint(solution));
    text_of(solution).draw(canvas, {0, scene_.size.y}, SvgParagraph::kFontSize, kInk);
    canvas.move_to({});
  }

 private:
  SvgParagraph text_of(const Assignment& solution) const {
    if (format_ == Format::Dlx) return options_of(model_, solution);
    SvgParagraph text(text_width_);
    text.add_variables(model_, solution);
    for (const std::string& line : shows_.lines(solution)) text.add_line(line);
    return text;
  }

  const Model& model_;
  const Scene& scene_;
  PagePainter painter_;
  ShowLines shows_;
  Format format_;
  double text_width_, solid_ = 0;
  Vec flat_, size_;
};

// Returns the far corner.
Vec draw_figures(SvgCanvas& canvas, Vec at, const Figure& figure,
                 std::span<const Assignment> solutions) {
  const Vec heading{0, solutions.size() > 1 ? kSvgLineHeight : 0};
  const Vec step = figure.size() + heading + Vec{2 * kSvgMargin, kSvgMargin};
  const double columns =
      std::ceil(std::sqrt(static_cast<double>(solutions.size()) * step.y / step.x));
  PageBox used;
  used.include(at);
  for (std::size_t i = 0; i < solutions.size(); ++i) {
    const double row = std::floor(static_cast<double>(i) / columns);
    const Vec corner = at + Vec{(static_cast<double>(i) - row * columns) * step.x, row * step.y};
    if (solutions.size() > 1) {
      canvas.draw(PageElement::text(corner + heading * 0.65, std::to_string(i + 1), kSmallFontSize,
                                    kFaintInk));
    }
    figure.draw(canvas, corner + heading, solutions[i]);
    used.include(corner + heading + figure.size());
  }
  return used.high;
}

}  // namespace

Vec draw_solved(SvgCanvas& canvas, Vec at, const Model& model, const Assignment& solution) {
  const Scene scene(model);
  const std::span one(&solution, 1);
  const Vec end = draw_figures(canvas, at, Figure(model, scene, one, Format::Pzl), one);
  const SvgParagraph legend = legend_of(model, scene, end.x - at.x);
  legend.draw(canvas, {at.x, end.y}, kSmallFontSize, kFaintInk);
  return {std::max(end.x, at.x + legend.size().x), end.y + legend.size().y};
}

std::string svg_picture(const Model& model, std::span<const Assignment> solutions,
                        std::string_view count_line, Format format) {
  const Scene scene(model);
  const std::string title = page_title(model);
  SvgCanvas canvas;
  const Vec end = draw_figures(canvas, canvas.draw_title(title),
                               Figure(model, scene, solutions, format), solutions);
  const double width = std::max(end.x - kSvgMargin, page_text_width(title, kSvgTitleSize));
  SvgParagraph legend = legend_of(model, scene, width);
  if (solutions.size() != 1) legend.add(std::string(count_line), "    ");
  legend.draw(canvas, {kSvgMargin, end.y + 0.1}, kSmallFontSize, kFaintInk);
  return canvas.finish(
      {std::max(width, legend.size().x) + 2 * kSvgMargin, end.y + legend.size().y + kSvgMargin},
      title, count_line);
}

}  // namespace pzl

// Puzzles to print, so many to a sheet, and their answers at the back.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "show/pages/markup.hpp"
#include "show/pages/pages.hpp"
#include "show/pages/svg.hpp"
#include "show/pages/templates.hpp"

namespace pzl {
namespace {

// In millimetres, as in booklet.html: what both A4 and Letter leave under a sheet's heading.
constexpr double kSheetWidth = 184, kSheetHeight = 238, kFigureGap = 6, kFigureCaption = 7;

// The puzzles, or their answers.
struct BookletPart {
  std::string_view name;
  double least_cell, most_cell;  // In millimetres. A cell is smaller only if one sheet needs it.
  double most_across;
  std::string Booklet::Entry::*picture;
  std::array<double, 2> Booklet::Entry::*size;
};

constexpr BookletPart kPuzzlesPart{
    "puzzles", 8.5, 16, 2, &Booklet::Entry::puzzle, &Booklet::Entry::puzzle_size};
constexpr BookletPart kAnswersPart{
    "answers", 4.4, 6, 5, &Booklet::Entry::answer, &Booklet::Entry::answer_size};

struct SheetPlan {
  std::size_t across, figures;
  double cell;
};

// As many to a sheet as leave the cells large enough, and then the cells as large as they can be.
SheetPlan plan_sheets(std::span<const Booklet::Entry> entries, const BookletPart& part) {
  double width = 1, height = 1;
  for (const Booklet::Entry& entry : entries) {
    width = std::max(width, (entry.*part.size)[0]);
    height = std::max(height, (entry.*part.size)[1]);
  }
  const auto count = static_cast<double>(entries.size());
  const auto fitting = [](double room, double length, double most) {
    return std::max(1.0, std::min(most, std::floor((room + kFigureGap) / (length + kFigureGap))));
  };
  const auto share = [](double room, double ways) {
    return (room + kFigureGap) / ways - kFigureGap;
  };
  const double across =
      fitting(kSheetWidth, width * part.least_cell, std::min(count, part.most_across));
  const double down = fitting(kSheetHeight, height * part.least_cell + kFigureCaption,
                              std::min(std::ceil(count / across), 2 * part.most_across - 1));
  return {static_cast<std::size_t>(across), static_cast<std::size_t>(across * down),
          std::min({part.most_cell, share(kSheetWidth, across) / width,
                    (share(kSheetHeight, down) - kFigureCaption) / height})};
}

std::string sheets_of(std::span<const Booklet::Entry> entries, const BookletPart& part) {
  const SheetPlan plan = plan_sheets(entries, part);
  const bool are_answers = &part == &kAnswersPart;
  std::string sheets;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Booklet::Entry& entry = entries[i];
    if (i % plan.figures == 0) {
      sheets += fmt::format("<section class=\"{}\" style=\"--across: {}\">\n<h2>{}{}</h2>\n<div>\n",
                            part.name, plan.across, are_answers ? "Answers: " : "",
                            markup_text(entry.title));
    }
    sheets += fmt::format(
        "<figure style=\"width: {:.1f}mm\">\n<figcaption><b>{}</b>{}</figcaption>\n{}</figure>\n",
        (entry.*part.size)[0] * plan.cell, i + 1,
        are_answers ? "" : fmt::format(" <span>Grade {}</span>", entry.grade), entry.*part.picture);
    if ((i + 1) % plan.figures == 0 || i + 1 == entries.size()) sheets += "</div>\n</section>\n";
  }
  return sheets;
}

// The pen becomes black, and the pieces grey. Users' text cannot hold these quotes.
std::string without_hues(std::string svg) {
  const auto repaint = [&](std::string_view from, std::string_view to) {
    const std::string quoted = fmt::format("=\"{}\"", from);
    for (std::size_t at = 0; (at = svg.find(quoted, at)) != svg.npos; at += quoted.size())
      svg.replace(at + 2, from.size(), to);
  };
  repaint(kPen.hex, kBlack.hex);
  for (const std::string_view colour : kPalette) repaint(colour, kTint.hex);
  return svg;
}

}  // namespace

Booklet::Entry Booklet::entry(const Model& model, const Assignment& solution, unsigned grade) {
  constexpr Vec kMargin{0.2, 0.2};
  const std::string title = page_title(model);
  SvgCanvas puzzle, answer;
  const Vec puzzle_size = draw_unsolved(puzzle, kMargin, model, {}) + kMargin;
  const Vec answer_size = draw_solved(answer, kMargin, model, solution) + kMargin;
  return {title,
          puzzle.finish(puzzle_size, title, "The unsolved puzzle"),
          without_hues(answer.finish(answer_size, title, "The answer")),
          grade,
          {puzzle_size.x, puzzle_size.y},
          {answer_size.x, answer_size.y}};
}

std::string Booklet::page(std::span<const Entry> entries) {
  return filled_page(
      "booklet.html", entries.empty() ? "" : entries[0].title,
      {{"sheets", sheets_of(entries, kPuzzlesPart) + sheets_of(entries, kAnswersPart)}});
}

}  // namespace pzl

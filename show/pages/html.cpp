// The unsolved page and the atlas.
#include <fmt/core.h>

#include "base/json.hpp"
#include "show/pages/markup.hpp"
#include "show/pages/pages.hpp"
#include "show/pages/puzzle_data.hpp"
#include "show/pages/svg.hpp"
#include "show/pages/templates.hpp"
#include "show/show_lines.hpp"

namespace pzl {

std::string puzzle_page(const Model& model, const Part& givens) {
  constexpr double kMostZoom = 1.8;  // A cell is then 19 mm wide.
  SvgCanvas canvas;
  const Vec margin{kSvgMargin, kSvgMargin},
      size = draw_unsolved(canvas, margin, model, givens) + margin;
  return filled_page("puzzle.html", page_title(model),
                     {{"picture", canvas.finish(size, page_title(model), "The unsolved puzzle")},
                      {"width", fmt::format("{}", svg_pixels(size.x * kMostZoom))}});
}

std::string atlas_page(const Model& model, std::span<const Assignment> solutions,
                       std::string_view count_line, Format format) {
  PuzzleData puzzle(model, format);
  JsonObject data;
  // As text, a solution takes a few bytes a slot, here and in the browser.
  data.list("solutions", solutions, [&](const Assignment& solution) {
    const auto code = [&](std::size_t i) {
      return json_number(puzzle.code(SlotId(i), solution[i]));
    };
    return '"' + elided(solution.size(), SIZE_MAX, code, " ") + '"';
  });
  if (ElementTable* table = puzzle.elements()) {
    data.list("switches", solutions, [&](const Assignment& solution) {
      return ElementTable::json(ElementTable::switches(table->blank(), table->picture(solution)));
    });
  }
  const ShowLines shows(model);
  data.list(
      "shown", solutions.first(model.shows.empty() ? 0 : solutions.size()),
      [&](const Assignment& solution) { return json_array(shows.lines(solution), json_string); });
  data.raw("puzzle", puzzle.str());
  return scripted_page("atlas.html", model, count_line, data);
}

}  // namespace pzl

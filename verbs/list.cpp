// pzl list: the bundled puzzles, by family.
#include <fmt/core.h>

#include <algorithm>

#include "base/json.hpp"
#include "verbs/command/bundled.hpp"
#include "verbs/command/command.hpp"

namespace pzl {

Status run_list(Command& command) {
  const std::vector<BundledPuzzle> puzzles = bundled_puzzles();
  std::size_t width = 0;
  for (const BundledPuzzle& puzzle : puzzles) width = std::max(width, puzzle.name.size());

  Output& out = command.out();
  std::string_view family;
  for (const BundledPuzzle& puzzle : puzzles) {
    const std::vector<std::string_view> titles = quoted_after("puzzle", puzzle.text);
    const std::string_view title = titles.empty() ? "" : titles.front();
    if (command.options().json) {
      JsonObject json("bundled");
      json.text("name", puzzle.name).text("family", puzzle.family).text("title", title);
      out.write(json.line());
      continue;
    }
    if (puzzle.family != family) {
      out.write(fmt::format("{}{}:\n", out.empty() ? "" : "\n", puzzle.family));
      family = puzzle.family;
    }
    out.write(fmt::format("  {:{}}  {}\n", puzzle.name, width, title));
  }
  return Status::Done;
}

}  // namespace pzl

// pzl draw: the unsolved puzzle, for a terminal or to print.
#include "base/json.hpp"
#include "base/wording.hpp"
#include "show/pages/pages.hpp"
#include "verbs/runs/runs.hpp"

namespace pzl {
namespace {

void draw_once(Command& command, const Model& model, const Drawer& drawer, const Part& givens) {
  Output& out = command.out();
  if (Output* picture = command.picture()) {
    if (!picture->empty()) {
      throw UsageError("a picture shows one puzzle, but the file of --givens has several",
                       "give it one line, as in `head -1 FILE | pzl draw ... --givens -`");
    }
    const auto make = command.picture_extension() == ".svg" ? svg_puzzle : puzzle_page;
    picture->write(make(model, givens));
  }
  if (command.options().json) {
    out.write(JsonObject("drawing").text("text", drawer.draw_puzzle(givens)).line());
  } else if (!command.picture()) {
    out.write((out.empty() ? "" : "\n") + drawer.draw_puzzle(givens));
  }
}

void draw_each_line(Command& command, const Model& model, const Drawer& drawer) {
  InputFile file = command.open(*command.options().givens);
  const NextLine next = givens_lines(model, file);
  const GivensReader reader(model);
  std::optional<PuzzleLine> line = next(true);
  if (!line) throw Refusal(in_quotes(file.name()) + " has no line of givens");
  for (; line; line = next(true)) {
    command.stop().throw_if_requested();
    Part givens;
    try {
      givens = reader.read(line->picture);
    } catch (const Refusal& error) {
      const TextLine text{line->number, line->picture};
      throw fault_in_line(file.name(), text, text.text, error.what());
    }
    draw_once(command, model, drawer, givens);
  }
}

}  // namespace

Status run_draw(Command& command) {
  const Puzzle puzzle = command.load_puzzle();
  const Model& model = puzzle.model;
  if (!has_picture(model)) {
    throw UsageError("there is nothing to draw: this puzzle has no board",
                     puzzle.format == Format::Pzl
                         ? "`draw box(8, 8) as squares` draws a grid; `pzl model` lists the rules"
                         : "`pzl model` shows what the file holds");
  }
  const TextStyle style = command.style();
  const Drawer drawer(model, {style.colour && !command.options().json, style.ascii});
  if (command.options().givens) {
    draw_each_line(command, model, drawer);
  } else {
    draw_once(command, model, drawer, {});
  }
  return Status::Done;
}

}  // namespace pzl

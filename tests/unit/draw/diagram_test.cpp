// Random positions, which obey no rule, are drawn and read back as `check` would read them.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/hash.hpp"
#include "dsl/formats/lines.hpp"
#include "engine/model/drawing.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "show/answers/answer_file.hpp"
#include "show/draw/draw.hpp"
#include "tests/support/catch.hpp"
#include "tests/unit/draw/positions.hpp"

namespace pzl {
namespace {

bool has_clue_on(const Model& model, SlotId slot) {
  const Drawing& drawing = drawing_of(model);
  const Point at = model.cells[slot].at;
  return std::ranges::count(drawing.marks, at, &Drawing::Mark::at) > 0 ||
         std::ranges::any_of(drawing.groups, [](const Drawing::Group& group) {
           return group.look.style <= Drawing::Style::Disc;
         });
}

void check_unknowns(const Model& model, const Assignment& position, const Answer& answer) {
  std::vector<std::string> misread;
  for (SlotId slot(0); model.is_unknown(slot); ++slot.index) {
    const SlotValue value = position[slot];
    if (model.is_helper(slot)) continue;
    const bool may_be_hidden =
        slot < model.cells.size() && has_visible_values(model) && has_clue_on(model, slot);
    bool is_right = value == kOpen ? !answer.values[slot] || may_be_hidden
                                   : answer.values[slot] == slot_value_name(model, slot, value);
    if (std::ranges::count(answer.hidden, slot) > 0)
      is_right =
          may_be_hidden && std::ranges::count(answer.denials, Choice{slot, value, true}) == 0;
    if (!is_right) misread.push_back(slot_name(model, slot));
  }
  CAPTURE(misread);
  CHECK(misread.empty());
}

void check_copies(const Model& model, const Assignment& position, const Answer& answer) {
  std::map<std::vector<CellId>, std::string> laid, read;
  for (CellId cell(0); cell < model.cells.size(); ++cell.index) {
    const PlacementId cover(position[model.cover_slot(cell)]);
    if (cover >= kOpen) continue;
    laid[{model.cells_of(cover).begin(), model.cells_of(cover).end()}] =
        piece_name(model, model.placements[cover].piece);
  }
  for (const Answer::Area& area : answer.areas) {
    if (!area.piece.empty()) read[area.cells] = area.piece;
  }
  CHECK(read == laid);
}

// Of the three styles, one has open and marked slots, and one is indented.
void check_round_trips(const Puzzle& puzzle, Random& random) {
  const Model& model = puzzle.model;
  for (const TextStyle style : {TextStyle{}, {true, false}, {false, true}}) {
    Assignment position = random_position(model, random, style.colour);
    for (std::size_t slot = model.unknowns.size(); slot < position.size(); ++slot)
      position[slot] = position[slot] == kOpen ? kBare : position[slot];
    std::vector<bool> marked(style.colour ? position.size() : 0);
    std::generate(marked.begin(), marked.end(), [&] { return random.below(8) == 0; });
    const std::string drawn = Drawer(model, style).draw(position, marked);
    INFO(drawn);
    CHECK(drawn.find(" \n") == drawn.npos);
    const std::string printed = "Solution 1\n" + drawn + "\n2 solutions\n";
    const AnswerFile file({"answer", style.ascii ? replaced(printed, "\n", " \r\n   ") : printed});
    std::vector<Answer> answers;
    try {
      file.read(file.lines(), puzzle, [&](const Answer& answer) { answers.push_back(answer); });
    } catch (const FileFault& fault) {
      INFO(fault.diagnostic.message << " at byte " << fault.diagnostic.span.begin);
      CHECK(answers.size() == 1);
      continue;
    }
    REQUIRE(answers.size() == 1);
    CAPTURE(answers[0].contradictions);
    CHECK(answers[0].contradictions.empty());
    check_unknowns(model, position, answers[0]);
    // Where clues stand for the pieces' names, only an optional cell can be shown to be bare.
    const bool may_be_bare =
        drawing_of(model).marks.empty() || std::ranges::all_of(model.cells, &Cell::optional);
    if (has_visible_pieces(model) && may_be_bare) check_copies(model, position, answers[0]);
  }
}

}  // namespace

TEST_CASE("every diagram reads back, on every lattice and in every style") {
  const std::vector<std::string> boards{"board box(4, 3)",
                                        "board shift(box(5, 4) - [cell(2, 2)], -6, 2)",
                                        "board box(3, 2) + shift(box(3, 2), 999999990, -999999990)",
                                        "board box(4, 3); wrap [4, 0]; wrap [1, 3]",
                                        "board box(2, 3); wrap [2, 0]",
                                        "lattice hex; board box(4, 3)",
                                        "lattice hex; board box(4, 3); wrap [4, 0]; wrap [0, 3]",
                                        "lattice triangle; board box(6, 2)",
                                        "lattice triangle; board box(6, 2); wrap [6, 0]",
                                        "lattice cubic; board box(3, 2, 2)",
                                        "lattice prism; board box(4, 2, 2)",
                                        "lattice spheres; board box(4, 3, 2)",
                                        "lattice pyramid; board box(3, 3, 2)"};
  const std::vector<std::string> contents{
      "links 0..1",
      "links -1..12",
      "links 0..2 on pairs(board)",
      "links 0..1 on [[a, b] for a, b in pairs(board) if abs((a.x - b.x) * (a.y - b.y)) in 1..2]",
      "links 0..1; regions",
      "values -12..3; regions",
      "values 1..3; regions by value; draw value 1 as shaded",
      R"(values ["#", "O", "-", ".", "[x]", "赤", "a b"]; links 0..1
         draw value "a b" as blank; draw value "赤" as shaded; draw value "[x]" as circle)",
      R"(values 0..7; for v in 0..1 { draw value v as blank }; for v in 2..3 { draw value v as shaded }
         draw value 4 as "★"; draw value 5 as "*"; draw value 6 as "7")",
      "pieces polyforms(2) copies any; optional board; draw []",
      "values 0..1; piece lozenge polyforms(2)[0] copies any; optional board; draw []"};
  const std::vector<std::string> draws{
      "",
      "draw board as dots; draw paint(board[0..2], [1, 22, 3]) between",
      "draw board as points; draw paint(board[1..2], [1, 22]) as circle",
      "draw board as blank; draw board[3..4] as disc",
      R"(draw [board[0..3]] as outline; draw [board[2..5]] as cage
         draw paint([board[2]], ["12×"]) as corner; draw [board[5]] as shaded)",
      R"(draw [board[0..1]] as disc; draw [board[1..2]] as "<>"; draw [board[0..5]] as arrow)",
      R"(draw paint(board[0..1], ["3\14", "#"]) as block; draw [board[4]] as "木"
         draw shift([board[0]], -2, 0) as "1 2 3"; draw shift([board[1]], 0, -2) as "↓")",
      R"(var x[3] in 0..3; draw [board[i] for i in 0..2 if x[i] > 1] as shaded
         draw [board[i] for i in 0..2 if x[i] % 2 == 1] as "♛")"};
  Random random(13);
  for (const std::string& board : boards) {
    for (const std::string& content : contents) {
      for (const std::string& lines : draws) {
        const std::string text = fmt::format("{}\n{}\n{}", board, content, lines);
        INFO(text);
        if (random.below(4) == 0) check_round_trips({loaded_from(text)}, random);
      }
    }
  }
}

TEST_CASE("every bundled puzzle's drawing reads back") {
  Random random(14);
  std::size_t puzzles = 0;
  for (const EmbeddedFile& file : bundled_files()) {
    if (!file.path.starts_with("puzzles/") || !file.path.ends_with(".pzl")) continue;
    INFO(file.path);
    const Puzzle puzzle{load({"test.pzl", std::string(file.text), std::string(file.path), true})};
    REQUIRE(puzzle.ok());
    if (!Drawer(puzzle.model, {}).diagram()) continue;
    check_round_trips(puzzle, random);
    ++puzzles;
  }
  CHECK(puzzles >= 45);
}

}  // namespace pzl

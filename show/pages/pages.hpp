// Pictures as whole files that need nothing beside them. Users' text stays text in them.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "dsl/formats/formats.hpp"
#include "engine/explain/search_tree.hpp"
#include "engine/model/part.hpp"
#include "show/draw/overlay.hpp"

namespace pzl {

// `count_line` is the last line of `solve`. There may be no solutions. If the model has no title,
// the name of its file serves. Of a DLX file, only the options taken are shown.

// One solution fills the picture. Several are numbered, in a grid.
std::string svg_picture(const Model& model, std::span<const Assignment> solutions,
                        std::string_view count_line, Format format = Format::Pzl);

// The unsolved puzzle, with `givens` beside its own. The page is black on white, for one sheet.
std::string svg_puzzle(const Model& model, const Part& givens);
std::string puzzle_page(const Model& model, const Part& givens);

// Puzzles to print, each with its number and grade, and then their answers. A model need not
// outlive the call that adds it.
class Booklet {
 public:
  struct Entry {
    std::string title, puzzle, answer;  // The two pictures are SVG.
    unsigned grade = 0;
    std::array<double, 2> puzzle_size{}, answer_size{};  // Across and down, in cells.
  };
  // Threads may call it.
  static Entry entry(const Model& model, const Assignment& solution, unsigned grade);
  static std::string page(std::span<const Entry> entries);
};

std::string atlas_page(const Model& model, std::span<const Assignment> solutions,
                       std::string_view count_line, Format format = Format::Pzl);

std::string tree_page(const Model& model, const SearchTree& tree, Format format = Format::Pzl);

// The steps of a hint, as they are told. The text is raw.
struct ToldPath {
  struct Cause {
    std::string text;
    Cited cited;
  };
  struct Move {
    SlotId slot;
    std::string sentence;
    std::vector<Cause> causes;
    Part changes;  // To the position.
  };

  Assignment start;
  std::vector<PieceId> owners;  // As in an Overlay.
  std::vector<Move> moves;
  std::string summary;
};

std::string steps_page(const Model& model, const ToldPath& path, Format format);
// The start, with the first step pointed out and put into words; or else with the summary.
std::string svg_hint(const Model& model, const ToldPath& path, Format format);

}  // namespace pzl

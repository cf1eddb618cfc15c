// Solutions and counts in the forms that scripts rely on.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "dsl/formats/formats.hpp"
#include "engine/solve/solve.hpp"
#include "show/draw/draw.hpp"
#include "show/show_lines.hpp"

namespace pzl {

// " up to rotation"; empty for none.
std::string up_to_phrase(UpTo up_to);
// "80", "at least 5".
std::string count_text(const Outcome& outcome);
// "80 solutions up to rotation (320 in all)", "no solution", "at least 5 solutions".
std::string count_sentence(const Outcome& outcome, UpTo up_to);
// The same, and after `gap` any best value: "best: 55". That stands alone if nothing was counted.
std::string closing_text(const Outcome& outcome, UpTo up_to, std::string_view gap);

// What --stats prints.
std::string stats_text(const Stats& stats, double load_seconds);

JsonObject puzzle_json(const Model& model);
JsonObject summary_json(const Puzzle& puzzle, const Outcome& outcome);
// {"n":8}
std::string params_json(const Puzzle& puzzle);
// [2,3], with as many entries as the lattice has axes.
std::string point_json(const Model& model, Point at);
// The name of the slot, in quotes.
std::string slot_json(const Model& model, SlotId slot);
// A number, or a string in quotes.
std::string value_json(const Model& model, Sort sort, const Integer& value);

// Draws solutions as text. Those of a DLX file are their options, one a line after its number.
class SolutionText {
 public:
  // The puzzle must outlive it.
  SolutionText(const Puzzle& puzzle, TextStyle style);

  // `marked` is as for Drawer::draw.
  std::string draw(const Assignment& solution, const std::vector<bool>& marked = {}) const;

 private:
  const Model& model_;
  std::optional<Drawer> drawer_;
  ShowLines shows_;
};

// Writes the JSON of many solutions of one puzzle, which must outlive it. Threads may share it.
class SolutionJson {
 public:
  explicit SolutionJson(const Puzzle& puzzle);

  // One object of type "solution", with no line end. Only helpers may be open.
  void append(std::string& json, const Assignment& solution) const;
  std::string str(const Assignment& solution) const;

 private:
  void append_value(std::string& json, Sort sort, const Integer& value) const;
  void append_values(std::string& json, const Assignment& solution, std::size_t first,
                     std::size_t count) const;
  void append_vars(std::string& json, const Assignment& solution) const;
  void append_placement(std::string& json, PlacementId placement) const;

  const Model& model_;
  ShowLines shows_;
  bool has_options_;
  std::vector<std::string> texts_, variable_keys_;  // Escaped once.
};

}  // namespace pzl

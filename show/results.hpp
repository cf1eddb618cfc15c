// Solutions and counts in the forms that scripts rely on.
#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"
#include "engine/solve/solve.hpp"
#include "verbs/command/puzzle_file.hpp"

namespace pzl {

// "80", "at least 5".
std::string count_text(const Outcome& outcome);
// "80 solutions up to rotation (320 in all)", "no solution", "at least 5 solutions".
std::string count_sentence(const Outcome& outcome, UpTo up_to);

JsonObject puzzle_json(const Model& model);
JsonObject summary_json(const Puzzle& puzzle, const Outcome& outcome);
// {"n":8}
std::string params_json(const Puzzle& puzzle);
// A number, or a string in quotes.
std::string value_json(const Model& model, Sort sort, const Integer& value);

// Writes the JSON of many solutions of one puzzle, which must outlive it. Threads may share it.
class SolutionJson {
 public:
  explicit SolutionJson(const Puzzle& puzzle);

  // One object of type "solution", with no line end. No slot may be open.
  void append(std::string& json, const Assignment& solution) const;
  std::string str(const Assignment& solution) const;

 private:
  void append_value(std::string& json, Sort sort, const Integer& value) const;
  void append_values(std::string& json, const Assignment& solution, std::size_t first,
                     std::size_t count) const;
  void append_vars(std::string& json, const Assignment& solution) const;
  void append_placement(std::string& json, PlacementId placement) const;

  const Model& model_;
  bool has_options_;
  std::vector<std::string> texts_, variable_keys_;  // Escaped once.
};

}  // namespace pzl

#include "verbs/make/true_expectations.hpp"

#include <algorithm>
#include <map>

#include "engine/explain/attempt.hpp"
#include "engine/model/checker.hpp"
#include "engine/model/regions.hpp"
#include "verbs/make/marks.hpp"

namespace pzl::making {
namespace {

// For a line with other params, which may leave any number of solutions.
constexpr Work kEffortPerLine = 2'000'000'000;

// A letter for each cell's region; past the alphabet, with a number.
std::vector<std::string> region_marks(const Model& model, const Assignment& solution) {
  constexpr std::size_t kLetters = 26;
  std::vector<std::string> marks(model.cells.size());
  std::size_t named = 0;
  for (const std::vector<CellId>& region : regions_in(model, solution)) {
    std::string name;
    for (; name.empty() || is_value_mark(model, name); ++named) {
      name = static_cast<char>("aA"[named / kLetters % 2] + named % kLetters);
      if (named >= 2 * kLetters) name += std::to_string(named / (2 * kLetters));
    }
    for (const CellId cell : region) marks[cell] = name;
  }
  return marks;
}

// Each mark says of the solution what the old one said of another. Nothing if the subject is not
// just a picture.
std::optional<Script::Edit> redrawn(const Script& script, const Loaded& surveyed, Span subject,
                                    const Assignment& solution) {
  const Model& model = surveyed.model;
  const MarkSurvey& survey = *surveyed.survey;
  const auto picture = std::ranges::find_if(survey.pictures, [&](const MarkSurvey::Picture& found) {
    const Span whole = script.with_quotes(found.span);
    return whole.begin == subject.begin && whole.end == subject.end;
  });
  if (picture == survey.pictures.end()) return std::nullopt;
  const PictureForm form(script.at(picture->span), model.lattice.axes());
  if (!form.is_whole()) return std::nullopt;
  std::map<std::uint32_t, const MarkSurvey::Use*> uses;
  for (const MarkSurvey::Use& use : survey.uses) uses[use.offset] = &use;
  const std::vector<Integer> values = node_values(model, solution);
  const std::vector<std::string> regions = region_marks(model, solution);

  Marks marks;
  for (const PictureForm::Field& field : form.fields()) {
    std::string& mark = marks.emplace_back();
    const auto found = uses.find(picture->span.begin + field.offset);
    if (found == uses.end()) continue;
    const MarkSurvey::Use& use = *found->second;
    const bool is_number = Integer::parse(field.mark).has_value();
    if (use.is_clue) {
      mark = clue_mark(model, use, values);
    } else if (!use.cell.valid()) {
      continue;
    } else if (is_piece_mark(model, field.mark) || (model.has_pieces() && !model.has_values())) {
      mark = piece_mark(model, solution, use.cell);
    } else if (model.has_values() &&
               (model.regions == Regions::None || is_number || is_value_mark(model, field.mark))) {
      mark = value_mark(model, solution, use.cell);
    } else {
      mark = regions[use.cell];
    }
  }
  Script::Edit edit{picture->span};
  std::vector<std::uint32_t> offsets;
  form.write(marks, edit.text, offsets);
  return edit;
}

// Nothing if it cannot be made true in its own form. An edit with no span leaves it as it is.
std::optional<Script::Edit> restated(const Made& made, const Expectation& line,
                                     SolveOptions options) {
  if (line.best) return std::nullopt;
  const bool is_about_this = line.settings.empty();
  if (is_about_this && line.is_some) return Script::Edit();
  if (is_about_this && line.count && line.up_to.value_or(options.up_to) == options.up_to)
    return Script::Edit{line.subject, "1"};

  const Loaded loaded = made.script.survey(made.puzzle.stop(), line.settings);
  if (!loaded.ok()) return std::nullopt;
  if (is_about_this && !line.count)
    return redrawn(made.script, loaded, line.subject, made.solution);
  Compiled puzzle(loaded.model, made.puzzle.stop());
  options.up_to = line.up_to.value_or(loaded.model.up_to);
  options.effort = kEffortPerLine;
  if (line.count) {
    const Outcome outcome = count_solutions(puzzle, options);
    puzzle.stop().throw_if_requested();
    if (outcome.status != Outcome::Status::Complete) return std::nullopt;
    return Script::Edit{line.subject, outcome.count.str()};
  }
  const Attempt attempt = attempt_to_solve(puzzle, options, kEffortPerLine);
  if (attempt.is_none()) return Script::Edit{line.subject, "0"};
  if (!attempt.solution) return std::nullopt;
  return line.is_some ? Script::Edit()
                      : redrawn(made.script, loaded, line.subject, *attempt.solution);
}

}  // namespace

Restated with_true_expectations(const Made& made, const SolveOptions& options) {
  std::map<std::uint32_t, std::vector<const Expectation*>> statements;
  for (const Expectation& line : made.loaded.expectations)
    statements[line.span.begin].push_back(&line);
  Restated result;
  std::vector<Script::Edit> edits;
  for (const auto& entry : statements) {
    // One text cannot give the numbers for all the rounds of a loop.
    const Expectation& line = *entry.second[0];
    const bool is_single = entry.second.size() == 1;
    const std::optional<Script::Edit> edit =
        is_single ? restated(made, line, options) : std::nullopt;
    edits.push_back(edit.value_or(Script::Edit{line.span, "expect some"}));
    if (!edit)
      result.weakened_lines.push_back(SourceMap(made.loaded.model.files).locate(line.span).line);
  }
  result.text = made.script.edited(std::move(edits)).text();
  return result;
}

}  // namespace pzl::making

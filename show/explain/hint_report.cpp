#include "show/explain/hint_report.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "show/explain/judgement_report.hpp"
#include "show/explain/phrases.hpp"

namespace pzl {

HintReport::HintReport(const Puzzle& puzzle, const StepWords& words, TextStyle style)
    : model_(puzzle.model), words_(words), text_(puzzle, style) {}

std::string HintReport::hint(const Assignment& position, const PathStep& step) const {
  std::string text = drawing(position) + "\nHint: " + printable(words_.sentence(step)) + '\n';
  for (const Reason reason : step.because)
    text += "  by " + citation_text(words_.citations().of(reason)) + '\n';
  return text;
}

std::string HintReport::listed(const PathStep& step, std::size_t number) const {
  std::string text = fmt::format("Step {}: {}\n", number, printable(words_.sentence(step)));
  for (const Reason reason : step.because)
    text += "  by " + printable(words_.citations().of(reason).brief()) + '\n';
  return text;
}

std::string HintReport::drawing(const Assignment&) const { return ""; }

std::string HintReport::wrong(const Standing& standing) const {
  std::string text = "Wrong position\n";
  for (const PositionEntry& entry : standing.clash)
    text += "  " + printable(words_.sentence(entry)) + '\n';
  return text;
}

std::string path_end_text(const Path& path, std::size_t steps) {
  constexpr std::string_view kSeveral = "what is open differs between several solutions";
  if (steps == 0) {
    return fmt::format("Nothing is left to deduce: {}.",
                       path.is_solved() ? "the puzzle is solved" : kSeveral);
  }
  if (path.is_solved())
    return fmt::format("Solved in {}. Grade: {}", counted(steps, "step"), path.grade());
  return fmt::format("Nothing is left to deduce after {}: {}. Grade: {}", counted(steps, "step"),
                     kSeveral, path.grade());
}

std::string path_end_json(const Path& path, std::size_t steps) {
  JsonObject json("grade");
  json.number("grade", path.grade()).number("steps", steps);
  return json.boolean("solved", path.is_solved()).line();
}

std::string wrong_position_json(const Model& model, const StepWords& words,
                                const Standing& standing) {
  JsonObject json("wrong");
  json.list("entries", standing.clash, [&](const auto& entry) { return words.json(entry); });
  json.list("faults", standing.position.flaws,
            [&](const Flaw& flaw) { return flaw_json(model, flaw); });
  return json.boolean("minimal", standing.is_minimal).line();
}

}  // namespace pzl

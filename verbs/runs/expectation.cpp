#include "verbs/runs/expectation.hpp"

#include <fmt/core.h>

#include "engine/model/names.hpp"
#include "engine/reasons/words.hpp"
#include "verbs/runs/runs.hpp"

namespace pzl {
namespace {

constexpr std::size_t kLongestSettings = 80;

// The same line in the file as loaded with its settings. A loop may have repeated the line, and an
// `if` may have left it out.
const Expectation* counterpart(const Puzzle& first, std::size_t index, const Puzzle& again) {
  const std::uint32_t place = first.expectations[index].span.begin;
  std::size_t earlier = 0;
  for (std::size_t i = 0; i < index; ++i) earlier += first.expectations[i].span.begin == place;
  for (const Expectation& expectation : again.expectations) {
    if (expectation.span.begin == place && earlier-- == 0) return &expectation;
  }
  return nullptr;
}

TestResult judge_count(Command& command, const Model& model, const Expectation& expectation) {
  SolveOptions options = command.solve_options(model);
  options.up_to = expectation.up_to.value_or(model.up_to);
  Compiled puzzle(model, command.stop());
  const Outcome outcome = count_solutions(puzzle, options);
  command.report_stats(puzzle);
  if (outcome.status == Outcome::Status::Complete) {
    if (outcome.count == *expectation.count) return {};
    return {Status::Failed, "found " + outcome.count.str()};
  }
  if (outcome.count <= *expectation.count) return {Status::Stopped};
  return {Status::Failed, "found at least " + outcome.count.str()};
}

TestResult judge_best(Command& command, const Model& model, const Integer& expected) {
  if (!model.objective) return {Status::Failed, "there is no `minimise` or `maximise`"};
  Compiled puzzle(model, command.stop());
  const Best best = find_best(puzzle, command.solve_options(model));
  command.report_stats(puzzle);
  if (!best.is_proved && (!best.solution || best.cost >= model.objective->value_of(expected))) {
    return {Status::Stopped};
  }
  if (!best.solution) return {Status::Failed, "there is no solution"};
  const Integer value = model.objective->value_of(best.cost);
  return value == expected ? TestResult{} : TestResult{Status::Failed, "found " + value.str()};
}

// A demand must not move the best value, so that is found first.
std::optional<Model> with_demands(Command& command, Model model, std::span<const NodeId> demands) {
  if (model.objective) {
    Compiled puzzle(model, command.stop());
    const Best best = find_best(puzzle, command.solve_options(model));
    if (!best.is_proved) return std::nullopt;
    model = with_cost_at_most(model, best.cost);
  }
  for (const NodeId demand : demands) model.rules.push_back({.holds = demand});
  return model;
}

TestResult judge_picture(Command& command, const Model& model, const Expectation* expectation) {
  if (!expectation) return {Status::Failed, "with those params, the line is not reached"};
  if (!expectation->picture) return {Status::Failed, expectation->picture_fault};
  SolveOptions options = command.solve_options(model);
  options.up_to = UpTo::None;
  options.forced = *expectation->picture;
  options.forced_moves_best = false;
  options.limit = 1;
  std::optional<Model> demanding;
  if (!expectation->demands.empty()) {
    demanding = with_demands(command, model, expectation->demands);
    if (!demanding) return {Status::Stopped};
  }
  Compiled puzzle(demanding ? *demanding : model, command.stop());
  Compiled& asked =
      model.objective && !demanding && !expectation->is_some ? puzzle : puzzle.rules_alone();
  const Outcome outcome = list_solutions(asked, options, [](const Assignment&) { return true; });
  command.report_stats(puzzle);
  if (outcome.count > 0) return {};
  if (outcome.status == Outcome::Status::Stopped) return {Status::Stopped};
  if (expectation->is_some) return {Status::Failed, "there is no solution"};
  return {Status::Failed,
          fmt::format("no {}solution agrees with the picture",
                      outcome.best || (demanding && model.objective) ? "best " : "")};
}

}  // namespace

TestResult judge_expectation(Command& command, PuzzleFile& file, const Puzzle& puzzle,
                             std::size_t index) {
  const Expectation& expectation = puzzle.expectations[index];
  TestResult result;
  const Status status = command.messages().guarded([&] {
    std::optional<Puzzle> again;
    if (!expectation.settings.empty()) again = command.load_puzzle(file, expectation.settings);
    const Model& model = (again ? *again : puzzle).model;
    result = expectation.best ? judge_best(command, model, *expectation.best)
             : expectation.count
                 ? judge_count(command, model, expectation)
                 : judge_picture(command, model,
                                 again ? counterpart(puzzle, index, *again) : &expectation);
    return Status::Done;
  });
  if (status == Status::Done) return result;
  return {status, status == Status::Stopped ? "" : "could not be run"};
}

std::string expectation_text(const Expectation& expectation) {
  const char* uncounted = expectation.is_some ? "some" : "the picture";
  std::string text = "expect " + (expectation.count ? expectation.count->str() : uncounted);
  if (expectation.best) text = "expect best " + expectation.best->str();
  if (expectation.up_to) text += fmt::format(" up to {}", up_to_name(*expectation.up_to));
  if (expectation.settings.empty()) return text;
  return text + " with " + one_line(settings_text(expectation.settings), kLongestSettings);
}

}  // namespace pzl

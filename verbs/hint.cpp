// pzl hint: the easiest next step from the givens or from a position, or the whole way.
#include <fmt/core.h>

#include "base/json.hpp"
#include "base/wording.hpp"
#include "show/answers/answer_file.hpp"
#include "show/explain/hint_report.hpp"
#include "verbs/command/command.hpp"

namespace pzl {
namespace {

Answer only_answer(const AnswerFile& file, const Puzzle& puzzle, Blanks blanks) {
  std::optional<Answer> only;
  const auto keep = [&](const Answer& answer) {
    if (only || answer.says_none) {
      throw UsageError(only ? "a hint starts from one position, but ANSWER holds several"
                            : "a hint starts from a position, but ANSWER says `no solution`",
                       "`pzl check` judges such answers");
    }
    only = answer;
  };
  file.read(file.lines(), puzzle, keep, blanks);
  return *only;
}

Footing starting_point(Command& command, const Puzzle& puzzle, Compiled& compiled,
                       const SolveOptions& options) {
  const std::vector<std::string>& operands = command.options().operands;
  if (operands.size() == 1) {
    const Answer nothing{.values{puzzle.model.unknowns.size(), std::nullopt}, .asks = true};
    return footing_of(compiled, options, nothing, nothing);
  }
  const AnswerFile file(command.read_file(operands[1]));
  const Answer as_whole = only_answer(file, puzzle, Blanks::Meant);
  return footing_of(compiled, options, as_whole, only_answer(file, puzzle, Blanks::Open));
}

// Takes as many steps as were asked for, and tells each at once unless it waits for a picture.
class HintWalk {
 public:
  HintWalk(Command& command, const Puzzle& puzzle, Path& path, StepWords& words)
      : command_(command),
        options_(command.options()),
        puzzle_(puzzle),
        path_(path),
        words_(words),
        report_(puzzle, words, command.style()),
        told_{path.position(), words.owners()} {
    const bool is_page = command.picture_extension() == ".html";
    most_ = options_.steps.value_or(options_.all || is_page ? UINT64_MAX : 1);
    is_told_in_text_ = !options_.json && !is_page;
  }

  Status run() {
    Status status = Status::Done;
    std::string end;
    try {
      while (steps_ < most_ && take_step()) command_.out().flush();
      if (steps_ < most_ || (most_ > 1 && path_.is_solved())) end = path_end_text(path_, steps_);
    } catch (const Stopped&) {
      status = Status::Stopped;
      end = fmt::format("Stopped after {}. The grade is at least {}", counted(steps_, "step"),
                        grade_);
    }
    if (is_told_in_text_ && (most_ != 1 || steps_ == 0))
      command_.out().write((steps_ > 0 ? "\n" : "") + last_drawing(!end.empty()));
    if (!end.empty() && !options_.json) command_.out().write(end + '\n');
    if (!end.empty() && options_.json && status == Status::Done)
      command_.out().write(path_end_json(path_, steps_));
    if (Output* picture = command_.picture()) {
      told_.summary = end.empty() ? "The first " + counted(steps_, "step") : end;
      const auto make = command_.picture_extension() == ".svg" ? svg_hint : steps_page;
      picture->write(make(puzzle_.model, told_, puzzle_.format));
    }
    return status;
  }

 private:
  bool take_step() {
    command_.stop().throw_if_requested();
    const std::optional<PathStep> step = path_.next();
    if (!step) return false;
    ++steps_;
    words_.take(*step);
    if (options_.json) command_.out().write(words_.json(*step));
    if (is_told_in_text_)
      command_.out().write(most_ == 1 ? report_.hint(position_, *step)
                                      : report_.listed(*step, steps_));
    if (command_.picture()) told_.moves.push_back(report_.move(position_, *step, path_.position()));
    position_ = path_.position();
    grade_ = path_.grade();
    return true;
  }

  std::string last_drawing(bool has_more) const {
    std::string text = report_.drawing(position_);
    if (!has_more && !text.empty()) text.pop_back();
    return text;
  }

  Command& command_;
  const Options& options_;
  const Puzzle& puzzle_;
  Path& path_;
  StepWords& words_;
  const HintReport report_;
  ToldPath told_;
  std::uint64_t most_ = 1, steps_ = 0;
  bool is_told_in_text_ = false;
  // After the last step that was told, which a path that is stopped may have passed.
  Assignment position_ = told_.start;
  Grade grade_ = 0;
};

Status give_hints(Command& command, const Puzzle& puzzle, Compiled& compiled) {
  SolveOptions options = command.solve_options(puzzle.model);
  options.on_progress = nullptr;
  options.up_to = UpTo::None;
  const Footing footing = starting_point(command, puzzle, compiled, options);
  StepWords words(puzzle, footing.entries);
  const bool json = command.options().json;
  switch (footing.verdict) {
    case Footing::Verdict::Sound:
      break;
    case Footing::Verdict::Wrong:
      command.out().write(json ? wrong_position_json(puzzle.model, words, footing)
                               : HintReport(puzzle, words, command.style()).wrong(footing));
      return footing.is_minimal ? Status::Failed : Status::Stopped;
    case Footing::Verdict::NoSolution:
      command.out().write(json ? JsonObject("no_solution").line()
                               : "The puzzle has no solution. `pzl why` says why.\n");
      return Status::Failed;
  }
  Path path(compiled, options, footing.entries);
  return HintWalk(command, puzzle, path, words).run();
}

}  // namespace

Status run_hint(Command& command) {
  const Options& options = command.options();
  if (command.picture_extension() == ".svg" && options.steps.value_or(options.all ? 2 : 1) > 1)
    throw UsageError("a picture shows one step", "write a page of them with -o steps.html");
  const Puzzle puzzle = command.load_puzzle();
  if (const std::optional<Objective>& objective = puzzle.model.objective) {
    throw UsageError(
        std::string("`pzl hint` takes no puzzle with `") +
            (objective->maximises ? "maximise`" : "minimise`"),
        "a step must follow from rules: put a `require` for the best value in its place");
  }
  Compiled compiled(puzzle.model, command.stop());
  const Status status = give_hints(command, puzzle, compiled);
  command.report_stats(compiled);
  return status;
}

}  // namespace pzl

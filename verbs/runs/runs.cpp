#include "verbs/runs/runs.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/formats/sudoku.hpp"
#include "show/results.hpp"
#include "verbs/runs/line_batch.hpp"

namespace pzl {
namespace {

using RunOne = std::function<Status(const Run&)>;

Status run_givens(Command& command, LineTask task, const Run& run) {
  InputFile file = command.open(*command.options().givens);
  if (!run.varied.empty() && !file.can_reopen()) {
    throw Refusal("with --for, --givens is read many times, so it cannot be a pipe");
  }
  const NextLine next = givens_lines(run.puzzle.model, file);
  const GivensReader reader(run.puzzle.model);
  const auto read = [&](std::string_view picture, Part& givens) { givens = reader.read(picture); };
  return run_lines(command, task, run, {file, next, read});
}

// These work on one puzzle, and so take one problem of a sudoku file.
bool needs_one_puzzle(Command& command) {
  const Options& options = command.options();
  return options.problem || options.givens || options.estimate || options.checkpoint ||
         options.shard || command.picture();
}

Status run_sudokus(Command& command, LineTask task, PuzzleFile& file, const RunOne& run_one) {
  SudokuReader reader(file.name(), file.stream().source());
  const bool single = reader.is_one_grid();
  const LoadOptions options{command.options().settings, &command.stop()};
  Run run{
      {load_sudoku(file.name(), single ? *reader.next() : PuzzleLine(), options), file.format()}};
  command.accept(run.puzzle);
  if (single) return run_one(run);
  const auto next = [&](bool may_wait) { return reader.next(may_wait); };
  return run_lines(command, task, run, {file.stream(), next, read_sudoku_givens});
}

// A run that is stopped while it loads has found nothing, and says so as any stopped run does.
Status report_unloaded(Command& command, LineTask task, const std::vector<Setting>& varied) {
  Run run{{}, varied};
  for (const Setting& setting : varied) {
    run.puzzle.params.push_back({setting.name, setting.text, json_string(setting.text)});
  }
  run.puzzle.model.up_to = command.options().up_to.value_or(UpTo::None);
  const Outcome nothing{Outcome::Status::Stopped, 0, 0, "none"};
  const std::string text =
      task == LineTask::Count ? count_text(nothing) : count_sentence(nothing, UpTo::None);
  command.out().write(command.options().json ? summary_json(run.puzzle, nothing).line()
                                             : run.columns() + text + '\n');
  return Status::Stopped;
}

}  // namespace

NextLine givens_lines(const Model& model, InputFile& file) {
  if (!model.has_values() && !model.has_pieces())
    throw Refusal("--givens needs a board that holds values, tiles or pieces");
  const Domain no_values;
  const Domain& marks = model.has_values() ? model.domains[model.board_domain] : no_values;
  const auto begins_with_hash = [&](TextId text) { return model.texts[text].starts_with('#'); };
  const bool hash_is_a_mark =
      std::ranges::any_of(model.pieces, begins_with_hash, &Piece::name) ||
      (marks.sort == Sort::Text && std::ranges::any_of(marks.values, [&](const Integer& value) {
         return begins_with_hash(TextId(value.small()));
       }));

  const auto lines = std::make_shared<LineReader>(file.name(), file.source());
  return [lines, hash_is_a_mark](bool may_wait) -> std::optional<PuzzleLine> {
    while (const std::optional<TextLine> line = lines->next(may_wait)) {
      const bool is_comment = line->text.starts_with('#') && !hash_is_a_mark;
      if (is_comment || without_trailing_space(line->text).empty()) continue;
      return PuzzleLine{line->number, std::string(line->text)};
    }
    return std::nullopt;
  };
}

std::string Run::columns() const {
  return joined(
      varied, [](const Setting& setting) { return printable(setting.text) + '\t'; }, "");
}

std::string settings_text(const std::vector<Setting>& settings) {
  return joined(settings,
                [](const Setting& setting) { return setting.name + " = " + setting.text; });
}

Status for_each_run(Command& command, LineTask task, const RunOne& run_one) {
  const Options& options = command.options();
  if (command.picture() && (options.givens || !options.for_each.empty())) {
    throw Refusal("a picture shows one run, so it cannot go with --for or --givens");
  }
  PuzzleFile file = command.find_puzzle(options.operands.front());
  const auto load_and_run = [&](const std::vector<Setting>& varied) {
    Run run{{}, varied};
    try {
      run.puzzle = command.load_puzzle(file, varied);
    } catch (const Stopped&) {
      return report_unloaded(command, task, varied);
    }
    return options.givens ? run_givens(command, task, run) : run_one(run);
  };
  if (!options.for_each.empty()) {
    if (file.format() != Format::Pzl) {
      throw Refusal("--for sets params, and " + in_quotes(file.name()) + " has none");
    }
    file.read();
    return for_each_combination(command, load_and_run);
  }
  if (file.format() == Format::Sudoku && !needs_one_puzzle(command)) {
    return run_sudokus(command, task, file, run_one);
  }
  return load_and_run({});
}

void note_plain_reason(Command& command, Compiled& puzzle) {
  const std::optional<PlainReason>& reason = puzzle.plain_reason();
  if (!reason) return;
  command.out().flush();
  command.messages().print({Diagnostic::Severity::Note, reason->span, reason->text},
                           puzzle.model().files);
}

}  // namespace pzl

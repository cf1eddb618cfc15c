#include "verbs/command/command.hpp"

#include <fmt/core.h>

#include "base/stopwatch.hpp"
#include "base/wording.hpp"
#include "engine/model/names.hpp"
#include "show/results.hpp"
#include "verbs/command/output_name.hpp"
#include "verbs/command/progress.hpp"

namespace pzl {

Command::Command(const Verb& verb, Options options, Host& host)
    : verb_(verb), options_(std::move(options)), host_(host) {
  restart_clock();
  open_output();
  claim_checkpoint();
}

void Command::open_output() {
  const std::string path = options_.output.value_or("-");
  for (const std::string& operand : options_.operands) protect_input(operand);
  for (const Options::ParamValues& param : options_.for_each) {
    if (param.list.starts_with('@')) protect_input(param.list.substr(1));
  }
  if (options_.givens) protect_input(*options_.givens);
  if (options_.checkpoint) protect_input(*options_.checkpoint);
  check_output_name(verb_, options_);
  if (has_word(verb_.pictures, output_extension(options_))) {
    picture_extension_ = output_extension(options_);
    picture_ = host_.open_output(path, &abandoned_);
  }
  out_ = host_.open_output(picture_ ? "-" : path, &abandoned_);
}

void Command::claim_checkpoint() {
  const std::string path = options_.checkpoint.value_or("-");
  if (path == "-") return;
  std::optional<Host::Claim> claim = host_.claim(path);
  if (!claim) {
    throw UsageError("the checkpoint " + in_quotes(path) + " is in use by another run",
                     "end that run, which may be suspended, or name another file");
  }
  checkpoint_claim_ = std::move(*claim);
}

void Command::protect_input(const std::string& path) const {
  if (options_.output.value_or("-") != "-" && host_.is_same_file(path, *options_.output)) {
    throw UsageError(
        fmt::format("-o would overwrite {}, which this run reads", in_quotes(*options_.output)),
        "write to another file");
  }
}

Status Command::run() {
  bool returned = false;
  Status status = messages_.guarded([&] {
    const Status verdict = verb_.run(*this);
    returned = true;
    return verdict;
  });
  host_.show_progress("");
  if (picture_) out_->close(true);
  // A run that broke off, or that has nothing to show, must not replace an earlier result.
  Output& named = picture_ ? *picture_ : *out_;
  const bool written = named.close(returned && !host_.interrupts().requested() && !named.empty());
  const bool interrupted = host_.interrupts().requested();
  const bool stalled = out_->reader_stalled() || named.reader_stalled();
  if (stalled) status = worst(status, Status::Stopped);
  if (out_->reader_left() && !interrupted) return status == Status::Stopped ? Status::Done : status;
  if (interrupted) {
    messages_.note("interrupted");
  } else if (status == Status::Stopped && (timed_out_ || clock_->has_passed())) {
    messages_.note(fmt::format("stopped by the time limit of {} s", *options_.time_limit));
  }
  if (stalled) {
    messages_.note("the output is cut short, since nothing was reading it");
  } else if (!written) {
    messages_.note(in_quotes(*options_.output) + " was not written");
  }
  const bool lost = !written || out_->reader_left();
  return interrupted && lost ? worst(status, Status::Stopped) : status;
}

void Command::restart_clock() {
  timed_out_ = timed_out_ || (clock_ && clock_->has_passed());
  clock_ = std::make_unique<Deadline>(abandoned_);
  ambient_.emplace(stop());
  host_.set_overdue(false);
  if (!options_.time_limit) return;
  clock_->start(host_, *options_.time_limit, [this] { host_.set_overdue(true); });
}

TextStyle Command::style() const {
  return {options_.colour.value_or(out_->wants_colour()), options_.ascii};
}

Puzzle Command::load_puzzle() {
  PuzzleFile file = find_puzzle(options_.operands.front());
  return load_puzzle(file, {});
}

Puzzle Command::load_puzzle(PuzzleFile& file, const std::vector<Setting>& more) {
  const Stopwatch watch;
  std::vector<Setting> settings = options_.settings;
  settings.insert(settings.end(), more.begin(), more.end());
  Puzzle puzzle = file.load({settings, &stop(), &host_.used_files()});
  load_seconds_ = watch.seconds();
  accept(puzzle);
  return puzzle;
}

void Command::accept(Puzzle& puzzle) {
  Model& model = puzzle.model;
  if (!puzzle.diagnostics.empty()) out_->flush();
  for (const Diagnostic& diagnostic : puzzle.diagnostics) {
    const std::string text = messages_.text_of(diagnostic, model.files);
    // A batch loads one file many times, and would repeat itself.
    if (diagnostics_shown_.insert(text).second) host_.print_message(text);
  }
  if (!puzzle.ok()) throw Reported();
  for (const SourceFile& file : model.files) protect_input(file.name);
  model.up_to = options_.up_to.value_or(model.up_to);
  if (model.up_to != UpTo::None && !model.fills_board()) {
    throw Refusal(
        fmt::format("--up-to {} needs a board that holds values or pieces, links or regions",
                    up_to_name(model.up_to)));
  }
}

Input Command::read_file(const std::string& path) {
  InputFile file = open(path);
  return {file.name(), file.read_all(kMostImportedBytes, "an input file"), path == "-" ? "" : path};
}

SolveOptions Command::solve_options(const Model& model) {
  SolveOptions chosen;
  chosen.engine = options_.engine;
  chosen.up_to = model.up_to;
  chosen.threads = host_.threads(options_.threads);
  chosen.memo = options_.memo;
  chosen.memory = options_.memory.value_or(chosen.memory);
  chosen.limit = options_.limit;
  chosen.on_progress =
      [this, meter = ProgressMeter(host_, "solution")](const Progress& progress) mutable {
        out_->flush();
        out_->check_reader();
        if (progress.bound) return meter.show_best(progress.best, *progress.bound);
        meter.show(progress.share, progress.solutions);
      };
  return chosen;
}

void Command::report_stats(const Compiled& puzzle) const {
  if (!options_.stats) return;
  out_->flush();
  host_.print_message(stats_text(puzzle.ledger().read(), load_seconds_));
}

}  // namespace pzl

#include "verbs/command/command.hpp"

#include <fmt/core.h>
#include <sched.h>

#include <algorithm>
#include <thread>

#include "base/wording.hpp"
#include "cli/posix/messages.hpp"
#include "engine/model/names.hpp"
#include "verbs/command/progress.hpp"

namespace pzl {
namespace {

// The cores that we may run on, which on a cluster are fewer than the machine has.
unsigned usable_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

std::string picture_extension_of(std::string_view path) {
  const std::string extension = lower_case(path.substr(std::min(path.rfind('.'), path.size())));
  if (extension == ".htm") return ".html";
  return has_word(".html .svg .png .jpg .jpeg .gif .pdf", extension) ? extension : "";
}

}  // namespace

Command::Command(const Verb& verb, Options options) : verb_(verb), options_(std::move(options)) {
  restart_clock();
  open_output();
}

void Command::open_output() {
  const std::string path = options_.output.value_or("-");
  picture_extension_ = picture_extension_of(path);
  if (!picture_extension_.empty() && !has_word(verb_.pictures, picture_extension_)) {
    throw UsageError(fmt::format("`pzl {}` makes no {} picture", verb_.name, picture_extension_),
                     "`pzl solve` draws solutions as .html or .svg; for text, use another name");
  }
  for (const std::string& operand : options_.operands) protect_input(operand);
  for (const Options::Sweep& sweep : options_.sweeps) {
    if (sweep.list.starts_with('@')) protect_input(sweep.list.substr(1));
  }
  if (options_.givens) protect_input(*options_.givens);
  if (options_.checkpoint) protect_input(*options_.checkpoint);
  if (!picture_extension_.empty()) picture_ = std::make_unique<Output>(path, &abandoned_);
  out_ = std::make_unique<Output>(picture_ ? "-" : path, &abandoned_);
}

void Command::protect_input(const std::string& path) const {
  if (options_.output.value_or("-") != "-" && is_same_file(path, *options_.output)) {
    throw UsageError(
        fmt::format("-o would overwrite {}, which this run reads", in_quotes(*options_.output)),
        "write to another file");
  }
}

Status Command::run() {
  bool returned = false;
  const Status status = guarded([&] {
    const Status verdict = verb_.run(*this);
    returned = true;
    return verdict;
  });
  hide_progress();
  const bool interrupted = interrupts().requested();
  const bool written = close_output(returned && !interrupted);
  if (out_->reader_left() && !interrupted) return status == Status::Stopped ? Status::Done : status;
  if (interrupted) {
    print_note("interrupted");
  } else if (status == Status::Stopped && (timed_out_ || clock_->has_passed())) {
    print_note(fmt::format("stopped by the time limit of {} s", *options_.time_limit));
  }
  if (!written) print_note(in_quotes(*options_.output) + " was not written");
  const bool lost = !written || out_->reader_left();
  return interrupted && lost ? worst(status, Status::Stopped) : status;
}

// A run that broke off, or that has nothing to show, must not replace an earlier result.
bool Command::close_output(bool whole) {
  Output& named = picture_ ? *picture_ : *out_;
  const bool keep = named.is_stream() || (whole && !named.empty());
  if (picture_) out_->commit();
  if (keep) named.commit();
  named.throw_if_failed();
  return keep;
}

void Command::restart_clock() {
  timed_out_ = timed_out_ || (clock_ && clock_->has_passed());
  clock_ = std::make_unique<Deadline>(options_.time_limit, abandoned_);
}

TextStyle Command::style() const {
  return {wants_colour(options_.colour, out_->is_terminal()), options_.ascii};
}

Puzzle Command::load_puzzle() {
  PuzzleFile file(options_.operands.front(), options_, stop());
  return load_puzzle(file, {});
}

Puzzle Command::load_puzzle(PuzzleFile& file, const std::vector<Setting>& more) {
  const Stopwatch watch;
  LoadOptions load_options{options_.settings, &stop()};
  load_options.settings.insert(load_options.settings.end(), more.begin(), more.end());
  Puzzle puzzle = file.load(load_options);
  load_seconds_ = watch.seconds();
  accept(puzzle);
  return puzzle;
}

void Command::accept(Puzzle& puzzle) {
  Model& model = puzzle.model;
  if (!puzzle.diagnostics.empty()) out_->flush();
  for (const Diagnostic& diagnostic : puzzle.diagnostics) {
    const std::string text = render(diagnostic, model.files, messages_have_colour());
    // A batch loads one file many times, and would repeat itself.
    if (diagnostics_shown_.insert(text).second) print_message(text);
  }
  if (!puzzle.ok()) throw Reported();
  for (const SourceFile& file : model.files) protect_input(file.name);
  model.up_to = options_.up_to.value_or(model.up_to);
  if (model.up_to != UpTo::None && !model.has_values() && !model.has_pieces()) {
    throw Refusal(fmt::format("--up-to {} needs a board that holds values or pieces",
                              up_to_name(model.up_to)));
  }
}

Input Command::read_file(const std::string& path) {
  InputFile file(path, stop());
  return {file.name(), file.read_all(kMostImportedBytes, "an input file"), path == "-" ? "" : path};
}

SolveOptions Command::solve_options(const Model& model) {
  SolveOptions chosen;
  chosen.engine = options_.engine;
  chosen.up_to = model.up_to;
  chosen.threads = options_.threads.value_or(usable_cores());
  chosen.memo = options_.memo;
  chosen.memory = options_.memory.value_or(chosen.memory);
  chosen.limit = options_.limit;
  chosen.stop = &stop();
  chosen.on_progress = [this, meter = ProgressMeter("solution")](const Progress& progress) mutable {
    out_->flush();
    out_->check_reader();
    meter.show(progress.share, progress.solutions);
  };
  return chosen;
}

void Command::report_stats(const Stats& stats) const {
  if (!options_.stats) return;
  out_->flush();
  std::string text = fmt::format("engine: {}\n", stats.engine);
  if (!stats.instruction_set.empty()) text += "instruction set: " + stats.instruction_set + '\n';
  if (!stats.method.empty()) text += "method: " + stats.method + '\n';
  text +=
      fmt::format("nodes: {}\ntime: {:.3f} s to load, {:.3f} s to compile, {:.3f} s to search\n",
                  stats.nodes, load_seconds_, stats.compile_seconds, stats.search_seconds);
  print_message(text);
}

}  // namespace pzl

// What a verb is given: its options, its puzzle, where to write and when to stop.
//
// A verb returns a Status, or throws Refusal, UsageError, Reported or Stopped. Messages for stderr
// go through cli/posix/messages.hpp.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "cli/flags/tables.hpp"
#include "cli/posix/output.hpp"
#include "cli/posix/stopping.hpp"
#include "show/draw/draw.hpp"
#include "verbs/command/options.hpp"
#include "verbs/command/puzzle_file.hpp"

namespace pzl {

class Command {
 public:
  // Opens the output, so that a bad `-o` is refused before any work.
  Command(const Verb& verb, Options options);

  // Runs the verb and, if it returns, commits the output.
  Status run();

  const Options& options() const { return options_; }

  // Requested by --time-limit, an interrupt or a failed write.
  const Stop& stop() const { return clock_->stop(); }
  // The same without --time-limit: the whole batch is over, not just one run.
  const Stop& batch_stop() const { return abandoned_; }
  // Gives the next run of a batch its own --time-limit. Invalidates `stop`.
  void restart_clock();

  // Where results go: the file of `-o`, unless that is a picture, or else stdout.
  Output& out() { return *out_; }
  // The file of `-o` if its extension is one of the verb's `pictures`, or else null.
  Output* picture() { return picture_.get(); }
  // That extension, in lower case: ".html".
  const std::string& picture_extension() const { return picture_extension_; }
  // How to draw for `out`.
  TextStyle style() const;

  // The first operand, loaded with -D, and with --up-to as its model's `up_to`. Warnings and errors
  // are printed, and errors then throw Reported.
  Puzzle load_puzzle();
  // The same for a file that is already found, with `more` on top of -D.
  Puzzle load_puzzle(PuzzleFile& file, const std::vector<Setting>& more);
  // Applies --up-to and prints the diagnostics, as `load_puzzle` does.
  void accept(Puzzle& puzzle);

  // Any other input: a path, or "-". Throws Refusal past the size limit for imports.
  Input read_file(const std::string& path);

  // The flags of "SEARCH" and --limit, the model's `up_to`, `stop` and the progress line.
  SolveOptions solve_options(const Model& model);
  // Prints to stderr if --stats is given.
  void report_stats(const Stats& stats) const;

 private:
  void open_output();
  bool close_output(bool whole);
  void protect_input(const std::string& path) const;

  const Verb& verb_;
  Options options_;
  Stop abandoned_{&interrupts()};
  std::unique_ptr<Deadline> clock_;
  bool timed_out_ = false;  // Of the clocks before this one.
  std::unique_ptr<Output> out_, picture_;
  std::string picture_extension_;
  std::set<std::string> diagnostics_shown_;
  double load_seconds_ = 0;
};

}  // namespace pzl

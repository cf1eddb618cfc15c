// What a verb is given: its options, its puzzle, where to write and when to stop.
//
// A verb returns a Status, or throws Refusal, UsageError, FileFault, Reported or Stopped.
#pragma once

#include <memory>
#include <set>
#include <string>

#include "show/draw/draw.hpp"
#include "verbs/command/deadline.hpp"
#include "verbs/command/puzzle_file.hpp"
#include "verbs/verbs.hpp"

namespace pzl {

class Command {
 public:
  // Opens the output and claims the checkpoint, so that either is refused before any work.
  Command(const Verb& verb, Options options, Host& host);

  // Runs the verb and, if it returns, commits the output.
  Status run();

  const Options& options() const { return options_; }
  Host& host() { return host_; }
  const Messages& messages() const { return messages_; }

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

  // A puzzle's path or name.
  PuzzleFile find_puzzle(const std::string& operand) { return {host_, operand, options_, stop()}; }
  // Any other input: a path, or "-".
  InputFile open(const std::string& path) { return {host_, path, stop()}; }
  // The same, whole. Throws Refusal past the size limit for imports.
  Input read_file(const std::string& path);

  // The flags of "SEARCH" and --limit, the model's `up_to` and the progress line.
  SolveOptions solve_options(const Model& model);
  // Prints to stderr if --stats is given.
  void report_stats(const Compiled& puzzle) const;

 private:
  void open_output();
  void claim_checkpoint();
  void protect_input(const std::string& path) const;

  const Verb& verb_;
  Options options_;
  Host& host_;
  Messages messages_{host_, options_.colour};
  Stop abandoned_{&host_.interrupts()};
  std::unique_ptr<Deadline> clock_;
  bool timed_out_ = false;  // Of the clocks before this one.
  Host::Claim checkpoint_claim_;
  std::unique_ptr<Output> out_, picture_;
  std::string picture_extension_;
  std::set<std::string> diagnostics_shown_;
  double load_seconds_ = 0;
};

// Stopped if the search was, or else Done.
inline Status status_of(const Outcome& outcome) {
  return outcome.status == Outcome::Status::Stopped ? Status::Stopped : Status::Done;
}

}  // namespace pzl

// The file of --checkpoint.
#pragma once

#include "verbs/command/command.hpp"
#include "verbs/long_run/choice_record.hpp"

namespace pzl {

struct SavedRun {
  std::vector<Portion> portions;
  std::string split;                 // The fingerprint of the deal that they came from.
  std::optional<Integer> symmetric;  // See LongRun::count_symmetric.
};

class Checkpoint {
 public:
  // The command and the puzzle must outlive it.
  Checkpoint(Command& command, std::string path, const Puzzle& puzzle, Shard shard);

  // Whether the file, which must exist, names this puzzle.
  bool is_of_this_puzzle() const;
  // Nothing if there is no file yet. Throws UsageError for one that is damaged or of another run.
  std::optional<SavedRun> load() const;
  // Replaces the file in one step. Throws Refusal, and then the file is as it was.
  void save(const SavedRun& run) const;

 private:
  SavedRun read(std::string_view text) const;

  Command& command_;
  std::string path_;
  JsonObject run_;
  ChoiceRecords choices_;
};

}  // namespace pzl

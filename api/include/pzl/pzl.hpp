// The pzl library: load a puzzle, count it, visit its solutions. It prints nothing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#define PZL_API __attribute__((visibility("default")))

namespace pzl {
inline namespace v1 {

// A puzzle that cannot be read or passes a limit. `what` is the message that the command would
// show.
class PZL_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Thrown by loading that is cancelled. A cancelled search returns what it has instead.
class PZL_API Cancelled : public std::exception {
 public:
  const char* what() const noexcept override;
};

// Ends the calls that were given it. Copies share one state, and any thread may cancel.
class PZL_API Canceller {
 public:
  Canceller();
  void cancel() const;

 private:
  friend class Puzzle;
  struct State;
  std::shared_ptr<State> state_;
};

// A loaded puzzle. It never changes, so threads may share it, and copies are cheap.
class PZL_API Puzzle {
 public:
  // Values for `param`s, each as `-D name=value` would take it.
  using Params = std::map<std::string, std::string>;

  enum class UpTo { AsInFile, None, Rotation, Symmetry };

  struct Search {
    UpTo up_to = UpTo::AsInFile;
    unsigned threads = 0;  // 0: one per core.
    Canceller canceller;
  };

  // Numbers are decimal text, since they may have any length.
  struct Count {
    // Nothing if the search ended early.
    std::optional<std::string> count;
    std::optional<std::string> total;  // With no symmetry taken out.
    std::string at_least;              // Always set.
  };

  // Values are integers in decimal, or strings as they are. Helpers are left out.
  struct Solution {
    struct Placement {
      std::string piece;
      std::vector<std::size_t> cells;  // Indices in `board`.
    };
    std::vector<std::string> values;  // Per cell of `board`; empty if it holds none.
    // A plain `var` has one entry, and a grid is listed row by row.
    std::map<std::string, std::vector<std::string>> vars;
    std::vector<Placement> placements;
  };

  // The outcome of `minimise` or `maximise`.
  struct Best {
    // Nothing if no solution was found.
    std::optional<std::string> value;
    std::optional<Solution> solution;
    bool is_proved = false;  // There is no better one, or none at all. If not, it was cancelled.
  };

  // A solution with its links and regions. Each is empty if the puzzle has none but helpers.
  struct FullSolution : Solution {
    std::vector<std::string> links;  // Their values, in the order of `Puzzle::links`.
    // Indices in `board`. Each region ascends, and they are ordered by first cell.
    std::vector<std::vector<std::size_t>> regions;
  };

  // As Best.
  struct FullBest {
    std::optional<std::string> value;
    std::optional<FullSolution> solution;
    bool is_proved = false;
  };

  // Both read the .pzl language, and throw Error or Cancelled. In text, `use` is relative to the
  // working folder.
  static Puzzle from_text(std::string_view text, const Params& params = {},
                          const Canceller& canceller = {});
  static Puzzle from_file(const std::string& path, const Params& params = {},
                          const Canceller& canceller = {});

  std::string title() const;
  // The coordinates of each cell, in reading order.
  std::vector<std::vector<std::int64_t>> board() const;
  // The two ends of each link, as indices in `board`. Helpers are left out.
  std::vector<std::array<std::size_t, 2>> links() const;
  std::vector<std::string> warnings() const;

  Count count() const;
  Count count(const Search& search) const;

  // Calls `visitor` on this thread with one solution of each class, until it returns false.
  Count visit(const std::function<bool(const Solution&)>& visitor) const;
  Count visit(const std::function<bool(const Solution&)>& visitor, const Search& search) const;

  // One best solution, without counting them. Throws Error if the puzzle has no objective.
  Best best() const;
  Best best(const Search& search) const;

  // As `visit` and `best`, with links and regions.
  Count visit_full(const std::function<bool(const FullSolution&)>& visitor) const;
  Count visit_full(const std::function<bool(const FullSolution&)>& visitor,
                   const Search& search) const;
  FullBest best_full() const;
  FullBest best_full(const Search& search) const;

 private:
  struct State;
  explicit Puzzle(std::shared_ptr<const State> state);
  std::shared_ptr<const State> state_;
};

}  // namespace v1
}  // namespace pzl

// A rule that is not exact cover by nature, as a chain of steps through small states.
//
// Each step reads a few slots and moves from one state to the next: a running sum, a remainder, a
// place in a nonogram's clue. An assignment obeys the rule if it spells a path from the first step
// to the last, and it never spells two. A table is a chain of one step.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/cover/compile/draft.hpp"

namespace pzl {

// From when a move is found until it is an option.
inline constexpr std::uint64_t kWorkPerMove = 600;

// States are numbered afresh after each step. There is one before the first and one after the last.
struct Move {
  std::uint32_t from = 0, to = 0;
  std::uint32_t tuple = 0;
};

struct ChainStep {
  static constexpr std::uint32_t kNoItem = UINT32_MAX;

  std::vector<Classes> inputs;
  std::vector<std::uint32_t> tuples;  // One after another; each has a class per input.
  std::vector<std::uint32_t> items;   // Empty, or per tuple an item that it covers or kNoItem.
  std::vector<Move> moves;            // Ascending by `from`.

  std::span<const std::uint32_t> tuple(const Move& move) const {
    return {tuples.data() + move.tuple * inputs.size(), inputs.size()};
  }
  // The number of combinations of classes.
  double combinations() const;
};

struct Chain {
  Reason reason;
  std::vector<ChainStep> steps;

  std::size_t move_count() const;
};

// The atom that a class stands for, if it is one value of an unknown.
std::optional<AtomId> pinned_atom(const Draft& draft, const Classes& input, std::uint32_t pick);

// Drops the moves that lie on no path through live values, and the values that no path has, until
// nothing changes or it has cost too much.
void prune_chains(Draft& draft, std::vector<Chain>& chains);

// A step with no rule: one move for each class of the input.
ChainStep free_step(Classes input);

struct TableLimits {
  std::size_t tuples = 0;  // That are kept.
  std::size_t tries = 0;
  std::uint64_t work_per_try = 0;
};

// The paths through steps that each read one slot, all different, as one step. It leaves out paths
// that claim a value twice, and those that `keep` turns down. Nothing if a limit is passed.
// `limits.tries` is reduced by what was used.
std::optional<ChainStep> list_paths(
    Draft& draft, const std::vector<ChainStep>& steps, TableLimits& limits,
    const std::function<bool(std::span<const std::uint32_t>)>& keep);

}  // namespace pzl

// A compiled puzzle: variables, propagators, and which change wakes which. Threads share it; all
// that changes during a search is in each thread's Store.
#pragma once

#include <memory>
#include <vector>

#include "engine/backtrack/store/slot_codes.hpp"
#include "engine/model/checker.hpp"
#include "engine/normal/formula.hpp"

namespace pzl::backtrack {

class Store;

// Removes values that its rule excludes. It may remove as few as it likes, but must fail on a
// broken rule once all its variables are fixed; one that defines a variable must fix it once the
// operands are. What it does depends on the store alone.
class Propagator {
 public:
  virtual ~Propagator() = default;
  // Returns false at a dead end. A propagator with several jobs is told which `task` is due.
  virtual bool run(Store& store, std::uint32_t task) const = 0;
};

// A job runs only when none of an earlier tier is waiting.
enum class Tier : std::uint8_t { Quick, Middle, Slow };
inline constexpr std::size_t kTiers = 3;

enum class Event : std::uint8_t {
  Changed,
  Fixed,
  Chosen,  // The search is about to branch on the variable.
};
inline constexpr std::size_t kEvents = 3;

using JobId = std::uint32_t;

struct Job {
  const Propagator* propagator = nullptr;
  Reason reason;
  std::uint32_t task = 0;
  Tier tier = Tier::Quick;
  bool idempotent = false;  // Its own changes need not wake it.
};

struct Watch {
  Mask losses = kAll;  // Of a Small variable, only losing one of these counts as a change.
  JobId job = 0;
};

// A word of a propagator's own state, which is restored on backtracking.
using CellIndex = std::size_t;

struct Layout {
  enum class Holes : std::uint8_t {
    Listed,   // In the cells after the bounds.
    Mapped,   // In a map, made as needed.
    Ignored,  // Too many could arise. Never so for a slot.
  };

  std::uint32_t first = 0;  // Wide: the cell of the lower bound. Huge: its index in `huge_bounds`.
  Width width = Width::Small;
  Holes holes = Holes::Ignored;
};

// Stands for the size of a variable that is not Small, and has one bit just when the size is 1.
constexpr Mask size_word(std::uint64_t size) { return 2 * size - 1; }

// Of a model with an objective, or with a CostLimit.
struct Cost {
  Term term;
  CellIndex is_limited = 0;  // Not 0 once something other than the rules has narrowed the term.
  // The term is at least the base plus the price of each slot's position. A slot may have no
  // prices. They have at most 32 bits.
  std::int64_t base = 0;
  std::vector<std::vector<std::int64_t>> prices;
};

struct Network {
  explicit Network(const Model& model) : slots(model) {}

  SlotCodes slots;
  std::vector<Layout> layouts;
  // The truth values of comparisons between long ranges. A decider may branch on these too.
  std::vector<Var> orderings;
  Cost cost;
  // A slot is filled once the variable this far after its own is fixed. Only forward checking tells
  // a filled slot from one with a single value left; otherwise this is 0.
  Var filling_offset = 0;

  // The state before any reasoning.
  std::vector<Mask> domains;  // Per variable, its mask or its `size_word`.
  std::vector<std::uint64_t> cells;
  std::vector<Integer> huge_bounds;
  std::vector<Formula> formulas;

  std::vector<std::unique_ptr<Propagator>> propagators;
  std::vector<Job> jobs;
  std::vector<std::uint32_t> watch_starts;  // Per variable and event.
  std::vector<Watch> watches;
};

}  // namespace pzl::backtrack

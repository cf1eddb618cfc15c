// The questions that a compiled puzzle answers.
#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "engine/solve/compiled.hpp"

namespace pzl {

struct Progress {
  double share = 0;   // Of the whole run, from 0 to 1.
  Integer solutions;  // At least this many.
  // While the best value is sought: the best so far, if any, and what it cannot be better than.
  std::optional<Integer> best, bound;
};

struct SolveOptions {
  EngineKind engine = EngineKind::Auto;
  UpTo up_to = UpTo::None;  // The model's own `up_to` is not consulted.
  unsigned threads = 1;
  bool memo = true;  // If not, every solution is visited.
  std::size_t memory = std::size_t{1} << 30;
  std::optional<Integer> limit;   // End on reaching this many; at least 1.
  Part forced;                    // Only the solutions that agree with this.
  bool forced_moves_best = true;  // If not, the best value is that of the whole puzzle.
  Work effort = UINT64_MAX;       // End as if stopped after about this much.
  // Called a few times a second, on the calling thread.
  std::function<void(const Progress&)> on_progress;
};

struct Outcome {
  // FoundBest is for those who ask for one best solution, and no count.
  enum class Status { Complete, ReachedLimit, Stopped, FoundBest };

  Status status = Status::Complete;
  // Of classes. Unless Complete, a lower bound; the limit itself if that is reached.
  Integer count;
  Integer total;  // With no symmetry taken out. Only if Complete.
  // The one that was settled on, which does not depend on the number of threads. Never "auto".
  std::string_view engine;
  // If it was stopped: the least work in which a layered count or a product might yet have ended
  // it.
  double short_cut = HUGE_VAL;
  // With an objective: the value of the best solution that was found, if any was.
  std::optional<Integer> best;
  bool best_is_proved = false;
};

struct Best {
  std::optional<Assignment> solution;  // The best that was found.
  Integer cost;                        // Its cost.
  bool is_proved = false;  // There is no better, or none at all. If not, it was stopped.
  std::string_view engine;
};

// For a model with an objective. It does not throw Stopped.
Best find_best(Compiled& puzzle, const SolveOptions& options);
// The same, but any solution that costs at most so much will do, and no other.
Best find_within(Compiled& puzzle, const SolveOptions& options, const Integer& most);

// The puzzle's Stop gives Status::Stopped and is never thrown. An engine that does not fit throws
// Refusal. With an objective, only the best are solutions.
Outcome count_solutions(Compiled& puzzle, const SolveOptions& options);

// Visits one solution per class, on the calling thread, in an order that does not depend on the
// number of threads. Declining one gives Status::Stopped.
Outcome list_solutions(Compiled& puzzle, const SolveOptions& options, const SolutionVisitor& visit);

// For what needs the solutions to be the leaves of one tree. Throws a Refusal that names `purpose`.
void require_one_tree(const Model& model, EngineKind engine, std::string_view purpose);

}  // namespace pzl

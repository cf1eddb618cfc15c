// The search for the least cost, and the puzzle whose solutions are those that have it.
#pragma once

#include "engine/count/best/best_table.hpp"
#include "engine/normal/formula.hpp"
#include "engine/solve/solve.hpp"

namespace pzl {

// It found the least cost, and so holds every solution of its part that has it.
struct FinishedTable {
  Part part;
  std::shared_ptr<const CountLimits> limits;
  std::shared_ptr<BestTable> rows;
  Integer solutions;
};

// What the methods that look for the best have found out together.
struct Standing {
  // With `goal`, only that cost or less is wanted, and the first such solution closes it.
  Standing(const Model& model, const std::optional<Integer>& goal);

  void offer(const Assignment& solution);
  // No solution costs this or less; with nothing, there is none at all.
  void rule_out(const std::optional<Integer>& most);
  bool is_closed() const { return least >= best.cost; }

  // What to demand next. Nothing while any cost will do.
  std::optional<Integer> as_good() const;
  std::optional<Integer> just_better() const;
  std::optional<Integer> halfway() const;

  Best best;      // With no solution, its cost is above any that is wanted.
  Integer least;  // No solution costs less.
  std::optional<FinishedTable> table;

 private:
  bool has_goal_;
  Formula cost_;
};

// How a puzzle came from `whole`: by a rule that the cost is at most the least that it can be.
struct Ties {
  Compiled& whole;
  Integer cost;
  std::optional<FinishedTable> table;
  Best first;
};

// As list_solutions, or count_solutions if `visit` is null, for a puzzle with an objective.
Outcome answer_among_best(Compiled& puzzle, const SolveOptions& options,
                          const SolutionVisitor* visit);

}  // namespace pzl

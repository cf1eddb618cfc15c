// A layered table that keeps, for each state, only the least cost and the ways that have it.
//
//   costs       the objective as amounts per option, and charges on several slots
//   course      what the layers are: the slots of a plain count's plan, or the towns of a tour
//   starts      pieces by the cell that they start on
//   prices      lower bounds on the cost to come; road_map has those of a tour
//   cheapest    one layer, and the links back from it
#pragma once

#include "engine/normal/problem.hpp"
#include "engine/search/counter.hpp"

namespace pzl {

// As a Counter, it counts the assignments of least cost, helpers and all.
class BestTable : public Counter {
 public:
  // Assignments that cost more than this are of no interest. It may be lowered between steps.
  virtual void limit_cost(const Integer& most) = 0;

  // The rest are for a table that has Finished with some solutions.
  virtual Integer least_cost() const = 0;
  // Hands them over, always in one order, until one is declined. Returns whether none was.
  virtual bool visit(const SolutionVisitor& visitor) const = 0;
};

// The model has an objective. The problem and the limits must outlive the table.
std::unique_ptr<BestTable> make_best_table(const Problem& problem, const Part& part,
                                           const CountLimits& limits);

}  // namespace pzl

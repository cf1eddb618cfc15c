// What the layers of a best table are: the choices at each depth, and where they lead.
#pragma once

#include "engine/count/best/cheapest.hpp"
#include "engine/count/best/costs.hpp"

namespace pzl::layered {

// A solution is one path of choices, and all paths end in one state. Costs are counted from `floor`
// in parts of `unit`, and include a bound on what is to come: no solution costs less than a state
// on its path, and at the last depth the cost is exact.
class Course {
 public:
  virtual ~Course() = default;

  // Offers the successors of every state. It is called for depth after depth, starting over at 0.
  virtual void expand(Cheapest& layer) = 0;
  virtual void apply(std::size_t depth, std::uint32_t choice, Assignment& solution) const = 0;
  // Once a solution has had all its choices. What no choice sets stays as it was.
  virtual void complete(Assignment& /*solution*/) const {}

  std::size_t depths = 0, key_words = 1;
  Integer floor, unit;
};

// Town by town along a required Op::Tour. Null unless the puzzle is of that kind.
std::unique_ptr<Course> tour_course(const Problem& problem, Options& options, const Costs& costs);
// Slot by slot, in the order of a Plan. Null if there is plainly no solution.
std::unique_ptr<Course> slot_course(const Problem& problem, Options& options, const Costs& costs,
                                    const Starts& starts);

}  // namespace pzl::layered

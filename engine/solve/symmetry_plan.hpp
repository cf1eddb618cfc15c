#pragma once

#include "engine/search/job.hpp"
#include "engine/solve/solve.hpp"
#include "engine/symmetry/cut.hpp"

namespace pzl {

// How a run takes out the symmetry that it was asked to. It depends on the model, `up_to` and the
// forced choices alone. The puzzle must outlive it.
struct SymmetryPlan {
  SymmetryPlan(Compiled& puzzle, const SolveOptions& options);
  SymmetryPlan(const SymmetryPlan&) = delete;

  // How many motions count, the identity among them.
  std::uint64_t order() const { return symmetries.size() + 1; }
  // If not, every class has `order` members.
  bool may_have_symmetric_solutions() const;
  // One per sector, each keeping one solution of every class.
  std::vector<Job> jobs_by_class() const;
  // With many motions, a search may go on for ages before it meets the least of any class. So if
  // few classes are wanted, this stands in for those jobs: it passes the first solution of each
  // class that it is given, and remembers it. Otherwise it is empty.
  std::function<bool(const Assignment&)> first_of_classes(
      const std::optional<Integer>& limit) const;

  const Model& model;
  const Part forced;
  const std::vector<Symmetry>& symmetries;
  // Every motion carries solutions to solutions. If not, there is no cut; nor with helpers.
  const bool respected;
  // The best solutions get none either: one table holds them all, and must list all or none.
  const Cut cut;
  const std::function<bool(const Assignment&)> can_fill;  // Only with helpers.
};

}  // namespace pzl

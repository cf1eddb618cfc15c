// A part to go through, and what is added up on the way.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <vector>

#include "engine/model/part.hpp"

namespace pzl {

// How many solutions lie in classes of each size. With no symmetry taken out, every size is 1.
using ClassTally = std::map<std::uint64_t, Integer>;

inline void add_tally(ClassTally& sum, const ClassTally& more, const Integer& weight = 1) {
  for (const auto& [size, solutions] : more) {
    if (solutions != 0) sum[size] += weight * solutions;
  }
}

struct Tally {
  Integer found, kept;
  ClassTally by_class_size;  // Only of jobs that tell the size.
};

// Any thread may call its functions.
struct Job {
  Part part;
  Integer weight = 1;  // How many parts it stands for.
  // If set, only the solutions that pass are kept.
  std::function<bool(const Assignment&)> keep;
  // The size of a solution's class: one for them all, or else a way to find it, or neither.
  std::uint64_t class_size = 0;
  std::function<std::uint64_t(const Assignment&)> class_size_of;
  double size = 1;  // A guess at its work, beside that of the other jobs.

  bool looks_at_solutions() const { return keep || class_size_of; }

  // For a job that does not look at them.
  Tally tally_of(const Integer& solutions) const {
    return {solutions, solutions, class_size ? ClassTally{{class_size, solutions}} : ClassTally{}};
  }

  // Returns whether the solution is kept.
  bool count_in(Tally& tally, const Assignment& solution) const {
    tally.found += 1;
    if (class_size || class_size_of) {
      tally.by_class_size[class_size ? class_size : class_size_of(solution)] += 1;
    }
    const bool kept = !keep || keep(solution);
    tally.kept += kept;
    return kept;
  }
};

struct Tallies {
  explicit Tallies(std::span<const Job> all) : jobs(all), of_job(all.size()) {}

  void add(std::size_t job, const Tally& more) {
    add_tally(of_job[job], more.by_class_size);
    total.found += jobs[job].weight * more.found;
    total.kept += more.kept;
    add_tally(total.by_class_size, more.by_class_size, jobs[job].weight);
  }

  std::span<const Job> jobs;
  std::vector<ClassTally> of_job;  // Without the weights.
  Tally total;                     // All but `kept` with the weights.
  std::size_t whole = 0;           // The first so many jobs are finished.
};

}  // namespace pzl

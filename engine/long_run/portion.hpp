// The parts of a long count and their tallies. Nothing here depends on an engine or on an order of
// solutions, so tallies from different machines and releases add up.
#pragma once

#include <optional>
#include <vector>

#include "engine/search/job.hpp"

namespace pzl {

// In place of a class's size, for solutions that are counted without a look at their classes.
inline constexpr std::uint64_t kAnySize = std::uint64_t{1} << 62;

Integer solutions_in(const ClassTally& tally);
// The number of classes. Nothing if a size does not divide its tally, which cannot be so of a
// whole.
std::optional<Integer> classes_in(const ClassTally& tally);
// The fewest classes that the solutions can be in.
Integer fewest_classes_in(const ClassTally& tally);

struct Portion {
  Part part;
  // Symmetry makes this many parts alike, and only this one is searched.
  Integer weight = 1;
  // The size of every class that meets the part; 0 if it is to be found for each solution.
  std::uint64_t class_size = 1;
  double share = 1;                // A guess at its share of the work, for showing progress.
  std::optional<ClassTally> done;  // Of the part alone, without the weight.
};

// The weighted sum of those that are done.
ClassTally tally_of(const std::vector<Portion>& portions);

}  // namespace pzl

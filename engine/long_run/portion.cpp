#include "engine/long_run/portion.hpp"

namespace pzl {

Integer solutions_in(const ClassTally& tally) {
  Integer all;
  for (const auto& [size, solutions] : tally) all += solutions;
  return all;
}

std::optional<Integer> classes_in(const ClassTally& tally) {
  for (const auto& [size, solutions] : tally) {
    if (floor_mod(solutions, size) != 0) return std::nullopt;
  }
  return fewest_classes_in(tally);
}

Integer fewest_classes_in(const ClassTally& tally) {
  Integer classes;
  for (const auto& [size, solutions] : tally) {
    if (size != kAnySize) classes += ceil_div(solutions, size);
  }
  return classes;
}

ClassTally tally_of(const std::vector<Portion>& portions) {
  ClassTally sum;
  for (const Portion& portion : portions) {
    if (portion.done) add_tally(sum, *portion.done, portion.weight);
  }
  return sum;
}

}  // namespace pzl

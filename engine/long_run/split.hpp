// Deals a count out into shards. It uses integers only, and a tree that does not depend on the
// engine that does the counting, so every machine deals alike.
#pragma once

#include "engine/long_run/portion.hpp"
#include "engine/solve/symmetry_plan.hpp"

namespace pzl {

struct Shard {
  std::uint64_t index = 1, count = 1;  // The index is from 1.
};

struct Hand {
  std::vector<Portion> portions;
  std::vector<const Sector*> sectors;  // Per portion, the one that it lies in.
  // Of the whole deal. Shards add up only if theirs are equal.
  std::uint64_t fingerprint = 0;
};

// The engines to split by, best first. The last can name every branch as a choice.
std::vector<const Engine*> splitters(Compiled& puzzle);

Hand deal(const SymmetryPlan& plan, Compiled& puzzle, Shard shard);

}  // namespace pzl

// Knuth's estimate of a search tree: follow one random path, and let each node on it stand for all
// its siblings.
#pragma once

#include "base/hash.hpp"
#include "engine/search/search.hpp"

namespace pzl {

// Unbiased estimates for the whole subtree.
struct Probe {
  long double nodes = 0, solutions = 0, work = 0;
  long double weight = 1;  // How many nodes the last one on the path stands for.
  bool finished = true;    // If not, the path was given up and the figures are too low.
};

struct ProbeOptions {
  // A subtree that takes no more than this is counted whole, which steadies the estimate.
  Work small_subtree = 0;
  Work budget = UINT64_MAX;
  // What a solution counts for, if not 1.
  std::function<double(const Assignment&)> worth;
  const Stop* stop = &Stop::never();
};

// A Search may tune itself on its first stretch of real work. Until then, samples make it look
// slow.
void warm_up(Search& search);

// Leaves the cursor where it was.
Probe probe(Search& search, Random& random, const ProbeOptions& options = {});

// The mean of as many probes as fit the budget, and at least one. It is infinite work if that one
// is given up.
long double estimate_work(Search& search, Work budget, const Stop& stop);

}  // namespace pzl

// Burnside's lemma: the number of classes is the mean, over the motions, of how many solutions each
// keeps.
#pragma once

#include "engine/solve/total.hpp"

namespace pzl {

// Counts the solutions that a motion keeps.
using KeptCounter = std::function<Total(Query&, const Symmetry&)>;
// For motions that are respected. The puzzle must outlive it.
KeptCounter by_fixed_models(Compiled& puzzle);

// Adds to `sum` those of all the motions but the identity, and returns whether that is done.
bool add_symmetric_solutions(Compiled& puzzle, const Query& query,
                             const std::vector<Symmetry>& motions, const KeptCounter& count_kept,
                             Integer& sum);

// The number of classes, if every motion carries solutions to solutions. `count_kept` is empty if
// none can keep one.
Outcome count_classes(Compiled& puzzle, Query& query, const std::vector<Symmetry>& motions,
                      const std::function<Total(TotalRequest)>& count_all,
                      const KeptCounter& count_kept);

}  // namespace pzl

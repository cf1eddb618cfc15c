// Joins constraints that say together what one could say alone.
#pragma once

#include <vector>

#include "engine/normal/problem.hpp"

namespace pzl {

// Several bounds on one sum become one range.
void gather_ranges(std::vector<Constraint>& constraints);

// Terms that differ pair by pair become one Distinct.
void gather_cliques(const Graph& graph, std::vector<Constraint>& constraints, const Stop& stop);

// Rules such as `abs(q[i] - q[j]) != j - i`, over all pairs, say that the q[i] + i are distinct and
// so are the q[i] - i. This finds such sets.

// If it finds any, the problem gets a model of its own, whose graph also has the shifted terms.
Problem gather_shifted(Problem problem, const Stop& stop);

}  // namespace pzl

#pragma once

#include <algorithm>

#include "base/mapped.hpp"
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {

// Applies an operation whose grouping does not matter, as a tree of `Rule`s with few operands each.
template <class Rule>
Term folded(Builder& builder, Op op, Terms terms) {
  constexpr std::size_t kMostOperands = 16;
  do {
    Terms results;
    for (std::size_t first = 0; first < terms.size(); first += kMostOperands) {
      const Terms group(terms.begin() + first,
                        terms.begin() + std::min(first + kMostOperands, terms.size()));
      const std::vector<Bounds> ranges = mapped(group, [&](Term x) { return builder.bounds(x); });
      const Bounds reach = Rule::reach(op, ranges);
      results.push_back(builder.variable(reach.low, reach.high));
      builder.add_job(builder.make<Rule>(op, group, results.back()), Tier::Middle);
      builder.watch_each(group);
      builder.watch(results.back().var);
    }
    terms = std::move(results);
  } while (terms.size() > 1);
  return terms[0];
}

}  // namespace pzl::backtrack

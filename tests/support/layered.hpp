// Runs a layered count by itself.
#pragma once

#include <string>

#include "engine/search/counter.hpp"

namespace pzl {

// Its `states` are those of all the layers.
inline CountProgress count_to_the_end(Counter& counter) {
  std::size_t states = 0;
  CountProgress progress;
  for (; progress.state == CountState::Going; states += progress.states) progress = counter.step();
  progress.states = states;
  return progress;
}

inline std::string shown(const CountProgress& count) {
  if (count.state == CountState::Finished) return count.solutions.str();
  return count.state == CountState::OverBudget ? "more" : "no";
}

}  // namespace pzl

#pragma once

#include "base/stop.hpp"

namespace pzl::orbits {

struct Exhausted {};

// Counted work, in the units of the searches.
struct Effort {
  const Stop& stop;
  double spent = 0, limit = 0;
  bool has_met_symmetry = false;  // Even in a step that was left unfinished.

  // Throws Exhausted past the limit, and Stopped.
  void spend(double work) {
    stop.throw_if_requested();
    spent += work;
    if (spent > limit) throw Exhausted();
  }
};

}  // namespace pzl::orbits

// Some of the plain rules as a packing again, which the engines search far better.
#pragma once

#include "engine/explain/hint/plain_rules.hpp"

namespace pzl::hint {

struct PackingSubset {
  // The puzzle has pieces and no tiles. `marks` is a part of the plain model.
  PackingSubset(const Model& puzzle, const PlainRules& plain, const Rules& rules,
                const Part& marks);

  Model model;
  Part forced;
  // The pieces that must be laid leave no room for a bare cell, so all cells are to be covered.
  bool is_full = false;
};

}  // namespace pzl::hint

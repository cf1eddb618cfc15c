// The variables that spell a solution, and the rules that every puzzle has.
#pragma once

#include "engine/model/model.hpp"
#include "engine/sat/arithmetic.hpp"

namespace pzl {

// Each value of each unknown has a variable, and so has each placement. They come first.
class SlotVariables {
 public:
  struct Case {
    SlotValue value;
    Literal holds;
  };

  // Also requires one value per unknown, the tiles, the covering, the copies and the values put.
  SlotVariables(const Model& model, Circuit& circuit);

  // Exactly one of a slot's cases holds.
  const std::vector<Case>& cases(SlotId slot) const { return cases_[slot]; }
  Literal placed(PlacementId id) const { return first_placement_ + static_cast<Literal>(id.index); }

 private:
  Literals literals(SlotId slot) const;
  void require_tiles();
  void require_covering();
  void require_copies_and_puts();

  const Model& model_;
  Circuit& circuit_;
  std::vector<std::vector<Case>> cases_;
  Literal first_placement_ = 1;
};

// From `fewest` to `most` of the literals hold.
void require_count(Circuit& circuit, const Literals& literals, const Integer& fewest,
                   const Integer& most);

}  // namespace pzl

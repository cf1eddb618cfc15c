// Rules such as "some neighbour holds the next number", whose alternatives all read one unknown,
// the hub. Taken one by one, the alternatives say nothing until all but one have failed. Taken by
// the hub's value, they rule values out from the start.
#pragma once

#include <map>

#include "engine/backtrack/compile/table_rules.hpp"
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {

class CaseFinder {
 public:
  explicit CaseFinder(Builder& builder);

  struct Found {
    Cases cases;
    bool exact = true;  // They say all that the constraint says, and not just part of it.
  };
  // The cases that follow from the constraint, if it has that form and they are few.
  std::optional<Found> find(const Constraint& constraint);
  // Posts what the cases found so far imply among tiles: if a 7 needs the only 8 beside it,
  // wherever it is, then the 8 needs a 7 beside it.
  void post_converses();

 private:
  struct Alternative {
    NodeId node;
    bool wanted = true;
    std::vector<SlotId> slots;
  };

  std::vector<Alternative> alternatives_of(const Constraint& constraint, bool& exact);
  bool add(const Alternative& alternative, Cases& cases);
  Support support(SlotId slot, SlotValue value) const;
  std::optional<std::int64_t> sole_need(std::int64_t position) const;

  Builder& builder_;
  const Model& model_;
  ScopeFinder scopes_;
  Assignment assignment_;
  std::int64_t budget_ = 100'000'000;  // In operands evaluated.

  // For each cell, the first cases that have it as their hub.
  std::map<Var, Cases> of_cell_;
  Reason reason_;
};

}  // namespace pzl::backtrack

// Model rotation (Marques-Silva and Lynce). An assignment that breaks just one rule of a clash
// shows that rule to be needed. Changing one unknown may mend it and break just one other, and so
// on.
#pragma once

#include <vector>

#include "engine/model/part.hpp"
#include "engine/search/search.hpp"

namespace pzl {

// What is known of a rule while a clash is shrunk. One that is held is undecided, but not yet
// tried.
enum class Fate : std::uint8_t { Undecided, Held, Needed, Dropped };

class Rotation {
 public:
  // The model and the stop must outlive it. No slot that `forced` names is ever changed.
  Rotation(const Model& model, const Part& forced, const Stop& stop);

  // `fates` is per rule, and those that are not dropped clash. If the witness breaks just one of
  // them, marks it as needed, and as many others as it soon can. Returns whether it is a near
  // miss: none of the rules that it breaks has a wide node.
  bool learn_from(Assignment witness, std::vector<Fate>& fates);

 private:
  struct Visit;

  Visit visit(RuleId broken);
  RuleId next_rotation(Visit& at, const std::vector<Fate>& fates);
  RuleId try_value(SlotId slot, SlotValue value, RuleId broken, const std::vector<Fate>& fates);
  Integer evaluate(NodeId node);
  void undo(const Visit& at);

  const Model& model_;
  const Stop& stop_;
  std::vector<bool> is_free_;                // Per unknown: it may change by itself.
  std::vector<std::vector<NodeId>> leaves_;  // Per unknown.
  std::vector<std::vector<NodeId>> users_;   // Per node, as are the next three.
  std::vector<std::vector<RuleId>> rules_at_;
  std::vector<std::uint32_t> wide_depth_;  // The most wide nodes on a path from a leaf to it.
  std::vector<Integer> values_;

  Assignment witness_;
  std::vector<std::pair<NodeId, Integer>> trail_;  // The values that nodes had before.
  std::vector<Integer> operands_;
  Work work_ = 0;
};

}  // namespace pzl

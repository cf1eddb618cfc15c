// Another reading of the cover slots: each holds the placement that starts on its cell, or kBare if
// none does. A state then says only which cells are taken, and not by what, so far more states
// merge. It serves where the cover slots are read only by sums.
#pragma once

#include "engine/count/slots/rules/rules.hpp"

namespace pzl::layered {

class Starts {
 public:
  // The options must outlive it.
  explicit Starts(const Options& options);

  // The same sum, with each placement's amounts at its start. The last share is of kNoSlot.
  std::vector<Share> moved(std::vector<Share> shares) const;
  // That no placements overlap, that the cells which need one have it, and the numbers of copies.
  void add_packing(RuleSet& set) const;
  void replace_covers(Options& options) const;
  // Gives the other cells of each placement their slot's true value.
  void spread(Assignment& solution) const;

 private:
  struct Start {
    SlotId slot;  // Not valid if some cell cannot have the placement.
    std::uint32_t option = 0;
  };

  const std::vector<SlotValue>& starting_at(SlotId cover) const {
    return lists_[model_.covered_cell(cover)];
  }
  void add_count(const std::vector<PlacementId>& placements, std::uint32_t fewest,
                 std::uint32_t most, RuleSet& set) const;

  const Options& options_;
  const Model& model_;
  std::vector<Start> starts_;                  // Per placement.
  std::vector<std::vector<SlotValue>> lists_;  // Per cell, ascending.
};

}  // namespace pzl::layered

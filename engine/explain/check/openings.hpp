// For each open slot of a position, the values that some solution gives it, those that none does,
// and those that are still in doubt. On a cover slot, the placements of one piece share their lot.
#pragma once

#include <vector>

#include "base/hash.hpp"
#include "engine/model/part.hpp"

namespace pzl {

struct Candidates {
  SlotId slot;
  // Ascending. Each is in some solution, and no other is: an unknown's values or, for a cell's
  // cover, PieceIds and kBare.
  std::vector<std::uint32_t> values;
};

class Openings {
 public:
  // `covers` is from cover_values. It and the model must outlive this.
  Openings(const Model& model, const std::vector<std::vector<SlotValue>>& covers,
           const std::vector<SlotId>& open);

  bool has_doubts() const { return doubts_ > 0; }

  // Both return how many doubts they settle.
  std::size_t witness(const Assignment& solution);
  // No solution makes any of these choices, which are from `in_doubt`.
  std::size_t refute(const Part& choices);

  // Choices for the first `most` values that are in doubt; with `one_slot`, all on the same slot.
  Part in_doubt(std::size_t most, bool one_slot);
  // For each slot a value at random, one in doubt if there is any, and no other that was seen.
  Part guesses();
  // How many values have been seen in the first slot that has one in doubt.
  std::size_t seen_in_first() { return first_in_doubt().seen; }
  // Denies all those.
  Part unseen_in_first();

  // With no doubts left: the slots that have only one value, each with that value.
  Part sure_values() const;
  std::vector<Candidates> candidates() const;

 private:
  enum class Lot : std::uint8_t { InDoubt, Seen, Refuted };
  struct Opening {
    SlotId slot;
    std::vector<Lot> lots;  // By value; or by piece, and then for a bare cell.
    std::size_t seen = 0, doubts = 0;
    std::size_t settled_up_to = 0;  // No earlier lot is in doubt.
  };

  std::size_t lot_index(SlotId slot, SlotValue value) const;
  void add_choices(SlotId slot, std::size_t index, bool denied, Part& part) const;
  void deny_seen(const Opening& opening, Part& part) const;
  std::size_t settle(Opening& opening, SlotValue value, Lot lot);
  Opening& first_in_doubt();

  const Model& model_;
  const std::vector<std::vector<SlotValue>>& covers_;
  std::vector<Opening> openings_;  // By ascending slot.
  std::size_t first_ = 0;          // No earlier opening has a doubt.
  std::size_t doubts_ = 0;
  Random random_{0};
};

}  // namespace pzl

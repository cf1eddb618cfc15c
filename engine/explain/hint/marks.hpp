// Pencil marks: the values that each unknown has left, with a trail to undo losses.
#pragma once

#include <span>
#include <vector>

#include "engine/backtrack/store/slot_codes.hpp"

namespace pzl::hint {

using backtrack::Mask;

// Some values of one unknown, by their positions from 64 * word.
struct Loss {
  SlotId slot;
  std::uint32_t word = 0;
  Mask values = 0;
};
using Losses = std::vector<Loss>;
// That one unknown has none of these values. Each word comes once, ascending.
using Claim = Losses;
// Values of any unknowns. Marks::index says where each word is.
using ValueSet = std::vector<Mask>;

void add_to(Claim& claim, const Loss& loss);
// Each value by itself.
Losses one_by_one(std::span<const Loss> losses);

class Marks {
 public:
  struct Change {
    Loss loss;
    RuleId cause;  // Not valid for what is assumed.
  };

  // The model has no pieces, and must outlive it.
  explicit Marks(const Model& model);

  std::size_t slot_count() const { return sizes_.size(); }
  std::uint32_t size(SlotId slot) const { return sizes_[slot]; }
  std::span<const Mask> words(SlotId slot) const {
    return {words_.data() + first_[slot], words_.data() + first_[slot + 1]};
  }
  const ValueSet& all() const { return words_; }
  std::size_t index(SlotId slot, std::uint32_t word = 0) const { return first_[slot] + word; }
  // Those of the values that are left.
  Mask left(const Loss& loss) const { return words_[index(loss.slot, loss.word)] & loss.values; }
  // Those that are left, and are or are not in the set.
  Claim among(SlotId slot, const ValueSet& set, bool inside = true) const;
  std::uint32_t count(std::span<const Loss> losses) const;

  Loss one(SlotId slot, SlotValue value) const;
  // The least value that is left and `liked`, or else the least. The set may be empty.
  Loss first(SlotId slot, const ValueSet& liked = {}) const;
  // The values that are left but for these.
  Claim others(std::span<const Loss> kept) const;
  Claim others(const Loss& kept) const { return others({&kept, 1}); }
  // Those that are left, ascending.
  std::vector<SlotValue> values(std::span<const Loss> losses) const;

  // Returns false, and changes nothing, if no value would be left.
  bool lose(Loss loss, RuleId cause = {});
  bool lose_all(std::span<const Loss> losses, RuleId cause = {});
  const std::vector<Change>& trail() const { return trail_; }
  void undo(std::size_t length);

 private:
  const backtrack::SlotCodes codes_;
  std::vector<std::size_t> first_{0};  // Per unknown, and one more.
  ValueSet words_;
  std::vector<std::uint32_t> sizes_;
  std::vector<Change> trail_;
};

}  // namespace pzl::hint

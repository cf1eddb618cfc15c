// The inner loop: takes states past one block of one slot's options.
#pragma once

#include <array>

#include "engine/count/slots/move.hpp"
#include "engine/count/transition.hpp"

namespace pzl::layered {

class SlotStep final : public Transition {
 public:
  // The moves have begun the block.
  SlotStep(const Plan& plan, std::size_t depth, bool backward, std::span<Move* const> moves,
           std::size_t options);

  std::size_t expand(const StateTable& parents, std::size_t first, Brood& brood) const override;
  bool share() override;
  bool mark_changes(std::size_t ahead, std::span<KeyBits> bits) const override;

 private:
  template <std::size_t kKey, std::size_t kMoves>
  std::size_t follow_moves(const StateTable& parents, std::size_t first, Brood& brood) const;

  const Plan& plan_;
  std::size_t depth_;
  bool backward_;
  std::span<Move* const> moves_;
  std::size_t options_;
  std::array<Word, Plan::kMostKeyWords> kept_{};  // Per word of a key, the bits that no move reads.
};

}  // namespace pzl::layered

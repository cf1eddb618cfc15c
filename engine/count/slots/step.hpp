// The inner loop: takes a layer of states past one block of one slot's options.
#pragma once

#include "engine/count/slots/move.hpp"

namespace pzl::layered {

class Stepper {
 public:
  explicit Stepper(Meter& meter) : meter_(meter) {}

  // Adds each state's count to its successors in `next`, where the sums must fit.
  void spread(const StateTable& layer, std::span<Move* const> moves, std::size_t options,
              StateTable& next);
  // The sum, over the successors that `other` has, of the two counts multiplied.
  Integer meet(const StateTable& layer, std::span<Move* const> moves, std::size_t options,
               const StateTable& other);

 private:
  template <std::size_t kKey, class Take>
  void for_each_batch(const StateTable& layer, std::span<Move* const> moves, std::size_t options,
                      const StateTable& table, Take take);

  Meter& meter_;
  // Per successor in the batch.
  std::vector<Word> keys_;
  std::vector<const Word*> counts_, partners_;

  std::vector<Word> kept_;         // Per word of a key, the bits that no move reads.
  std::vector<const Word*> rows_;  // Per move.
};

}  // namespace pzl::layered

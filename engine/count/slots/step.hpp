// The inner loop: takes a layer of states past one block of one slot's options.
#pragma once

#include "engine/count/slots/move.hpp"

namespace pzl::layered {

// A layer's keys are states, and its values are counts of several words, lowest first.
class Stepper {
 public:
  explicit Stepper(Meter& meter) : meter_(meter) {}

  // Adds each state's count to its successors in `next`, where the sums must fit.
  void spread(const WordTable& layer, std::span<Move* const> moves, std::size_t options,
              WordTable& next);
  // The sum, over the successors that `other` has, of the two counts multiplied.
  Integer meet(const WordTable& layer, std::span<Move* const> moves, std::size_t options,
               const WordTable& other);

 private:
  template <std::size_t kKey, class Take>
  void for_each_batch(const WordTable& layer, std::span<Move* const> moves, std::size_t options,
                      Take take);
  template <std::size_t kKey, std::size_t kCount>
  void add_batch(std::size_t size, WordTable& next);
  template <std::size_t kKey>
  void hash_batch(std::size_t size, const WordTable& table);
  template <std::size_t kKey, class Visit>
  void match_batch(std::size_t size, const WordTable& other, Visit visit);

  Meter& meter_;
  // Per successor in the batch.
  std::vector<Word> keys_;
  std::vector<const Word*> counts_;
  std::vector<Word> hashes_;

  std::vector<Word> kept_;         // Per word of a key, the bits that no move reads.
  std::vector<const Word*> rows_;  // Per move.
};

Integer count_in(const Word* words, std::size_t length);

}  // namespace pzl::layered

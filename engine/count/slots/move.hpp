// What filling one slot does to one rule's field of a key.
#pragma once

#include <cassert>

#include "engine/count/slots/plan.hpp"

namespace pzl::layered {

// A slot's options are taken in blocks, so that a set of them fits a word.
inline constexpr std::size_t kBlockOptions = 63;

class Move {
 public:
  static constexpr std::size_t kRowWords = 2 * kBlockOptions;  // At most.

  explicit Move(Meter& meter) : meter_(meter), table_(meter) {}

  // A backward front stores the partner of each state: what the forward front must bring to it.
  void begin_slot(const Plan& plan, Plan::Touch touch, Tracker& tracker, std::size_t depth,
                  bool backward);
  // `states` is the size of the layer, which decides whether rows are worth keeping.
  void begin_block(std::size_t first_option, std::size_t options, std::size_t states);

  std::size_t word() const { return word_; }
  // The bits of the key that it reads.
  Word field() const { return read_mask_ << shift_; }
  bool keeps_rows() const { return keeps_rows_; }
  bool has_tolls() const { return has_tolls_; }

  // Takes from `allowed` the options that break the rule in this state. Returns the field's next
  // bits, in place, for each option still allowed. If it has tolls, a row of those follows. The row
  // may be written to `spare`.
  const Word* row(Word key_word, Word& allowed, Word* spare, Work& work) {
    const Word state = key_word >> shift_ & read_mask_;
    assert(!keeps_rows_ || state < bound_);
    const Word mask = keeps_rows_ ? __atomic_load_n(masks_ + state, __ATOMIC_ACQUIRE) : kNoRow;
    const Row found =
        mask < kBegun ? Row{rows_ + state * stride_, mask} : make_row(state, allowed, spare, work);
    allowed &= found.allowed;
    return found.words;
  }

  // A tracker that numbers its states does so in the order of the calls. If they are few, `share`
  // makes all those calls beforehand.
  bool can_be_shared() const { return tracker_->is_pure() || has_few_states_; }
  // After this, threads may call `row` and `spread` at once.
  void share();

  bool takes_batches() const { return !opens_ && !closes_ && tracker_->takes_batches(); }
  // Writes the successors of some states, and returns how many they are.
  std::size_t spread(const StateTable& layer, std::size_t first, std::size_t end, Word* keys,
                     const Word** counts) {
    return tracker_->spread({layer.key(first), layer.key(end), 1 + layer.count_words(),
                             static_cast<unsigned>(shift_), first_option_, first_option_ + options_,
                             keys, counts});
  }

 private:
  // In place of a mask.
  static constexpr Word kNoRow = ~Word{0}, kBegun = kNoRow - 1;

  struct Row {
    const Word* words;
    Word allowed;
  };

  Row make_row(Word state, Word allowed, Word* spare, Work& work);
  Work fill(Word state, Word& allowed, Word* row);

  Meter& meter_;
  Block table_;
  Word* masks_ = nullptr;  // Per state, the options that it allows.
  Word* rows_ = nullptr;
  Tracker* tracker_ = nullptr;
  std::optional<TrackedRule::Meeting> mirror_;
  std::size_t word_ = 0, shift_ = 0;
  std::size_t first_option_ = 0, options_ = 0, stride_ = 0;
  Word read_mask_ = 0, write_mask_ = 0, bound_ = 0, all_options_ = 0;
  bool opens_ = false, closes_ = false, keeps_rows_ = false, has_tolls_ = false;
  bool has_few_states_ = false;
};

}  // namespace pzl::layered

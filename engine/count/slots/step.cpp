#include "engine/count/slots/step.hpp"

#include <bit>

namespace pzl::layered {
namespace {

constexpr std::size_t kBatch = 128, kMostParents = 1024, kFewOptions = 4;

}  // namespace

SlotStep::SlotStep(const Plan& plan, std::size_t depth, bool backward, std::span<Move* const> moves,
                   std::size_t options)
    : plan_(plan), depth_(depth), backward_(backward), moves_(moves), options_(options) {
  kept_.fill(~Word{0});
  for (const Move* move : moves) kept_[move->word()] &= ~move->field();
}

// kKey is the length of a key and kMoves their number, or 0 if not known until it runs.
template <std::size_t kKey, std::size_t kMoves>
std::size_t SlotStep::follow_moves(const StateTable& parents, std::size_t first,
                                   Brood& brood) const {
  const std::size_t words = kKey > 0 ? kKey : parents.key_words();
  const std::size_t stride = words + parents.count_words(),
                    count = kMoves > 0 ? kMoves : moves_.size();
  const std::size_t end = std::min(parents.size(), first + kMostParents),
                    enough = brood.size + kBatch;
  const std::size_t options = options_;
  const Word all_options = (Word{1} << options_) - 1;
  Move* const* const moves = moves_.data();
  std::array<const Word*, kMoves> few_rows{};
  const Word** const rows = kMoves > 0 ? few_rows.data() : brood.spare_rows.room_for(count);
  Word* const spare = brood.spare_words.room_for(count * Move::kRowWords);
  Word* const keys = brood.keys.data();
  const Word** const counts = brood.counts.data();
  std::size_t size = brood.size, state = first;
  for (const Word* key = parents.key(first); state < end && size < enough; ++state, key += stride) {
    Word allowed = all_options;
    const Word kept = *key & kept_[0];
#pragma GCC unroll 4
    for (std::size_t at = 0; at < count; ++at) {
      rows[at] = moves[at]->row(key[kKey == 1 ? 0 : moves[at]->word()], allowed,
                                spare + at * Move::kRowWords, brood.common_work);
    }
    const auto write = [&](std::size_t option) {
      Word* next = keys + size * words;
      if constexpr (kKey == 1) {
        Word bits = kept;
        for (std::size_t at = 0; at < count; ++at) bits |= rows[at][option];
        *next = bits;
      } else {
        for (std::size_t at = 0; at < words; ++at) next[at] = key[at] & kept_[at];
        for (std::size_t at = 0; at < count; ++at) next[moves[at]->word()] |= rows[at][option];
      }
      counts[size] = key + words;
    };
    // It costs less to write a few successors in vain than to guess wrong how many there are.
    if (kMoves > 0 && options <= kFewOptions) {
      for (std::size_t option = 0; option < options; ++option, allowed >>= 1) {
        write(option);
        size += allowed & 1;
      }
    } else {
      for (; allowed != 0; allowed &= allowed - 1, ++size) write(std::countr_zero(allowed));
    }
  }
  brood.size = size;
  return state;
}

std::size_t SlotStep::expand(const StateTable& parents, std::size_t first, Brood& brood) const {
  const std::size_t words = parents.key_words(), before = brood.size;
  brood.make_room(before + kBatch + kBlockOptions, words);
  std::size_t next = 0;
  if (words == 1 && moves_.size() == 1 && moves_[0]->takes_batches()) {
    next = std::min(parents.size(), first + kBatch / options_);
    brood.size +=
        moves_[0]->spread(parents, first, next, &brood.keys[before], &brood.counts[before]);
  } else {
    constexpr std::array kForOneWord{&SlotStep::follow_moves<1, 0>, &SlotStep::follow_moves<1, 1>,
                                     &SlotStep::follow_moves<1, 2>, &SlotStep::follow_moves<1, 3>,
                                     &SlotStep::follow_moves<1, 4>};
    const auto follow = words == 1
                            ? kForOneWord[moves_.size() < kForOneWord.size() ? moves_.size() : 0]
                        : words == 2 ? &SlotStep::follow_moves<2, 0>
                                     : &SlotStep::follow_moves<0, 0>;
    next = (this->*follow)(parents, first, brood);
  }
  const Work per_successor =
      moves_.size() / 2 + 2 * words + parents.count_words() + (brood.goes_far ? 15 : 5);
  brood.work += (next - first) * (4 + moves_.size()) + (brood.size - before) * per_successor;
  return next;
}

bool SlotStep::share() {
  if (!std::all_of(moves_.begin(), moves_.end(), std::mem_fn(&Move::can_be_shared))) return false;
  for (Move* move : moves_) move->share();
  return true;
}

bool SlotStep::mark_changes(std::size_t ahead, std::span<KeyBits> bits) const {
  if (backward_ ? ahead > depth_ : depth_ + ahead >= plan_.depths()) return false;
  const std::size_t depth = backward_ ? depth_ - ahead : depth_ + ahead;
  for (const Plan::Touch& touch : plan_.touches(depth)) {
    const Plan::Field& field = plan_.field(touch.rule);
    if (field.first_depth == field.last_depth) continue;
    const TrackedRule& rule = plan_.rule(touch.rule);
    KeyBits& of_word = bits[field.word];
    const Word whole = ((Word{1} << rule.width) - 1) << field.shift;
    const bool is_inside = depth != field.first_depth && depth != field.last_depth;
    const Word steady =
        is_inside && !field.steady_triples.empty() ? field.steady_triples[touch.position] : 0;
    of_word.plain |= whole;
    of_word.triples |= KeyBits::triples_of(whole) & ~(steady << field.shift);
  }
  return true;
}

}  // namespace pzl::layered

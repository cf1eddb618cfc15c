#include "engine/count/slots/step.hpp"

#include <bit>

namespace pzl::layered {
namespace {

constexpr std::size_t kBatch = 128;

}  // namespace

// Gathers the successors in `keys_` and `counts_`, to be looked up in `table`.
template <std::size_t kKey, class Take>
void Stepper::for_each_batch(const StateTable& layer, std::span<Move* const> moves,
                             std::size_t options, const StateTable& table, Take take) {
  const std::size_t words = kKey > 0 ? kKey : layer.key_words();
  keys_.resize((kBatch + kBlockOptions) * words);
  counts_.resize(kBatch + kBlockOptions);
  rows_.resize(moves.size());
  kept_.assign(words, ~Word{0});
  for (const Move* move : moves) kept_[move->word()] &= ~move->field();

  const bool is_batched = kKey == 1 && moves.size() == 1 && moves[0]->takes_batches();
  const Work per_state = 4 + moves.size();
  const Work per_successor = moves.size() / 2 + 2 * words + layer.count_words();
  for (std::size_t state = 0; state < layer.size();) {
    const std::size_t first = state;
    const std::size_t end = std::min(layer.size(), state + 8 * kBatch);
    std::size_t size = 0;
    if (is_batched) {
      state = std::min(end, state + kBatch / options);
      size = moves[0]->spread(layer, first, state, keys_.data(), counts_.data());
    }
    for (; !is_batched && state < end && size < kBatch; ++state) {
      const Word* key = layer.key(state);
      Word allowed = (Word{1} << options) - 1;
      for (std::size_t at = 0; at < moves.size(); ++at) {
        rows_[at] = moves[at]->row(key[kKey == 1 ? 0 : moves[at]->word()], allowed);
      }
      for (; allowed != 0; allowed &= allowed - 1, ++size) {
        const int option = std::countr_zero(allowed);
        Word* next = &keys_[size * words];
        if constexpr (kKey == 1) {
          Word bits = *key & kept_[0];
          for (const Word* row : rows_) bits |= row[option];
          *next = bits;
        } else {
          for (std::size_t at = 0; at < words; ++at) next[at] = key[at] & kept_[at];
          for (std::size_t at = 0; at < moves.size(); ++at) {
            next[moves[at]->word()] |= rows_[at][option];
          }
        }
        counts_[size] = key + words;
      }
    }
    meter_.spend((state - first) * per_state +
                 size * (per_successor + (table.is_large() ? 15 : 5)));
    take(size);
  }
}

void Stepper::spread(const StateTable& layer, std::span<Move* const> moves, std::size_t options,
                     StateTable& next) {
  const auto add = [&](std::size_t size) {
    next.add(keys_.data(), {counts_.data(), size}, layer.count_words());
  };
  layer.key_words() == 1 ? for_each_batch<1>(layer, moves, options, next, add)
                         : for_each_batch<0>(layer, moves, options, next, add);
}

Integer Stepper::meet(const StateTable& layer, std::span<Move* const> moves, std::size_t options,
                      const StateTable& other) {
  // The successors' counts add up to less than a word, so one-word products add up to less than
  // two.
  UInt128 short_total = 0;
  Integer long_total;
  const bool short_counts = layer.count_words() == 1 && other.count_words() == 1;
  const auto multiply = [&](const Word* a, const Word* b) {
    if (short_counts) {
      short_total += UInt128{*a} * *b;
    } else {
      meter_.spend(100 * (layer.count_words() + other.count_words()));
      long_total += count_in(a, layer.count_words()) * count_in(b, other.count_words());
    }
  };
  const auto match = [&](std::size_t size) {
    partners_.resize(size);
    other.find(keys_.data(), partners_);
    for (std::size_t at = 0; at < size; ++at) {
      if (partners_[at] != nullptr) multiply(counts_[at], partners_[at]);
    }
  };
  layer.key_words() == 1 ? for_each_batch<1>(layer, moves, options, other, match)
                         : for_each_batch<0>(layer, moves, options, other, match);
  return long_total + Integer::from_wide(short_total);
}

}  // namespace pzl::layered

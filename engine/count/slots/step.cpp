// Successors are gathered in batches and then looked up, so that many cache misses overlap. Keys
// and counts of one word, by far the most common, get code of their own.
#include "engine/count/slots/step.hpp"

#include <bit>

namespace pzl::layered {
namespace {

constexpr std::size_t kBatch = 128;
constexpr std::size_t kCachedStates = 1 << 15;

void add_count(Word* sum, const Word* more, std::size_t length) {
  Word carry = 0;
  for (std::size_t at = 0; at < length; ++at) {
    const UInt128 both = UInt128{sum[at]} + more[at] + carry;
    sum[at] = static_cast<Word>(both);
    carry = static_cast<Word>(both >> 64);
  }
}

}  // namespace

Integer count_in(const Word* words, std::size_t length) {
  while (length > 1 && words[length - 1] == 0) --length;
  if (length == 1) return words[0];
  if (length == 2) return Integer::from_wide(UInt128{words[1]} << 64 | words[0]);
  const std::size_t half = length / 2;
  return count_in(words + half, length - half) * power(2, 64 * half) + count_in(words, half);
}

template <std::size_t kKey, class Take>
void Stepper::for_each_batch(const WordTable& layer, std::span<Move* const> moves,
                             std::size_t options, Take take) {
  const std::size_t words = kKey > 0 ? kKey : layer.key_words();
  keys_.resize((kBatch + kBlockOptions) * words);
  counts_.resize(kBatch + kBlockOptions);
  hashes_.resize(kBatch + kBlockOptions);
  rows_.resize(moves.size());
  kept_.assign(words, ~Word{0});
  for (const Move* move : moves) kept_[move->word()] &= ~move->field();

  const Work per_state = 4 + moves.size();
  const Work per_successor = moves.size() / 2 + 2 * words + layer.value_words();
  for (std::size_t state = 0; state < layer.size();) {
    const std::size_t first = state;
    const std::size_t end = std::min(layer.size(), state + 8 * kBatch);
    std::size_t size = 0;
    for (; state < end && size < kBatch; ++state) {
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
    meter_.spend((state - first) * per_state + size * per_successor);
    take(size);
  }
}

template <std::size_t kKey>
void Stepper::hash_batch(std::size_t size, const WordTable& table) {
  const std::size_t words = kKey > 0 ? kKey : table.key_words();
  for (std::size_t at = 0; at < size; ++at) {
    hashes_[at] = table.hash<kKey>(&keys_[at * words]);
    table.prefetch_entry(hashes_[at]);
  }
  const bool in_cache = table.size() <= kCachedStates;
  meter_.spend(size * (in_cache ? 5 : 15));
  for (std::size_t at = 0; at < size && !in_cache; ++at) table.prefetch_row(hashes_[at]);
}

template <std::size_t kKey, std::size_t kCount>
void Stepper::add_batch(std::size_t size, WordTable& next) {
  const std::size_t words = kKey > 0 ? kKey : next.key_words();
  const std::size_t length = kCount > 0 ? kCount : next.value_words();
  next.make_room(size);
  hash_batch<kKey>(size, next);
  for (std::size_t at = 0; at < size; ++at) {
    const Word* key = &keys_[at * words];
    std::uint32_t& entry = next.entry<kKey>(key, hashes_[at]);
    if (entry == 0) {
      std::copy_n(counts_[at], length, next.add<kKey>(key, hashes_[at], entry));
    } else {
      add_count(next.value(next.row_in(entry)), counts_[at], length);
    }
  }
}

template <std::size_t kKey, class Visit>
void Stepper::match_batch(std::size_t size, const WordTable& other, Visit visit) {
  const std::size_t words = kKey > 0 ? kKey : other.key_words();
  hash_batch<kKey>(size, other);
  for (std::size_t at = 0; at < size; ++at) {
    const std::uint32_t entry = other.entry<kKey>(&keys_[at * words], hashes_[at]);
    if (entry != 0) visit(counts_[at], other.value(other.row_in(entry)));
  }
}

void Stepper::spread(const WordTable& layer, std::span<Move* const> moves, std::size_t options,
                     WordTable& next) {
  if (layer.key_words() > 1) {
    for_each_batch<0>(layer, moves, options,
                      [&](std::size_t size) { add_batch<0, 0>(size, next); });
    return;
  }
  for_each_batch<1>(layer, moves, options, [&](std::size_t size) {
    layer.value_words() == 1 ? add_batch<1, 1>(size, next) : add_batch<1, 0>(size, next);
  });
}

Integer Stepper::meet(const WordTable& layer, std::span<Move* const> moves, std::size_t options,
                      const WordTable& other) {
  // The successors' counts add up to less than a word, so one-word products add up to less than
  // two.
  UInt128 short_total = 0;
  Integer long_total;
  const bool short_counts = layer.value_words() == 1 && other.value_words() == 1;
  const auto multiply = [&](const Word* a, const Word* b) {
    if (short_counts) {
      short_total += UInt128{*a} * *b;
    } else {
      meter_.spend(100 * (layer.value_words() + other.value_words()));
      long_total += count_in(a, layer.value_words()) * count_in(b, other.value_words());
    }
  };
  if (layer.key_words() == 1) {
    for_each_batch<1>(layer, moves, options,
                      [&](std::size_t size) { match_batch<1>(size, other, multiply); });
  } else {
    for_each_batch<0>(layer, moves, options,
                      [&](std::size_t size) { match_batch<0>(size, other, multiply); });
  }
  return long_total + Integer::from_wide(short_total);
}

}  // namespace pzl::layered

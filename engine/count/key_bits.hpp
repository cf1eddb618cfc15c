// The bits of a key that decide its slice.
#pragma once

#include "engine/count/state_table.hpp"

namespace pzl::layered {

// Some bits of one word of a key. A triple is a bit and the next two, and tells only whether any of
// them is set. That can outlast the bits themselves, as where a path's end is given another name.
struct KeyBits {
  Word plain = 0, triples = 0;

  static Word triples_of(Word word) { return word | word >> 1 | word >> 2; }
  Word of(Word word) const { return (word & plain) + (triples_of(word) & triples); }
  void add(Word bits) { plain |= bits, triples |= triples_of(bits); }
};

// Only its top bits are good.
inline Word hash_of_bits(const Word* key, std::span<const KeyBits> mask) {
  Word sum = 0;
  for (const KeyBits& bits : mask) {
    const Word kept = bits.of(*key++);
    sum = ((sum ^ kept) ^ (sum ^ kept) >> 29) * 0xd6e8feb86659fd93;
  }
  return sum;
}

inline std::size_t slice_among(std::size_t slices, const Word* key, std::span<const KeyBits> mask) {
  return (hash_of_bits(key, mask) >> 32) * slices >> 32;
}

}  // namespace pzl::layered

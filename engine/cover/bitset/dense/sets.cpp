#include "engine/cover/bitset/dense/sets.hpp"

#include <algorithm>

namespace pzl::bitset {

void Sets::reset(std::size_t width, std::size_t most) {
  width_ = width;
  if (words_.size() <= most * width) words_.resize(most * width + 1);
  extents_.clear();
  by_hash_.assign(std::bit_ceil(2 * most + 1), 0);
}

void Sets::keep() {
  const Word* words = next();
  Extent extent{0, static_cast<std::uint32_t>(width_)};
  while (extent.end > 0 && words[extent.end - 1] == 0) --extent.end;
  while (extent.first < extent.end && words[extent.first] == 0) ++extent.first;
  extents_.push_back(extent);
}

std::uint32_t Sets::keep_if_new() {
  const Word* words = next();
  Word hash = 0;
  for (std::size_t at = 0; at < width_; ++at) hash = std::rotl(hash, 23) + words[at];
  hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15 >> 40;
  for (;; ++hash) {
    std::uint16_t& known = by_hash_[hash & (by_hash_.size() - 1)];
    if (known == 0) {
      keep();
      known = static_cast<std::uint16_t>(size());
      return known - 1U;
    }
    const Word* other = (*this)[known - 1U];
    Word differs = 0;
    for (std::size_t at = 0; at < width_; ++at) differs |= words[at] ^ other[at];
    if (differs == 0) return known - 1U;
  }
}

void SetCache::reset(std::size_t width, std::size_t keys) {
  constexpr std::size_t kMostWords = std::size_t{1} << 21;
  const std::size_t slots = std::min(std::bit_ceil(keys), std::bit_floor(kMostWords / width));
  has_room_for_all_ = slots >= keys;
  slot_mask_ = slots - 1;
  stride_ = width + 1;
  owners_.assign(std::min(slots, keys), kNoIndex);
  if (room_ >= owners_.size() * stride_) return;
  room_ = owners_.size() * stride_;
  // Not cleared, as most of a large one is never touched.
  words_.reset(new Word[room_]);
}

}  // namespace pzl::bitset

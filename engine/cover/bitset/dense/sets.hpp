// Two ways to keep many sets of bits that have one width.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/cover/bitset/dense/word_kernels.hpp"

namespace pzl::bitset {

// A list.
class Sets {
 public:
  void reset(std::size_t width, std::size_t most);
  // Where to write the next set, and perhaps one word more. `keep` then adds it.
  Word* next() { return words_.data() + size() * width_; }
  void keep();
  // The same, unless there is an equal set. Returns the number of the set either way.
  std::uint32_t keep_if_new();

  std::size_t size() const { return extents_.size(); }
  const Word* operator[](std::size_t set) const { return words_.data() + set * width_; }
  Extent extent(std::size_t set) const { return extents_[set]; }
  SetTable table() const { return {words_.data(), extents_.data(), width_}; }

 private:
  std::size_t width_ = 0;
  std::vector<Word> words_;
  std::vector<Extent> extents_;
  std::vector<std::uint16_t> by_hash_;  // A set's number plus 1.
};

// Sets that are worked out when first asked for. If there are very many, they share their slots.
class SetCache {
 public:
  void reset(std::size_t width, std::size_t keys);
  bool has_room_for_all() const { return has_room_for_all_; }

  // If need be, it calls make(words), which may write one word past the set. The set is good until
  // the next call.
  template <class Make>
  const Word* get(std::uint32_t key, Make make) {
    const std::size_t slot = key & slot_mask_;
    Word* words = words_.get() + slot * stride_;
    if (owners_[slot] != key) {
      owners_[slot] = key;
      make(words);
    }
    return words;
  }

 private:
  std::unique_ptr<Word[]> words_;
  std::size_t room_ = 0, stride_ = 0, slot_mask_ = 0;
  std::vector<std::uint32_t> owners_;
  bool has_room_for_all_ = true;
};

}  // namespace pzl::bitset

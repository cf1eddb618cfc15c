// What a layer needs to know of a step, whichever count it belongs to.
#pragma once

#include "engine/count/key_bits.hpp"

namespace pzl::layered {

// Room that one thread keeps writing to. The margins keep what the others read out of its cache
// lines.
template <class T>
class Scratch {
 public:
  T* room_for(std::size_t size) {
    constexpr std::size_t kMargin = 256 / sizeof(Word);
    if (entries_.size() < size + 2 * kMargin) entries_.resize(size + 2 * kMargin);
    return entries_.data() + kMargin;
  }

 private:
  std::vector<T> entries_;
};

// The successors that one thread has made, each with the count of its parent.
struct alignas(64) Brood {
  void make_room(std::size_t successors, std::size_t key_words) {
    if (counts.size() < successors) counts.resize(successors);
    if (keys.size() < successors * key_words) keys.resize(successors * key_words);
  }

  std::size_t size = 0;
  std::vector<Word> keys;
  std::vector<const Word*> counts;
  std::vector<std::uint16_t> slices;  // Where they belong, in an exchange.
  bool goes_far = false;              // To a table that is out of the cache, which is more work.
  // The second is for what is done once, by whichever thread comes to it first.
  Work work = 0, common_work = 0;
  // For `expand` to use.
  Scratch<Word> spare_words;
  Scratch<const Word*> spare_rows;
};

class Transition {
 public:
  virtual ~Transition() = default;

  // Adds the successors of a batch of parents, from `first` on: about a hundred successors, or
  // fewer if that is long work. Returns the next parent.
  virtual std::size_t expand(const StateTable& parents, std::size_t first, Brood& brood) const = 0;
  // Gets ready for calls of `expand` from several threads, if it can.
  virtual bool share() { return true; }
  // Sets the bits of a key that may change in the step so far ahead of this one. For any but this
  // one a guess will do. Returns whether there is such a step.
  virtual bool mark_changes(std::size_t ahead, std::span<KeyBits> bits) const = 0;
};

}  // namespace pzl::layered

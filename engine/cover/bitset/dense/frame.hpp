// Some options of a matrix, numbered afresh so that a set of them is a few words.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/cover/bitset/dense/fillers.hpp"
#include "engine/cover/bitset/dense/sets.hpp"
#include "engine/search/search.hpp"

namespace pzl::bitset {

// From how many to how many more.
struct Quota {
  std::int32_t need = 0, room = 0;
};

// The options that were live and not yet taken at some node, and what is asked of them. Whatever
// may be covered just once needs no column for that: an option's `allies` say it.
class Frame {
 public:
  // All must outlive it. A frame with a parent is made from that, and one without from the matrix.
  Frame(const Columns& columns, const WordKernels& kernels, Frame* parent, Work& work);

  // Has every option of the matrix. `once` are the items to be covered once, and `tallied` those
  // whose gaps count towards `tally`, which may be kNoIndex.
  void take_matrix(std::span<const std::uint32_t> once, std::span<const std::uint32_t> tallied,
                   std::uint32_t tally);
  // Has the options of the parent that are `live` and not `taken`. Of the parent's `singles`, only
  // those in `open` are still uncovered.
  void take_rest(const Word* live, const Word* taken, std::span<const Score> open);

  std::size_t size() const { return options_.size(); }
  std::size_t width() const { return width_; }
  // Its number in the matrix.
  std::uint32_t original(std::uint32_t option) const { return options_[option]; }
  // The option, and those that share with it no item that has room for just one, unless in the same
  // colour. They are good until the next call.
  const Word* allies(std::uint32_t option) {
    return allies_.get(option, [&](Word* words) { find_allies(option, words); });
  }

  // Columns. Items that have come to have the same options share one.
  Sets singles;  // Each must have exactly one option taken.
  Sets counted;  // Each has its quota.
  std::vector<Quota> quotas;
  Sets gaps;  // Each that has no option taken adds its weight to a tally, which has a quota.
  std::vector<std::int32_t> weights;
  Quota gap_quota;

 private:
  void reset_caches();
  const Word* clashes(const Entry& entry);
  void find_allies(std::uint32_t option, Word* words);
  void list_options(const Word* live, const Word* taken);
  void write_column(std::uint32_t item, Word* words);
  void squeeze(const Word* set, Word* words);

  const Columns& columns_;
  const WordKernels& kernels_;
  Frame* const parent_;
  Work& work_;
  std::size_t width_ = 0;
  std::vector<std::uint32_t> options_, in_parent_;
  std::vector<Squeeze> steps_;
  // Allies are squeezed from the parent's. If the parent cannot keep them all, they are made from
  // the options that clash with each entry, of which there are far fewer sets.
  SetCache allies_, clashes_;
};

}  // namespace pzl::bitset

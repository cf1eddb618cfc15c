// What is left of a matrix after some options are taken and others dropped.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/cover/bitset/columns.hpp"
#include "engine/cover/decisions.hpp"
#include "engine/search/search.hpp"

namespace pzl::bitset {

// An option is live until it is dropped. No live option clashes with those taken. Every change
// costs about what it touches, however large the matrix is, and can be undone.
class Residue {
 public:
  struct Mark {
    std::size_t dropped = 0, taken = 0;
  };

  // The columns must outlive it.
  explicit Residue(const Columns& columns);

  // Starts afresh. Returns false if the restriction plainly cannot be met.
  bool restart(const Restriction& restriction);

  void drop(std::uint32_t option);
  void drop_all(std::uint32_t item);
  void keep_only(std::span<const Word> options);
  // The option has been dropped, and clashes with none taken. Drops all that clash with it.
  void take(std::uint32_t option);

  Mark mark() const { return {dropped_.size(), taken_.size()}; }
  void undo(Mark mark);

  const Columns& columns() const { return columns_; }
  const Matrix& matrix() const { return columns_.matrix(); }
  std::span<const std::uint32_t> taken() const { return taken_; }
  Work work() const { return work_; }

  std::size_t live_count() const { return matrix().option_count() - dropped_.size(); }
  bool is_live(std::uint32_t option) const { return (live_[option / 64] & bit_of(option)) != 0; }
  // Both give kNoIndex if there is none.
  std::uint32_t first_live();
  std::uint32_t first_live(std::uint32_t item);
  void append_live(std::uint32_t item, std::vector<std::uint32_t>& options);

  // An item's live options; how many more it must have; how many more it may have.
  std::int32_t count(std::uint32_t item) const { return ways_[item] - ways_bias(need_[item]); }
  std::int32_t need(std::uint32_t item) const { return need_[item]; }
  std::int32_t room(std::uint32_t item) const { return room_[item]; }
  // No solution has two of its live options.
  bool is_exclusive(std::uint32_t item) const {
    return room_[item] == 1 && columns_.colour_count(item) == 0;
  }

  // For an item in need: how many of its options could be the first one taken. It may be negative.
  std::int32_t ways(std::uint32_t item) const { return ways_[item]; }
  // An item in need with the fewest ways; kNoIndex if none is in need.
  std::uint32_t scarcest();

 private:
  static constexpr std::int32_t kContent = 1 << 30;
  static constexpr std::int32_t kStale = INT32_MIN;

  // Keeps items that need nothing out of the way, so that the scarcest is a plain minimum.
  static constexpr std::int32_t ways_bias(std::int32_t need) {
    return need > 0 ? 1 - need : kContent;
  }
  void add_need(std::uint32_t item, std::int32_t change);
  void add_counts(std::uint32_t option, std::int32_t change);
  std::int32_t least_ways_in(std::size_t block) const;
  void weigh_impacts();
  void drop_among(std::uint32_t word, Word bits);

  const Columns& columns_;
  std::vector<Word> live_;
  std::vector<std::int32_t> ways_, need_, room_;
  // Items come in blocks of about the square root of their number, each with its least `ways` or
  // kStale, so that finding the scarcest looks again only where something changed.
  int block_shift_;
  std::vector<std::int32_t> least_ways_;
  // Per item, about how many options one of its own rules out. Empty for a large matrix.
  std::vector<std::uint64_t> impacts_;
  std::vector<std::uint32_t> dropped_, taken_, promoted_;
  Mark fresh_;
  bool has_empty_range_ = false;
  Work work_ = 0;
};

}  // namespace pzl::bitset

// A small matrix laid out for millions of short searches.
//
// A position has a bit for each 1 of the primary columns, set while its option is live. The bits
// form a table with a column per item, whose row r holds each item's r-th option. So taking an
// option is one AND with a mask, and a few operations per row tell, for 128 items at once, which
// have one option left or none. One more row holds the items that are not yet covered.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/cover/bitset/batch/given_options.hpp"
#include "engine/cover/bitset/columns.hpp"

namespace pzl::bitset {

// One row of 128 items. Every 64-bit processor has instructions of this width.
using Strip = Word __attribute__((vector_size(16)));

class BatchTables {
 public:
  // Where a bit lies. The first rank is 0.
  struct Seat {
    std::uint32_t item = 0, rank = 0;
  };

  // The matrix is plain, and the masks are small.
  static bool fits(const Columns& columns);

  BatchTables(const Columns& columns, const DecisionIndex& index);

  // A position is some blocks of 128 items, each `ranks` strips and then that of the open items.
  std::size_t ranks() const { return ranks_; }
  std::size_t block_of(std::uint32_t item) const { return item / 128 * (ranks_ + 1); }
  // With all options live.
  std::span<const Strip> full() const { return full_; }
  // The bits that are left after taking the option.
  const Strip* mask(std::uint32_t option) const { return &masks_[option * full_.size()]; }

  std::uint32_t option_at(Seat seat) const { return options_[seat.item * ranks_ + seat.rank]; }
  std::span<const Seat> seats(std::uint32_t option) const {
    return {seats_.data() + seat_starts_[option], seats_.data() + seat_starts_[option + 1]};
  }
  bool is_set(const Strip* position, Seat seat) const {
    return (position[block_of(seat.item) + seat.rank][seat.item / 64 % 2] & bit_of(seat.item)) != 0;
  }
  void drop(Strip* position, std::uint32_t option) const;

  const GivenOptions& given_options() const { return given_options_; }

 private:
  void seat_options(const Matrix& matrix);
  void make_mask(const Columns& columns, std::uint32_t option);
  void flip(Strip* position, Seat seat) const;

  std::size_t ranks_;
  std::vector<Strip> full_, masks_;
  std::vector<std::uint32_t> options_;
  std::vector<Seat> seats_;
  std::vector<std::uint32_t> seat_starts_{0};
  GivenOptions given_options_;
};

}  // namespace pzl::bitset

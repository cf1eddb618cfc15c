#include "engine/cover/bitset/batch/batch_tables.hpp"

#include <algorithm>

namespace pzl::bitset {
namespace {

// With longer masks, the usual search drops the options one by one in less time.
constexpr std::size_t kMostStripsPerMask = 512;
constexpr std::size_t kMostStrips = (16 << 20) / sizeof(Strip);

std::size_t most_options_per_item(const Columns& columns) {
  std::size_t most = 0;
  for (std::uint32_t item = 0; item < columns.matrix().primary_count; ++item) {
    std::size_t options = 0;
    for (const Chunk& chunk : columns.options_of(item)) options += std::popcount(chunk.bits);
    most = std::max(most, options);
  }
  return most;
}

std::size_t strips_per_position(const Matrix& matrix, std::size_t ranks) {
  return (matrix.primary_count / 128 + 1) * (ranks + 1);
}

}  // namespace

bool BatchTables::fits(const Columns& columns) {
  const Matrix& matrix = columns.matrix();
  const std::size_t strips = strips_per_position(matrix, most_options_per_item(columns));
  return is_plain(matrix) && strips <= kMostStripsPerMask &&
         strips * matrix.option_count() <= kMostStrips;
}

BatchTables::BatchTables(const Columns& columns, const DecisionIndex& index)
    : ranks_(most_options_per_item(columns)),
      full_(strips_per_position(columns.matrix(), ranks_)),
      given_options_(columns.matrix(), index) {
  const Matrix& matrix = columns.matrix();
  seat_options(matrix);
  masks_.reserve(matrix.option_count() * full_.size());
  for (std::uint32_t option = 0; option < matrix.option_count(); ++option) {
    make_mask(columns, option);
  }
}

void BatchTables::flip(Strip* position, Seat seat) const {
  position[block_of(seat.item) + seat.rank][seat.item / 64 % 2] ^= bit_of(seat.item);
}

void BatchTables::drop(Strip* position, std::uint32_t option) const {
  if (!is_set(position, seats(option).front())) return;
  for (const Seat seat : seats(option)) flip(position, seat);
}

void BatchTables::seat_options(const Matrix& matrix) {
  options_.resize(matrix.primary_count * ranks_);
  std::vector<std::uint32_t> seated(matrix.primary_count);
  for (std::uint32_t option = 0; option < matrix.option_count(); ++option) {
    for (const Entry& entry : matrix.entries_of(option)) {
      if (entry.item >= matrix.primary_count) break;
      const Seat seat = seats_.emplace_back(Seat{entry.item, seated[entry.item]++});
      options_[seat.item * ranks_ + seat.rank] = option;
      flip(full_.data(), seat);
    }
    seat_starts_.push_back(static_cast<std::uint32_t>(seats_.size()));
  }
  for (std::uint32_t item = 0; item < matrix.primary_count; ++item) {
    flip(full_.data(), {item, static_cast<std::uint32_t>(ranks_)});
  }
}

void BatchTables::make_mask(const Columns& columns, std::uint32_t option) {
  Strip* mask = &*masks_.insert(masks_.end(), full_.begin(), full_.end());
  for (const Entry& entry : columns.matrix().entries_of(option)) {
    columns.for_each_clash(entry, [&](std::uint32_t word, Word bits) {
      for (; bits != 0; bits &= bits - 1) drop(mask, lowest_index(word, bits));
    });
  }
  for (const Seat seat : seats(option)) flip(mask, {seat.item, static_cast<std::uint32_t>(ranks_)});
}

}  // namespace pzl::bitset

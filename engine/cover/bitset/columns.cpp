#include "engine/cover/bitset/columns.hpp"

#include <algorithm>
#include <numeric>

#include "base/ambient_stop.hpp"
#include "base/lists.hpp"

namespace pzl::bitset {

// Calls visit(column, option) for each 1 of the matrix, by option.
template <class Visit>
void Columns::for_each_one(Visit visit) const {
  for (std::uint32_t option = 0; option < matrix_.option_count(); ++option) {
    AmbientStop::poll(option);
    for (const Entry& entry : matrix_.entries_of(option)) {
      visit(entry.item, option);
      if (entry.colour != 0) visit(column_of(entry), option);
    }
  }
}

Columns::Columns(const Matrix& matrix) : matrix_(matrix), colour_starts_(matrix.items.size() + 1) {
  list_colours();
  const std::size_t count = matrix.items.size() + colours_.size();
  starts_.resize(count + 1);
  std::vector<std::uint32_t> last_words(count, kNoIndex);
  for_each_one([&](std::size_t index, std::uint32_t option) {
    if (last_words[index] != option / 64) ++starts_[index + 1];
    last_words[index] = option / 64;
  });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

  chunks_.resize(starts_.back());
  std::vector<std::size_t> ends = starts_;
  for_each_one([&](std::size_t index, std::uint32_t option) {
    std::size_t& end = ends[index];
    if (end == starts_[index] || chunks_[end - 1].word != option / 64) {
      chunks_[end++].word = option / 64;
    }
    chunks_[end - 1].bits |= bit_of(option);
  });
}

void Columns::list_colours() {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> used;
  for (const Entry& entry : matrix_.entries) {
    if (entry.colour != 0) used.emplace_back(entry.item, entry.colour);
  }
  sort_unique(used);
  for (const auto& [item, colour] : used) {
    ++colour_starts_[item + 1];
    colours_.push_back(colour);
  }
  std::partial_sum(colour_starts_.begin(), colour_starts_.end(), colour_starts_.begin());
}

std::uint32_t Columns::colour_rank(const Entry& entry) const {
  const auto first = colours_.begin() + colour_starts_[entry.item];
  // The compiler numbers an item's colours from 1.
  const std::uint32_t guess = entry.colour - 1;
  if (guess < colour_count(entry.item) && first[guess] == entry.colour) return guess;
  const auto found = std::lower_bound(first, first + colour_count(entry.item), entry.colour);
  return static_cast<std::uint32_t>(found - first);
}

}  // namespace pzl::bitset

#include "engine/cover/bitset/residue.hpp"

#include <algorithm>
#include <cassert>

namespace pzl::bitset {
namespace {

// A block is a whole number of these runs, a loop over which compiles to vector instructions.
constexpr std::size_t kRun = 32;
// With more primary items than this, comparing all the ties would cost more than the move.
constexpr std::size_t kMostItemsForImpacts = 256;

}  // namespace

Residue::Residue(const Columns& columns)
    : columns_(columns),
      live_(words_for(matrix().option_count())),
      need_(matrix().items.size()),
      room_(matrix().items.size(), 1),
      block_shift_(static_cast<int>(std::bit_width(matrix().items.size() | kRun * kRun) / 2)),
      least_ways_((matrix().items.size() >> block_shift_) + 1, kStale) {
  ways_.assign(least_ways_.size() << block_shift_, kContent);
  for (std::uint32_t option = 0; option < matrix().option_count(); ++option) {
    live_[option / 64] |= bit_of(option);
    add_counts(option, 1);
  }
  for (std::uint32_t item = 0; item < matrix().primary_count; ++item) {
    const Item& bounds = matrix().items[item];
    const auto out_of_reach = static_cast<std::uint32_t>(count(item) + 1);
    room_[item] = static_cast<std::int32_t>(std::min(bounds.most, out_of_reach));
    add_need(item, static_cast<std::int32_t>(std::min(bounds.fewest, out_of_reach)));
    has_empty_range_ |= bounds.fewest > bounds.most;
    if (bounds.most == 0) drop_all(item);
  }
  fresh_ = mark();
  if (matrix().primary_count <= kMostItemsForImpacts) weigh_impacts();
}

void Residue::weigh_impacts() {
  impacts_.resize(matrix().primary_count);
  for (std::uint32_t option = 0; option < matrix().option_count(); ++option) {
    std::uint64_t clashes = 0;
    for (const Entry& entry : matrix().entries_of(option)) clashes += count(entry.item);
    for (const Entry& entry : matrix().entries_of(option)) {
      if (entry.item < impacts_.size()) impacts_[entry.item] += clashes;
    }
  }
  for (std::uint32_t item = 0; item < impacts_.size(); ++item) {
    impacts_[item] = 16 * impacts_[item] / std::max(count(item), 1);
  }
}

bool Residue::restart(const Restriction& restriction) {
  undo(fresh_);
  for (const std::uint32_t item : promoted_) add_need(item, -1);
  promoted_ = restriction.promoted;
  for (const std::uint32_t item : promoted_) add_need(item, 1);
  if (restriction.impossible || has_empty_range_) return false;
  for (const std::uint32_t option : restriction.ruled_out) {
    if (is_live(option)) drop(option);
  }
  for (const std::uint32_t option : restriction.forced) {
    if (!is_live(option)) return false;
    drop(option);
    take(option);
  }
  return true;
}

void Residue::add_need(std::uint32_t item, std::int32_t change) {
  ways_[item] += ways_bias(need_[item] + change) - ways_bias(need_[item]);
  need_[item] += change;
  least_ways_[item >> block_shift_] = kStale;
}

inline void Residue::add_counts(std::uint32_t option, std::int32_t change) {
  const int shift = block_shift_;
  for (const Entry entry : matrix().entries_of(option)) {
    ways_[entry.item] += change;
    least_ways_[entry.item >> shift] = kStale;
  }
}

void Residue::drop(std::uint32_t option) { drop_among(option / 64, bit_of(option)); }

inline void Residue::drop_among(std::uint32_t word, Word bits) {
  bits &= live_[word];
  live_[word] ^= bits;
  Work work = 2;
  for (; bits != 0; bits &= bits - 1) {
    const std::uint32_t option = lowest_index(word, bits);
    dropped_.push_back(option);
    add_counts(option, -1);
    work += 6 + 2 * matrix().entries_of(option).size();  // This pays for the undoing too.
  }
  work_ += work;
}

void Residue::drop_all(std::uint32_t item) {
  if (count(item) == 0) return;
  for (const Chunk& chunk : columns_.options_of(item)) drop_among(chunk.word, chunk.bits);
}

void Residue::keep_only(std::span<const Word> options) {
  for (std::uint32_t word = 0; word < live_.size(); ++word) drop_among(word, ~options[word]);
}

void Residue::take(std::uint32_t option) {
  assert(!is_live(option));
  taken_.push_back(option);
  for (const Entry& entry : matrix().entries_of(option)) {
    work_ += 10;
    if (entry.colour != 0) {
      columns_.for_each_clash(entry,
                              [&](std::uint32_t word, Word bits) { drop_among(word, bits); });
      continue;
    }
    assert(room_[entry.item] > 0);
    add_need(entry.item, -1);
    if (--room_[entry.item] == 0) drop_all(entry.item);
  }
}

void Residue::undo(Mark mark) {
  for (const std::uint32_t option : std::span(dropped_).subspan(mark.dropped)) {
    live_[option / 64] |= bit_of(option);
    add_counts(option, 1);
  }
  dropped_.resize(mark.dropped);
  for (const std::uint32_t option : taken().subspan(mark.taken)) {
    for (const Entry& entry : matrix().entries_of(option)) {
      if (entry.colour != 0) continue;
      add_need(entry.item, 1);
      ++room_[entry.item];
    }
  }
  taken_.resize(mark.taken);
}

std::uint32_t Residue::first_live() {
  const auto found = std::find_if(live_.begin(), live_.end(), [](Word bits) { return bits != 0; });
  const auto word = static_cast<std::size_t>(found - live_.begin());
  work_ += word / 2;
  return found == live_.end() ? kNoIndex : lowest_index(word, *found);
}

std::uint32_t Residue::first_live(std::uint32_t item) {
  for (const Chunk& chunk : columns_.options_of(item)) {
    ++work_;
    const Word bits = chunk.bits & live_[chunk.word];
    if (bits != 0) return lowest_index(chunk.word, bits);
  }
  return kNoIndex;
}

void Residue::append_live(std::uint32_t item, std::vector<std::uint32_t>& options) {
  for (const Chunk& chunk : columns_.options_of(item)) {
    work_ += 2;
    for (Word bits = chunk.bits & live_[chunk.word]; bits != 0; bits &= bits - 1) {
      options.push_back(lowest_index(chunk.word, bits));
    }
  }
}

std::int32_t Residue::least_ways_in(std::size_t block) const {
  std::int32_t least = kContent;
  for (std::size_t run = block << block_shift_; run < (block + 1) << block_shift_; run += kRun) {
    const std::int32_t* ways = &ways_[run];
    for (std::size_t at = 0; at < kRun; ++at) least = std::min(least, ways[at]);
  }
  return least;
}

std::uint32_t Residue::scarcest() {
  std::int32_t best = kContent;
  std::size_t best_block = 0;
  for (std::size_t block = 0; block < least_ways_.size(); ++block) {
    if (least_ways_[block] == kStale) least_ways_[block] = least_ways_in(block);
    if (least_ways_[block] < best) {
      best = least_ways_[block];
      best_block = block;
    }
  }
  work_ += 40 + 3 * least_ways_.size();
  if (best == kContent) return kNoIndex;
  const auto found = std::find(ways_.begin() + (best_block << block_shift_), ways_.end(), best);
  auto chosen = static_cast<std::uint32_t>(found - ways_.begin());
  if (best <= 1) return chosen;
  // Of equals, the one that constrains most: a queen in the middle row, not at the edge.
  for (std::uint32_t item = chosen + 1; item < impacts_.size(); ++item) {
    if (ways_[item] == best && impacts_[item] > impacts_[chosen]) chosen = item;
  }
  work_ += impacts_.size();
  return chosen;
}

}  // namespace pzl::bitset

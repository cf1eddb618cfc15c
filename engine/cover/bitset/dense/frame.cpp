#include "engine/cover/bitset/dense/frame.hpp"

#include <algorithm>

#include "base/lists.hpp"

namespace pzl::bitset {
namespace {

// A count beyond all the options is as good as any other.
Quota quota_of(const Matrix& matrix, std::uint32_t item) {
  const auto within_reach = [&](std::size_t count) {
    return static_cast<std::int32_t>(std::min(count, matrix.option_count() + 1));
  };
  return {within_reach(matrix.items[item].fewest), within_reach(matrix.items[item].most)};
}

}  // namespace

Frame::Frame(const Columns& columns, const WordKernels& kernels, Frame* parent, Work& work)
    : columns_(columns), kernels_(kernels), parent_(parent), work_(work) {
  if (parent) return;
  options_ = indices(columns.matrix().option_count());
  reset_caches();
}

void Frame::reset_caches() {
  width_ = std::max<std::size_t>(words_for(size()), 1);
  allies_.reset(width_, size());
  if (!allies_.has_room_for_all() || (parent_ && !parent_->allies_.has_room_for_all())) {
    clashes_.reset(width_, columns_.size());
  }
}

void Frame::write_column(std::uint32_t item, Word* words) {
  std::fill_n(words, width_, 0);
  for (const Chunk& chunk : columns_.options_of(item)) words[chunk.word] = chunk.bits;
  work_ += 10 + 2 * width_;
}

void Frame::take_matrix(std::span<const std::uint32_t> once, std::span<const std::uint32_t> tallied,
                        std::uint32_t tally) {
  const Matrix& matrix = columns_.matrix();
  singles.reset(width_, once.size());
  for (const std::uint32_t item : once) {
    write_column(item, singles.next());
    singles.keep_if_new();
  }
  const std::vector<std::uint32_t> others =
      indices_where(matrix.primary_count, [&](std::uint32_t item) {
        const Item& bounds = matrix.items[item];
        return item != tally && (bounds.most != 1 || bounds.fewest > 1);
      });
  counted.reset(width_, others.size());
  quotas.clear();
  for (const std::uint32_t item : others) {
    write_column(item, counted.next());
    counted.keep();
    quotas.push_back(quota_of(matrix, item));
  }
  gaps.reset(width_, tallied.size());
  for (const std::uint32_t item : tallied) {
    write_column(item, gaps.next());
    gaps.keep();
  }
  weights.assign(gaps.size(), 1);
  gap_quota = tally == kNoIndex ? Quota() : quota_of(matrix, tally);
}

void Frame::list_options(const Word* live, const Word* taken) {
  options_.clear();
  in_parent_.clear();
  steps_.clear();
  for (std::uint32_t word = 0; word < parent_->width_; ++word) {
    const Word mask = live[word] & ~taken[word];
    if (mask == 0) continue;
    const auto first = static_cast<std::uint32_t>(size());
    for (Word bits = mask; bits != 0; bits &= bits - 1) {
      in_parent_.push_back(lowest_index(word, bits));
      options_.push_back(parent_->options_[in_parent_.back()]);
    }
    const bool fills_word = size() / 64 != first / 64;
    steps_.push_back({mask, fills_word ? 0 : ~Word{0}, word, first / 64, first % 64});
  }
  work_ += 150 + 3 * size() + 4 * parent_->width_;
}

void Frame::squeeze(const Word* set, Word* words) {
  kernels_.squeeze(steps_, set, words);
  work_ += 12 + 3 * steps_.size() / 2;
}

void Frame::take_rest(const Word* live, const Word* taken, std::span<const Score> open) {
  const Frame& whole = *parent_;
  list_options(live, taken);
  reset_caches();
  singles.reset(width_, open.size());
  for (const Score score : open) {
    squeeze(whole.singles[column_in(score)], singles.next());
    singles.keep_if_new();
  }

  const auto count = [&](const Sets& sets, std::size_t set, const Word* options) {
    return static_cast<std::int32_t>(kernels_.count_common(sets[set], options, sets.extent(set)));
  };
  counted.reset(width_, whole.counted.size());
  quotas.clear();
  for (std::size_t set = 0; set < whole.counted.size(); ++set) {
    const Quota quota = whole.quotas[set];
    const std::int32_t have = count(whole.counted, set, taken);
    if (have >= quota.need && count(whole.counted, set, live) <= quota.room) continue;
    squeeze(whole.counted[set], counted.next());
    counted.keep();
    quotas.push_back({quota.need - have, quota.room - have});
  }

  gaps.reset(width_, whole.gaps.size());
  weights.clear();
  gap_quota = whole.gap_quota;
  for (std::size_t set = 0; set < whole.gaps.size(); ++set) {
    if (count(whole.gaps, set, taken) > 0) continue;
    squeeze(whole.gaps[set], gaps.next());
    const std::uint32_t merged = gaps.keep_if_new();
    weights.resize(gaps.size());
    weights[merged] += whole.weights[set];
  }
  work_ += (open.size() + whole.gaps.size()) * (10 + width_);
}

const Word* Frame::clashes(const Entry& entry) {
  return clashes_.get(columns_.index_of(entry), [&](Word* words) {
    if (parent_) return squeeze(parent_->clashes(entry), words);
    std::fill_n(words, width_, 0);
    columns_.for_each_clash(entry, [&](std::uint32_t word, Word bits) { words[word] = bits; });
    work_ += width_ / 4 + 2 * columns_.options_of(entry.item).size();
  });
}

void Frame::find_allies(std::uint32_t option, Word* words) {
  if (parent_ && parent_->allies_.has_room_for_all()) {
    return squeeze(parent_->allies(in_parent_[option]), words);
  }
  const std::size_t width = width_;
  std::fill_n(words, width, ~Word{0});
  for (const Entry& entry : columns_.matrix().entries_of(original(option))) {
    if (!has_room_for_one(columns_.matrix().items[entry.item])) continue;
    const std::size_t chunks = columns_.options_of(entry.item).size();
    if (!parent_ && (allies_.has_room_for_all() || 4 * chunks < width)) {
      columns_.for_each_clash(entry, [&](std::uint32_t word, Word bits) { words[word] &= ~bits; });
      work_ += 10 + 2 * chunks;
    } else {
      const Word* others = clashes(entry);
      for (std::size_t word = 0; word < width; ++word) words[word] &= ~others[word];
      work_ += 10 + width / 2;
    }
  }
  words[option / 64] |= bit_of(option);
}

}  // namespace pzl::bitset

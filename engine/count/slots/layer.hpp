// The states at one depth, each with the number of ways to reach it.
//
// Counts grow a word at a time. On a long, narrow order that would cost the square of its length,
// so there the order is cut into stretches. Within one, a state has a count per state at the
// stretch's start; that makes a matrix, and the matrices are multiplied at the end.
#pragma once

#include <bit>
#include <cassert>
#include <limits>

#include "engine/count/slots/matrix_product.hpp"
#include "engine/count/state_table.hpp"

namespace pzl::layered {

class Layer {
 public:
  // One way to the key of all zeros.
  Layer(std::size_t key_words, bool may_cut, Meter& meter)
      : meter_(meter), current_(meter), next_(meter), may_cut_(may_cut), stretches_(meter) {
    current_.reset(key_words, 1);
    *current_.count(current_.name(std::vector<Word>(key_words).data())) = 1;
  }

  const StateTable& states() const { return current_; }

  // The number of ways per state, on average; huge once the counts are past a word.
  double ways_per_state() const {
    if (long_counts_) return std::numeric_limits<double>::max();
    Word ways = 0;
    for (std::size_t state = 0; state < current_.size(); ++state) ways += *current_.count(state);
    return static_cast<double>(ways) / static_cast<double>(current_.size());
  }

  // Makes sure that the counts still fit when each is passed on this many times.
  void make_room(std::size_t options) {
    constexpr std::size_t kMostSources = 16, kNarrow = 64;
    const std::size_t growth = std::bit_width(options - 1);
    const auto fits = [&] { return bits_ + growth <= 64 * length_; };
    if (!fits())
      bits_ = 64 * (length_ - 1) + Integer::from_wide(current_.bound_on_total(length_)).bits();
    if (!fits()) {
      long_counts_ = true;
      const std::size_t size = current_.size();
      const bool narrow = size <= std::min(length_, kMostSources) && widest_ <= kNarrow;
      may_cut_ && (narrow || size == 1) ? cut() : widen();
    }
    bits_ += growth;
    assert(bits_ <= 64 * length_);
  }

  // An empty table for the next depth, which takes this one's place at `advance`.
  StateTable& begin_next(std::size_t expected_states) {
    next_.reset(current_.key_words(), sources_ * length_, std::bit_ceil(expected_states));
    return next_;
  }

  void advance() {
    std::swap(current_, next_);
    widest_ = std::max(widest_, current_.size());
  }

  // The count of the one state that is left at the end.
  Integer finish() {
    cut();
    return stretches_.finish();
  }

 private:
  void widen() {
    const std::size_t old_length = length_++;
    StateTable& wider = begin_next(current_.size());
    meter_.spend(current_.size() * (10 + sources_ * length_));
    for (std::size_t state = 0; state < current_.size(); ++state) {
      Word* counts = wider.count(wider.name(current_.key(state)));
      for (std::size_t source = 0; source < sources_; ++source) {
        std::copy_n(current_.count(state) + source * old_length, old_length,
                    counts + source * length_);
      }
    }
    advance();
  }

  void cut() {
    const std::size_t size = current_.size();
    CountMatrix ways{sources_, size, {}};
    ways.entries.reserve(sources_ * size);
    for (std::size_t source = 0; source < sources_; ++source) {
      for (std::size_t state = 0; state < size; ++state) {
        ways.entries.push_back(count_in(current_.count(state) + source * length_, length_));
      }
    }
    stretches_.append(std::move(ways));

    sources_ = size;
    length_ = 1;
    bits_ = std::bit_width(size);
    widest_ = 0;
    StateTable& fresh = begin_next(size);
    for (std::size_t state = 0; state < size; ++state) {
      fresh.count(fresh.name(current_.key(state)))[state] = 1;
    }
    advance();
  }

  Meter& meter_;
  StateTable current_, next_;
  // A state has `sources_` counts of `length_` words. None carries into the next.
  std::size_t sources_ = 1, length_ = 1;
  std::size_t bits_ = 1;    // All the counts together are below 2 to this power.
  std::size_t widest_ = 1;  // The most states since the last cut.
  bool may_cut_;
  bool long_counts_ = false;
  MatrixProduct stretches_;
};

}  // namespace pzl::layered

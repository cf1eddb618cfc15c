// The states at one depth, each with the number of ways to reach it.
//
// Counts grow a word at a time. On a long, narrow order that would cost the square of its length,
// so there the order is cut into stretches. Within one, a state has a count per state at the
// stretch's start; that makes a matrix, and the matrices are multiplied at the end.
#pragma once

#include <bit>
#include <cassert>
#include <limits>

#include "engine/count/slices.hpp"
#include "engine/count/slots/matrix_product.hpp"

namespace pzl::layered {

class Layer {
 public:
  // One way to the key of all zeros.
  Layer(std::size_t key_words, bool may_cut, Meter& meter)
      : meter_(meter), states_(key_words, meter), may_cut_(may_cut), stretches_(meter) {}

  Slices& states() { return states_; }
  const Slices& states() const { return states_; }

  // The number of ways per state, on average; huge once the counts are past a word.
  double ways_per_state() {
    if (long_counts_) return std::numeric_limits<double>::max();
    return static_cast<double>(states_.bound_on_total(1) - states_.size()) /
           static_cast<double>(states_.size());
  }

  // Makes sure that the counts still fit when each is passed on this many times.
  void make_room(std::size_t options) {
    constexpr std::size_t kMostSources = 16, kNarrow = 64;
    const std::size_t growth = std::bit_width(options - 1);
    const auto fits = [&] { return bits_ + growth <= 64 * length_; };
    if (!fits())
      bits_ = 64 * (length_ - 1) + Integer::from_wide(states_.bound_on_total(length_)).bits();
    if (!fits()) {
      long_counts_ = true;
      const std::size_t size = states_.size();
      const bool narrow = size <= std::min(length_, kMostSources) && widest_ <= kNarrow;
      may_cut_ && (narrow || size == 1) ? cut() : widen();
    }
    bits_ += growth;
    assert(bits_ <= 64 * length_);
  }

  void advance() {
    states_.advance();
    widest_ = std::max(widest_, states_.size());
  }

  // The count of the one state that is left at the end.
  Integer finish() {
    cut();
    return stretches_.finish();
  }

 private:
  void widen() {
    const std::size_t old_length = length_++;
    meter_.spend(states_.size() * (10 + sources_ * length_));
    states_.recount(sources_ * length_, [&](std::size_t, const Word* old_counts, Word* counts) {
      for (std::size_t source = 0; source < sources_; ++source)
        copy_words(old_counts + source * old_length, old_length, counts + source * length_);
    });
  }

  void cut() {
    const std::size_t size = states_.size();
    CountMatrix ways{sources_, size, std::vector<Integer>(sources_ * size)};
    states_.recount(size, [&](std::size_t state, const Word* old_counts, Word* counts) {
      for (std::size_t source = 0; source < sources_; ++source)
        ways.entries[source * size + state] = count_in(old_counts + source * length_, length_);
      counts[state] = 1;
    });
    stretches_.append(std::move(ways));

    sources_ = size;
    length_ = 1;
    bits_ = std::bit_width(size);
    widest_ = size;
  }

  Meter& meter_;
  Slices states_;
  // A state has `sources_` counts of `length_` words. None carries into the next.
  std::size_t sources_ = 1, length_ = 1;
  std::size_t bits_ = 1;    // All the counts together are below 2 to this power.
  std::size_t widest_ = 1;  // The most states since the last cut.
  bool may_cut_;
  bool long_counts_ = false;
  MatrixProduct stretches_;
};

}  // namespace pzl::layered

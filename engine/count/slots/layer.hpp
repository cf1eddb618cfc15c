// The states at one depth, each with the number of ways to reach it.
//
// Counts grow a word at a time. On a long, narrow order that would cost the square of its length,
// so there the order is cut into stretches. Within one, a state has a count per state at the
// stretch's start; that makes a matrix, and the matrices are multiplied at the end.
#pragma once

#include "engine/count/slots/matrix_product.hpp"
#include "engine/count/state_table.hpp"

namespace pzl::layered {

class Layer {
 public:
  // One way to the key of all zeros.
  Layer(std::size_t key_words, bool may_cut, Meter& meter);

  const StateTable& states() const { return current_; }
  // The number of ways per state, on average; huge once the counts are past a word.
  double ways_per_state() const;

  // Makes sure that the counts still fit when each is passed on this many times.
  void make_room(std::size_t options);
  // An empty table for the next depth, which takes this one's place at `advance`.
  StateTable& begin_next(std::size_t expected_states);
  void advance();

  // The count of the one state that is left at the end.
  Integer finish();

 private:
  void widen();
  void cut();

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

// The states at one depth, each with the least cost of reaching it, and links back along every way
// that has that cost.
#pragma once

#include "engine/count/slots/tracker.hpp"

namespace pzl::layered {

// Above the cost of any state.
inline constexpr Cost kNoCeiling = INT64_MAX;

class Cheapest {
 public:
  // A state's links are in a row, and it is known by the first of them.
  struct Link {
    std::uint32_t parent : 31;
    std::uint32_t is_last : 1;
    std::uint32_t choice;
  };

  Cheapest(std::size_t key_words, Meter& meter);

  // Goes back to depth 0, where the key of all zeros costs nothing.
  void restart();

  std::size_t depth() const { return links_.size(); }
  std::size_t size() const { return size_; }
  const Word* key(std::size_t state) const { return states_.as<Word>() + state * (words_ + 2); }
  Cost cost(std::size_t state) const { return static_cast<Cost>(key(state)[words_]); }
  // Those that lead from this depth to the next.
  std::span<const Link> links(std::size_t from) const { return links_[from]; }

  Cost ceiling() const { return ceiling_; }
  void lower_ceiling(Cost most) { ceiling_ = std::min(ceiling_, most); }

  // Whether a way to the next depth is within the ceiling.
  bool admits(Cost cost) {
    ++tried_;
    return cost <= ceiling_;
  }
  // A way that it admits. The caller writes its key where this points.
  Word* offer(std::size_t parent, std::uint32_t choice, Cost cost) {
    if (waiting_ == kBatchSize) merge();
    offers_[waiting_] = {cost, key(parent)[words_ + 1] << 32 | choice};
    return &keys_[waiting_++ * words_];
  }
  // Moves on to the cheapest `width` of the states that were offered.
  void advance(std::size_t width);

  // Since the restart: the least cost of a state that there was no room for, and about how many
  // ways have been tried for each state.
  Cost least_dropped() const { return least_dropped_; }
  double ways_per_state() const { return ways_per_state_; }

 private:
  static constexpr std::size_t kBatchSize = 128;

  // A way is its parent, and then its choice in the low half.
  struct Offer {
    Cost cost;
    Word way;
  };
  struct Tie {
    Word way, next;
  };

  void merge();
  std::pair<Cost, std::size_t> cut_for(std::size_t width);
  void link(const Word* row, std::vector<Link>& links) const;

  Meter& meter_;
  const std::size_t words_;
  Block states_;  // Each is a key, a cost and the index of its first link.
  std::size_t size_ = 0;
  std::vector<std::vector<Link>> links_;
  Cost ceiling_ = kNoCeiling, least_dropped_ = kNoCeiling;
  double ways_per_state_ = 1;

  // The next depth. After its key a row has a cost, one way, and the index of a list of Ties.
  StateTable next_;
  Block ties_;
  std::size_t tie_count_ = 0, tie_room_ = 0, tried_ = 0, waiting_ = 0;
  std::vector<Word> keys_;
  std::vector<Offer> offers_;
};

}  // namespace pzl::layered

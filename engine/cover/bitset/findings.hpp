// The solutions that a sweep found, to be handed out in the order of the tree.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/cover/bitset/sweep/sweep.hpp"

namespace pzl::bitset {

// A sweep finds solutions in an order of its own. The search then walks down the tree, sharing them
// out among the branches, and enters only those that get some.
class Findings {
 public:
  // Some of the solutions: those under one node.
  struct Share {
    std::size_t first = 0, end = 0;

    std::size_t size() const { return end - first; }
  };

  // Replaces the findings with all those of a traced run.
  Share collect(const Sweep& sweep, std::size_t count) {
    options_.clear();
    ends_.clear();
    for (std::size_t solution = 0; solution < count; ++solution) {
      sweep.append_options(solution, options_);
      ends_.push_back(options_.size());
    }
    solutions_.clear();
    std::size_t first = 0;
    for (const std::size_t end : ends_) {
      solutions_.emplace_back(options_.data() + first, end - first);
      first = end;
    }
    return {0, count};
  }

  // Moves the solutions that have the option from `share` to the share returned.
  Share split_off(Share& share, std::uint32_t option) {
    const std::size_t first = share.first;
    for (std::size_t at = first; at < share.end; ++at) {
      if (std::ranges::find(solutions_[at], option) != solutions_[at].end()) {
        std::swap(solutions_[at], solutions_[share.first++]);
      }
    }
    return {first, share.first};
  }

  // What the first solution of the share takes below the node that was swept.
  std::span<const std::uint32_t> options_of(Share share) const { return solutions_[share.first]; }

 private:
  std::vector<std::uint32_t> options_;
  std::vector<std::size_t> ends_;
  std::vector<std::span<const std::uint32_t>> solutions_;
};

}  // namespace pzl::bitset

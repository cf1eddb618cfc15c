#pragma once

#include <numeric>
#include <vector>

namespace pzl {

// Union-find on the numbers below a size, with path halving.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size = 0) { reset(size); }

  // Each number is in a set of its own again.
  void reset(std::size_t size) {
    parents_.resize(size);
    std::iota(parents_.begin(), parents_.end(), 0);
  }
  // The same member for all of a set.
  std::size_t leader(std::size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  // Returns whether they were apart.
  bool join(std::size_t a, std::size_t b) {
    a = leader(a);
    b = leader(b);
    parents_[a] = b;
    return a != b;
  }

 private:
  std::vector<std::size_t> parents_;
};

}  // namespace pzl

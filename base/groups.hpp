#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace pzl {

// The numbers below `size`, in groups that can be joined: union-find with path halving.
class JoinedGroups {
 public:
  explicit JoinedGroups(std::size_t size) : above_(size) {
    std::iota(above_.begin(), above_.end(), 0U);
  }

  void join(std::size_t a, std::size_t b) { above_[leader(b)] = leader(a); }
  // The same member for all of a group.
  std::uint32_t leader(std::size_t member) {
    while (above_[member] != member) member = above_[member] = above_[above_[member]];
    return above_[member];
  }

 private:
  std::vector<std::uint32_t> above_;
};

}  // namespace pzl

// What the two search trees of the bit-set engine have in common.
#pragma once

#include <cstdint>
#include <span>

#include "engine/cover/bitset/residue.hpp"

namespace pzl::bitset {

// A cursor in the tree, as in Search. A node has some options as its candidates. Each has a branch,
// with the solutions in which it is the first candidate taken. There may be one more, for the
// solutions that take none.
class Cursor {
 public:
  virtual ~Cursor() = default;

  virtual void start(const Restriction& restriction) = 0;
  virtual Fork fork() = 0;
  virtual void descend(std::uint32_t branch) = 0;
  virtual void ascend() = 0;

  // After `fork`.
  virtual std::span<const std::uint32_t> candidates() const = 0;
  // After `fork`: whether there is just one candidate, or every solution has just one of them.
  virtual bool has_plain_branches() const = 0;
  // After `fork`: the problem at the cursor. Whoever changes it must undo that before the cursor
  // moves.
  virtual Residue& residue() = 0;
  // Does the part of that which serves the node's siblings too.
  virtual void prepare_residue() {}
  virtual std::size_t live_count() const = 0;
  // The options taken down to the cursor. At a solved node they are the whole solution.
  virtual std::span<const std::uint32_t> taken() = 0;
  virtual Work work() const = 0;
};

}  // namespace pzl::bitset

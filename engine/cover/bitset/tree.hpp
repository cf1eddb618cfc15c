// The tree for any matrix: a move costs about the entries of the options that it drops.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/cover/bitset/cursor.hpp"
#include "engine/cover/checks.hpp"

namespace pzl::bitset {

// An item that needs exactly one more option has all its options as candidates. In every other case
// one option is either taken or left out.
class Tree final : public Cursor {
 public:
  // Both must outlive it. `checks` may be null if the matrix has none.
  explicit Tree(const Columns& columns, Checks* checks = nullptr)
      : residue_(columns), checks_(checks && !checks->empty() ? checks : nullptr) {}

  void start(const Restriction& restriction) override;
  Fork fork() override;
  void descend(std::uint32_t branch) override;
  void ascend() override;
  std::span<const std::uint32_t> candidates() const override {
    return std::span(candidates_).subspan(nodes_.back().first_candidate);
  }
  bool has_plain_branches() const override { return true; }
  Residue& residue() override;
  std::size_t live_count() const override { return nodes_.back().live_count; }
  std::span<const std::uint32_t> taken() override { return residue_.taken(); }
  Work work() const override { return residue_.work() + (checks_ ? checks_->work() : 0); }

 private:
  struct Node {
    Residue::Mark arrival;
    // With all candidates dropped. That is common to the branches, so it is kept between them.
    Residue::Mark opening;
    std::size_t live_count = 0;
    std::size_t first_candidate = 0;
    Fork fork;
    bool forked = false, opened = false;
  };

  void arrive();
  bool check_taken();
  void uncheck_down_to(std::size_t taken);
  Fork choose();

  Residue residue_;
  Checks* checks_;
  std::size_t checked_ = 0;  // How many of the options taken the checks have been told of.
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> candidates_;
};

}  // namespace pzl::bitset

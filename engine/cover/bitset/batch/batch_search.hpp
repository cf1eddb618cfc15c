// A Search for millions of short runs on one small matrix, such as a file of sudokus.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/cover/bitset/batch/batch_tables.hpp"
#include "engine/search/search.hpp"

namespace pzl::bitset {

// A branch copies the position, so nothing is undone. Forced moves are made on arrival, and are not
// nodes of the tree.
class BatchSearch final : public Search {
 public:
  // Both must outlive it.
  BatchSearch(const Matrix& matrix, const BatchTables& tables);

  void start(const Part& part) override;
  Fork fork() override { return nodes_[depth_].fork; }
  void descend(std::uint32_t branch) override;
  void ascend() override { --depth_; }
  const Assignment& solution() override;
  Work work() const override { return work_; }

 private:
  struct Node {
    std::vector<Strip> position;
    std::size_t taken = 0;  // How much of `taken_` is on the way here.
    Fork fork;
    std::uint32_t item = 0;  // The one to branch on.
  };

  bool obey_part(Node& root);
  void take(Node& node, std::uint32_t option);
  bool take_sole_options(Node& node, std::size_t block, Strip items);
  Fork settle(Node& node);
  Fork choose(Node& node);
  std::uint32_t best_pair(const Node& node);
  int pairs_hit(const Node& node, std::uint32_t option) const;
  std::uint32_t live_count(const Node& node, std::uint32_t item) const;

  const Matrix& matrix_;
  const BatchTables& tables_;
  std::vector<Node> nodes_;  // Those past `depth_` are kept for their memory.
  std::size_t depth_ = 0;
  std::vector<std::uint32_t> taken_;
  std::vector<Strip> pairs_;  // Per block, the items with two options at the newest node.
  Restriction restriction_;
  Assignment assignment_;
  Work work_ = 0;
};

}  // namespace pzl::bitset

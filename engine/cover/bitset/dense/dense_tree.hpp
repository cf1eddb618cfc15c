// The tree for a matrix in which one option rules out a large share of the others.
//
// A node is two sets of bits: the options taken, and the live ones, which include those. A move is
// one intersection, and nothing is undone. As options thin out, the rest move to a narrower frame.
// Each node makes all its forced moves, and drops the options that would leave a scarce item with
// none.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "engine/cover/bitset/cursor.hpp"
#include "engine/cover/bitset/dense/frame.hpp"

namespace pzl::bitset {

class DenseTree final : public Cursor {
 public:
  // Whether the matrix has no checks, and is small enough.
  static bool fits(const Matrix& matrix);
  // From about 1/4 on, this tree is quicker than the sparse one.
  static double appeal(const Columns& columns);

  // The columns must outlive it.
  DenseTree(const Columns& columns, const Kernels& kernels);
  DenseTree(const DenseTree&) = delete;
  DenseTree& operator=(const DenseTree&) = delete;

  void start(const Restriction& restriction) override;
  Fork fork() override;
  void descend(std::uint32_t branch) override;
  void ascend() override;
  std::span<const std::uint32_t> candidates() const override {
    return std::span(candidates_).subspan(nodes_.back().first_candidate);
  }
  bool has_plain_branches() const override { return nodes_.back().pivot.is_single; }
  Residue& residue() override;
  void prepare_residue() override;
  std::size_t live_count() const override { return nodes_.back().live_count; }
  std::span<const std::uint32_t> taken() override;
  Work work() const override { return work_ + (residue_ ? residue_->work() : 0); }

 private:
  // The column to branch on. With none, the candidates are all the options that are left.
  struct Pivot {
    const Word* options = nullptr;
    std::int32_t ways = INT32_MAX;  // How many of its options could be the first one taken.
    bool is_single = false, is_needed = false;
  };

  // The indices are into the stacks below.
  struct Node {
    Frame* frame = nullptr;
    std::uint32_t level = 0;  // Of the frame.
    std::uint32_t first_word = 0;
    // The singles that are not yet known to be covered. At first they are the parent's.
    std::uint32_t first_score = 0, scores = 0;
    std::uint32_t first_taken = 0, first_candidate = 0;
    std::uint32_t live_count = 0;
    Pivot pivot;
    Fork fork;
    bool forked = false;
  };

  enum class Finding : std::uint8_t { Nothing, Change, DeadEnd };

  Word* live(const Node& node) { return words_.data() + node.first_word; }
  Word* chosen(const Node& node) { return live(node) + node.frame->width(); }
  std::span<const Score> open(const Node& node) const {
    return {scores_.data() + node.first_score, node.scores};
  }
  void make_room(const Node& node);
  void open_all(Node& node);
  bool restrict_root(Node& root);

  bool take(const Node& node, std::uint32_t option);
  Finding take_all(const Node& node, const Word* options);
  bool settle(Node& node);
  Finding meet_quotas(Node& node);
  bool count_gaps(Node& node);
  bool drop_blocking(const Node& node);
  bool keep_allies(const Node& node, const Word* column, Extent extent);
  void narrow(Node& node);
  bool simplify(Node& node);
  Fork choose(Node& node);
  void follow(std::size_t depth);

  const Columns& columns_;
  const WordKernels& kernels_;
  const Fillers fillers_;
  Work work_ = 0;
  std::deque<Frame> frames_;  // Each is made from the one before it.

  std::optional<Restriction> restriction_;
  std::vector<Fillers::Filler> spare_;  // The fillers that the restriction allows.
  std::vector<Node> nodes_;
  std::vector<Word> words_, scratch_;
  std::vector<Score> scores_, scarce_;
  std::vector<std::uint32_t> taken_, candidates_, candidates_in_frame_, solution_;

  // Only sweeps need it. It has followed the path for as many nodes as there are marks.
  std::optional<Residue> residue_;
  std::vector<Residue::Mark> marks_;
};

}  // namespace pzl::bitset

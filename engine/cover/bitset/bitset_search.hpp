// The bit-set engine's Search.
#pragma once

#include "engine/cover/bitset/dense/dense_tree.hpp"
#include "engine/cover/bitset/explorer.hpp"
#include "engine/cover/bitset/tree.hpp"

namespace pzl::bitset {

class BitsetSearch final : public Search {
 public:
  // All but the tuner must outlive it. If `dense`, the matrix fits a DenseTree.
  BitsetSearch(const Problem& problem, const Columns& columns, const DecisionIndex& index,
               const Kernels& kernels, bool dense, const Tuner& tuner = Tuner())
      : index_(index),
        checks_(problem, columns.matrix()),
        tree_(dense ? std::unique_ptr<Cursor>(std::make_unique<DenseTree>(columns, kernels))
                    : std::make_unique<Tree>(columns, &checks_)),
        explorer_(*tree_, columns, kernels, tuner) {}

  void start(const Part& part) override { tree_->start(index_.restriction(part)); }
  Fork fork() override { return tree_->fork(); }
  void descend(std::uint32_t branch) override { tree_->descend(branch); }
  void ascend() override { tree_->ascend(); }
  const Assignment& solution() override { return explorer_.assignment(); }
  Work work() const override { return explorer_.work(); }
  Stretch explore(Work budget, const SolutionVisitor* visitor) override {
    return explorer_.explore(budget, visitor);
  }
  std::optional<Choice> choice(std::uint32_t branch) override {
    if (!tree_->has_plain_branches()) return std::nullopt;
    const std::span<const std::uint32_t> candidates = tree_->candidates();
    const bool leaves_out = branch >= candidates.size();
    std::optional<Choice> sole = index_.sole_choice(candidates[leaves_out ? 0 : branch]);
    if (sole) sole->denied = leaves_out;
    return sole;
  }

 private:
  const DecisionIndex& index_;
  Checks checks_;
  std::unique_ptr<Cursor> tree_;
  Explorer explorer_;
};

}  // namespace pzl::bitset

// Asks of one set of givens after another whether it singles out a solution.
#pragma once

#include <variant>

#include "engine/explain/rivals.hpp"
#include "engine/reasons/givens.hpp"

namespace pzl {

// The rule holds, and `value` is `mark`. Either node may be missing.
struct GivenClue {
  Rule rule;
  NodeId value = {};
  Integer mark = {};
};
using Given = std::variant<Choice, GivenPiece, GivenClue>;

// All of it throws Stopped on request.
class GivensTester {
 public:
  // `rules` lacks the givens, and its graph has the clues. Solutions are told apart by what is
  // visible, and `motions` carry one onto the same one. `rules` and `motions` must outlive it.
  GivensTester(Compiled& rules, const std::vector<Symmetry>& motions, const SolveOptions& options);

  // The solution obeys all the givens. Only clues make it compile the rules again.
  void take_up(const Assignment& solution, const std::vector<Given>& givens);

  // Another solution that obeys the givens that are `on`.
  std::optional<Assignment> twin(const std::vector<bool>& on);
  // The same without the givens `tried`, which are among those. With them there must be none.
  std::optional<Assignment> twin_without(std::span<const std::size_t> tried, std::vector<bool> on);
  // From now on this given is always on, and is not tried. The learner gains by knowing that.
  void keep(std::size_t given);

 private:
  struct Choices {
    Part kept, broken;
  };

  Compiled& puzzle() { return switched_ ? switched_->puzzle : rules_; }
  Batch& batch() { return batch_ ? *batch_ : batch_.emplace(puzzle(), options_); }
  void compile(const std::vector<Given>& givens);
  Choices choices_of(const GivenPiece& piece);
  Part part_of(const std::vector<bool>& on) const;
  std::optional<Assignment> twin_in(Part part);

  Compiled& rules_;
  const std::vector<Symmetry>& motions_;
  const SolveOptions options_;
  const std::vector<std::vector<SlotValue>> covers_;
  std::optional<Variant> switched_;  // Each clue has a switch that says whether it holds.
  std::optional<Batch> batch_;
  Rivals rivals_;
  bool glances_ = false;
  std::vector<Assignment> known_;  // The solution and its images, without their helpers.
  Part near_;
  Part settled_;  // Of the givens that are kept for good. The learner has had the first `told_`.
  std::ptrdiff_t told_ = 0;
  std::vector<Choices> choices_;  // Per given.
};

}  // namespace pzl

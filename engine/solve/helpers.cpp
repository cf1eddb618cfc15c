#include "engine/solve/helpers.hpp"

#include <algorithm>
#include <mutex>

#include "engine/search/exploration.hpp"
#include "engine/solve/batch.hpp"
#include "engine/solve/contender.hpp"

namespace pzl {
namespace {

Part with_visible_part(Part part, const Model& model, const Assignment& assignment) {
  for (SlotId slot(0); slot < assignment.size(); ++slot.index) {
    if (!model.is_helper(slot)) part.push_back({slot, assignment[slot]});
  }
  return part;
}

// Keeps a solution in `found`, and wants no other.
SolutionVisitor first_into(std::optional<Assignment>& found) {
  return [&found](const Assignment& solution) { return found = solution, false; };
}

// Any solution of a part, by whatever method is quickest.
std::optional<Assignment> fill(Batch& batch, const Part& part) {
  std::optional<Assignment> found;
  const SolutionVisitor keep = first_into(found);
  if (batch.run(part, &keep).status == Outcome::Status::Stopped && !found) throw Stopped();
  return found;
}

// Follows another cursor, and judges its nodes afresh.
class Follower : public Search {
 public:
  Follower(Compiled& puzzle, Method method)
      : puzzle_(puzzle), inner_(puzzle.engine(method).make_search()) {}

  void start(const Part& part) override {
    inner_->start(part_ = part);
    judged_.reset();
  }
  Fork fork() override { return judged_ ? *judged_ : *(judged_ = judge(inner_->fork())); }
  void descend(std::uint32_t branch) override {
    inner_->descend(branch);
    judged_.reset();
  }
  void ascend() override {
    inner_->ascend();
    judged_.reset();
  }
  const Assignment& solution() override { return *solution_; }
  Work work() const override { return inner_->work() + more_work_; }

 protected:
  // What the inner node is to the outside. It sets `solution_` at a solved one.
  virtual Fork judge(Fork inner) = 0;

  Compiled& puzzle_;
  const std::unique_ptr<Search> inner_;
  Part part_;  // HelpersLast adds the choices on the way to the node.
  std::optional<Assignment> solution_;
  Work more_work_ = 0;

 private:
  std::optional<Fork> judged_;
};

// The backtracker leaves helpers until last, so its first branch on one ends the visible tree.
class HelpersLast final : public Follower {
 public:
  using Follower::Follower;

  void descend(std::uint32_t branch) override {
    part_.push_back(*inner_->choice(branch));
    Follower::descend(branch);
  }
  void ascend() override {
    part_.pop_back();
    Follower::ascend();
  }

 private:
  Fork judge(Fork inner) override {
    if (inner.solved) solution_ = inner_->solution();
    if (inner.branches == 0 || !puzzle_.model().is_helper(inner_->choice(0)->slot)) return inner;
    solution_.reset();
    const SolutionVisitor keep = first_into(solution_);
    const Work glance = as_work(puzzle_.policy().first_round);
    if (!inner_->explore(glance, &keep).rest.empty() && !solution_) {
      if (!batch_) batch_.emplace(puzzle_.rules_alone(), SolveOptions{.limit = 1});
      solution_ = fill(*batch_, part_);
      more_work_ += 4 * glance;
    }
    return {.solved = solution_.has_value()};
  }

  std::optional<Batch> batch_;
};

// A matrix mixes helpers with the rest. Of the fillings of one visible part, only the first in the
// backtracker's tree counts.
class FirstFillings final : public Follower {
 public:
  FirstFillings(Compiled& puzzle, Method method)
      : Follower(puzzle, method), filler_(puzzle.backtracker().make_search()) {}

 private:
  Fork judge(Fork inner) override {
    if (!inner.solved) return inner;
    const Assignment found = inner_->solution();
    solution_.reset();
    const SolutionVisitor keep = first_into(solution_);
    Walk walk;
    walk.resume(*filler_, with_visible_part(part_, puzzle_.model(), found));
    while (!solution_ && !walk.finished()) {
      puzzle_.stop().throw_if_requested();
      walk.advance(*filler_, kTurnWork, &keep);
    }
    more_work_ = filler_->work();
    return {.solved = solution_ == found};
  }

  const std::unique_ptr<Search> filler_;
};

class VisibleEngine final : public Engine {
 public:
  VisibleEngine(Compiled& puzzle, Method method)
      : puzzle_(puzzle), method_(method), name_(puzzle.engine(method).name()) {}

  std::string name() const override { return name_; }
  std::unique_ptr<Search> make_search() const override {
    if (method_ == Method::Backtrack) return std::make_unique<HelpersLast>(puzzle_, method_);
    return std::make_unique<FirstFillings>(puzzle_, method_);
  }

 private:
  Compiled& puzzle_;
  const Method method_;
  const std::string name_;
};

}  // namespace

std::unique_ptr<Engine> make_visible_engine(Compiled& puzzle, Method method) {
  return std::make_unique<VisibleEngine>(puzzle, method);
}

std::vector<Symmetry> visible_symmetries(Compiled& puzzle, UpTo up_to) {
  const Model& model = puzzle.model();
  const bool shows_pieces = model.has_pieces() && !model.helper_pieces;
  if (!shows_pieces && (!model.has_values() || model.is_helper(SlotId(0)))) {
    throw Refusal("`up to` needs something on the board that is no helper");
  }
  const std::vector<Symmetry>& of_all = puzzle.rules_alone().symmetries(up_to);
  if (!model.helper_pieces) return of_all;
  // A motion counts even if it has no image for a helper.
  Model bare = model;
  bare.pieces.clear();
  bare.placements.clear();
  std::vector<Symmetry> found = board_symmetries(bare, up_to, puzzle.stop());
  for (Symmetry& motion : found) {
    motion.respected = std::ranges::any_of(of_all, [&](const Symmetry& whole) {
      return whole.respected && whole.image == motion.image;
    });
  }
  return found;
}

std::function<bool(const Assignment&)> make_visible_checker(Compiled& puzzle, const Part& forced) {
  struct Shared {
    std::mutex mutex;
    std::optional<Batch> batch;
  };
  return [&puzzle, forced, shared = std::make_shared<Shared>()](const Assignment& assignment) {
    const std::lock_guard lock(shared->mutex);
    if (!shared->batch) shared->batch.emplace(puzzle.rules_alone(), SolveOptions{.limit = 1});
    return fill(*shared->batch, with_visible_part(forced, puzzle.model(), assignment)).has_value();
  };
}

}  // namespace pzl

#include "engine/solve/helpers.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "engine/model/visible.hpp"
#include "engine/solve/batch.hpp"
#include "engine/solve/contender.hpp"
#include "engine/symmetry/group.hpp"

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

// The backtracker leaves helpers until last, so its first branch on one ends the visible tree. What
// is left there is to find one filling, and one that takes more than a glance goes to the chooser.
class VisibleSearch final : public Search {
 public:
  VisibleSearch(Compiled& puzzle, EngineKind filler)
      : puzzle_(puzzle), filler_(filler), inner_(puzzle.backtracker().make_search()) {}

  void start(const Part& part) override {
    inner_->start(choices_ = part);
    judged_.reset();
  }
  Fork fork() override { return judged_ ? *judged_ : judged_.emplace(judge(inner_->fork())); }
  void descend(std::uint32_t branch) override {
    choices_.push_back(*inner_->choice(branch));
    inner_->descend(branch);
    judged_.reset();
  }
  void ascend() override {
    choices_.pop_back();
    inner_->ascend();
    judged_.reset();
  }
  const Assignment& solution() override { return *solution_; }
  Work work() const override { return inner_->work() + (batch_ ? batch_->work() : 0); }

 private:
  Fork judge(Fork inner) {
    if (inner.solved) solution_ = inner_->solution();
    if (inner.branches == 0 || !puzzle_.model().is_helper(inner_->choice(0)->slot)) return inner;
    solution_.reset();
    const SolutionVisitor keep = first_into(solution_);
    const Work glance = as_work(puzzle_.policy().first_round);
    if (!inner_->explore(glance, &keep).rest.empty() && !solution_) {
      if (!batch_)
        batch_.emplace(puzzle_.rules_alone(), SolveOptions{.engine = filler_, .limit = 1});
      solution_ = fill(*batch_, choices_);
    }
    return {.solved = solution_.has_value()};
  }

  Compiled& puzzle_;
  const EngineKind filler_;
  const std::unique_ptr<Search> inner_;
  Part choices_;  // The part, and the way from its root to the cursor.
  std::optional<Fork> judged_;
  std::optional<Assignment> solution_;
  std::optional<Batch> batch_;
};

class VisibleEngine final : public Engine {
 public:
  VisibleEngine(Compiled& puzzle, Method method)
      : puzzle_(puzzle),
        named_((reads_matrix(method) ? puzzle.rules_alone() : puzzle).engine(method)),
        filler_(method == Method::Dlx      ? EngineKind::Dlx
                : method == Method::Bitset ? EngineKind::Bitset
                                           : EngineKind::Auto) {}

  std::string name() const override { return named_.name(); }
  std::string instruction_set() const override { return named_.instruction_set(); }
  std::unique_ptr<Search> make_search() const override {
    return std::make_unique<VisibleSearch>(puzzle_, filler_);
  }

 private:
  Compiled& puzzle_;
  const Engine& named_;
  const EngineKind filler_;
};

}  // namespace

std::unique_ptr<Engine> make_visible_engine(Compiled& puzzle, Method method) {
  return std::make_unique<VisibleEngine>(puzzle, method);
}

std::vector<Symmetry> visible_symmetries(Compiled& puzzle, UpTo up_to) {
  const Model& model = puzzle.model();
  if (!has_visible_board(model)) {
    throw Refusal("`up to` needs something on the board that is no helper");
  }
  const std::vector<Symmetry>& of_all = puzzle.rules_alone().symmetries(up_to);
  if (!model.helper_pieces && (!model.has_links() || has_visible_links(model))) return of_all;
  // A motion counts even if it has no image for a helper.
  Model bare = model;
  if (model.helper_pieces) {
    bare.pieces.clear();
    bare.placements.clear();
  }
  const auto visible_action = [&](const Symmetry& motion) {
    std::vector<std::uint32_t> action = action_of(motion);
    action.resize(motion.image.landmarks().size() + bare.pieces.size());
    return action;
  };
  std::set<std::vector<std::uint32_t>> respected;
  for (const Symmetry* whole : respected_of(of_all)) respected.insert(visible_action(*whole));
  std::vector<Symmetry> found = board_symmetries(bare, up_to, puzzle.stop());
  for (Symmetry& motion : found) motion.respected = respected.contains(visible_action(motion));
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

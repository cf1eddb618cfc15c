#include "engine/cover/bitset/explorer.hpp"

#include <algorithm>

namespace pzl::bitset {
namespace {

constexpr Work kNodeWork = 40;
// About what it costs to find one swept solution's place in the tree.
constexpr Work kPlacingWork = 300;

}  // namespace

Explorer::Explorer(Cursor& tree, const Columns& columns, const Kernels& kernels, const Tuner& tuner)
    : tree_(tree),
      matrix_(columns.matrix()),
      sweep_(columns, kernels),
      counting_tuner_(tuner),
      listing_tuner_(tuner) {}

Stretch Explorer::explore(Work budget, const SolutionVisitor* visitor) {
  const Work before = work();
  visitor_ = visitor;
  has_time_ = budget >= Tuner::kSweepLimit / 4;
  path_.clear();
  solutions_ = nodes_ = 0;
  declined_ = false;
  // In this loop the cursor is at the last node of the path, whose current branch is not entered.
  visit_node(std::nullopt);
  while (!path_.empty() && !declined_) {
    // Stopping among known solutions would throw the sweep away.
    if (!path_.back().known && work() - before >= budget) break;
    const std::optional<Share> known = share_of_branch(path_.back());
    if (!known || known->size() > 0) {
      tree_.descend(path_.back().step.branch);
      if (visit_node(known)) continue;
      tree_.ascend();
    }
    next_branch();
  }

  Stretch stretch{.solutions = solutions_, .nodes = nodes_, .work = work() - before};
  stretch.rest.reserve(path_.size());
  for (const Level& level : path_) stretch.rest.push_back(level.step);
  for (std::size_t depth = path_.size(); depth > 1; --depth) tree_.ascend();
  return stretch;
}

// Deals with the whole subtree at the cursor, or else adds the node to the path and returns true.
bool Explorer::visit_node(std::optional<Share> known) {
  ++nodes_;
  work_ += kNodeWork;
  if (known && known->size() == 1) return report(findings_.options_of(*known));
  const Fork fork = tree_.fork();
  if (fork.solved) return report({});
  if (fork.branches == 0) return false;

  const std::size_t live = tree_.live_count();
  const bool sweepable = !known && could_sweep(fork.branches) && (has_time_ || path_.empty()) &&
                         tuner().wants_sweep(live, work());
  const bool second_look = sweepable && has_time_ && tuner().wants_second_look(live, work()) &&
                           std::ranges::none_of(path_, &Level::second_look);
  if (sweepable && !second_look) {
    prepare_sweep();
    const std::optional<std::size_t> count = sweep(Tuner::sweep_limit(work()));
    if (!count) {
      tuner().sweep_gave_up(live, sweep_.work());
    } else if (visitor_ && *count > 0) {
      known = findings_.collect(sweep_, *count);
    } else {
      solutions_ += *count;
      return false;
    }
  }
  path_.push_back({{0, fork.branches}, own_work(), second_look, known});
  return true;
}

// Returns false, as nothing is left of the subtree.
bool Explorer::report(std::span<const std::uint32_t> further) {
  ++solutions_;
  if (visitor_) declined_ = !(*visitor_)(assignment(further));
  return false;
}

const Assignment& Explorer::assignment(std::span<const std::uint32_t> further) {
  assignment_ = matrix_.defaults;
  for (const std::uint32_t option : tree_.taken()) apply_option(matrix_, option, assignment_);
  for (const std::uint32_t option : further) apply_option(matrix_, option, assignment_);
  work_ += 20 + assignment_.size();
  return assignment_;
}

std::optional<Findings::Share> Explorer::share_of_branch(Level& level) {
  if (!level.known) return std::nullopt;
  if (level.step.branch >= tree_.candidates().size()) return level.known;
  work_ += 8 * level.known->size();
  return findings_.split_off(*level.known, tree_.candidates()[level.step.branch]);
}

void Explorer::next_branch() {
  while (++path_.back().step.branch == path_.back().step.branches) {
    if (!declined_) hold_trial(path_.back());
    path_.pop_back();
    if (path_.empty()) return;
    tree_.ascend();
  }
}

void Explorer::hold_trial(const Level& level) {
  if (level.known || !could_sweep(level.step.branches)) return;
  Tuner::Trial trial{.live = tree_.live_count(),
                     .branching = own_work() - level.arrival,
                     .second_look = level.second_look};
  if (!trial.second_look && !tuner().wants_trial(trial.live, trial.branching, work())) return;
  prepare_sweep();
  const Work before = work();
  const std::optional<std::size_t> count = sweep(std::min(trial.branching, Tuner::kSweepLimit));
  trial.sweeping = work() - before;
  aside_ += trial.sweeping;
  trial.sweep_won = count && trial.sweeping < trial.branching;
  tuner().note_trial(trial);
}

void Explorer::prepare_sweep() {
  const Work before = work();
  tree_.prepare_residue();
  aside_ += work() - before;
}

std::optional<std::size_t> Explorer::sweep(Work limit) {
  Residue& residue = tree_.residue();
  const Work before = tree_.work();
  const std::optional<std::size_t> count = sweep_.run(residue, limit, visitor_ != nullptr);
  work_ += sweep_.work() - (tree_.work() - before);
  nodes_ += sweep_.nodes();
  if (count && visitor_ && *count * kPlacingWork > limit) return std::nullopt;
  return count;
}

}  // namespace pzl::bitset

#include "engine/cover/bitset/tree.hpp"

#include <cassert>

namespace pzl::bitset {

void Tree::start(const Restriction& restriction) {
  uncheck_down_to(0);
  const bool possible =
      residue_.restart(restriction) && (!checks_ || checks_->hold_at_first()) && check_taken();
  nodes_.clear();
  candidates_.clear();
  arrive();
  nodes_.back().forked = !possible;
}

void Tree::arrive() {
  nodes_.push_back({.arrival = residue_.mark(),
                    .live_count = residue_.live_count(),
                    .first_candidate = candidates_.size()});
}

bool Tree::check_taken() {
  while (checks_ && checked_ < taken().size()) {
    if (!checks_->take(taken()[checked_++])) return false;
  }
  return true;
}

void Tree::uncheck_down_to(std::size_t taken) {
  while (checked_ > taken) checks_->give_back(residue_.taken()[--checked_]);
}

Fork Tree::fork() {
  Node& node = nodes_.back();
  if (!node.forked) node.fork = choose();
  node.forked = true;
  return node.fork;
}

Fork Tree::choose() {
  const std::uint32_t item = residue_.scarcest();
  if (item == kNoIndex) {
    if (residue_.live_count() == 0) return {.solved = true};
    candidates_.push_back(residue_.first_live());
    return {.branches = 2};
  }
  const std::int32_t ways = residue_.ways(item);
  if (ways <= 0) return {};
  if (residue_.is_exclusive(item)) {
    residue_.append_live(item, candidates_);
    return {.branches = static_cast<std::uint32_t>(ways)};
  }
  candidates_.push_back(residue_.first_live(item));
  return {.branches = ways == 1 ? 1U : 2U};
}

void Tree::descend(std::uint32_t branch) {
  Node& node = nodes_.back();
  assert(node.forked && branch < node.fork.branches);
  if (!node.opened) {
    for (const std::uint32_t option : candidates()) residue_.drop(option);
    node.opening = residue_.mark();
    node.opened = true;
  }
  if (branch < candidates().size()) residue_.take(candidates()[branch]);
  arrive();
  nodes_.back().forked = !check_taken();
}

void Tree::ascend() {
  candidates_.resize(nodes_.back().first_candidate);
  nodes_.pop_back();
  uncheck_down_to(nodes_.back().opening.taken);
  residue_.undo(nodes_.back().opening);
}

Residue& Tree::residue() {
  residue_.undo(nodes_.back().arrival);
  nodes_.back().opened = false;
  return residue_;
}

}  // namespace pzl::bitset

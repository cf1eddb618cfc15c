#include "engine/backtrack/tree_search.hpp"

#include <algorithm>
#include <cassert>

#include "engine/backtrack/compile/compile.hpp"

namespace pzl::backtrack {

TreeSearch::TreeSearch(const Network& network, const SlotOrder& order,
                       const BacktrackOptions& options, std::size_t trials)
    : slots_(network.slots),
      tests_last_(options.reasoning == Reasoning::GenerateAndTest && !empty_slot(network.slots)),
      store_(network, *options.stop),
      picker_(store_, order, options.reasoning == Reasoning::Propagate),
      solution_(network.slots.size()) {
  if (trials > 0) probing_.emplace(store_, order, trials);
}

void TreeSearch::start(const Part& part) {
  store_.observe(observer_);
  if (observer_ == nullptr && !path_.empty() && part == part_) {
    path_.resize(1);
    return store_.undo(path_[0].settled);
  }
  path_.clear();
  part_ = part;
  store_.spend(10 * part.size());
  settle(return_to_root() &&
         std::ranges::all_of(part, [&](const Choice& choice) { return apply(choice); }) &&
         reason());
}

// An observer hears the reasoning at the root afresh.
bool TreeSearch::return_to_root() {
  if (root_ && observer_ == nullptr) {
    store_.undo(*root_);
    return root_alive_;
  }
  root_.reset();
  store_.undo({});
  store_.schedule_all();
  root_alive_ = reason();
  picker_.catch_up();
  root_ = store_.mark();
  return root_alive_;
}

// The observer hears of a choice as such, and not as a deduction.
bool TreeSearch::apply(const Choice& choice) {
  if (observer_ != nullptr) observer_->chose(choice);
  store_.blame(emptiness_reason(slots_.model(), choice.slot));
  const std::optional<std::int64_t> position = slots_.position_of(choice.slot, choice.value);
  if (!position) return choice.denied;
  const Term x = store_.positions(choice.slot);
  store_.observe(nullptr);
  const bool alive = choice.denied ? store_.remove(x, *position) : store_.fix(x, *position);
  if (alive && !choice.denied) store_.fill(choice.slot);
  store_.observe(observer_);
  return alive;
}

bool TreeSearch::reason() { return tests_last_ || store_.propagate(); }

bool TreeSearch::choose_slot(std::optional<Var>& slot) {
  if (probing_ && !probing_->run()) return false;
  slot = picker_.pick();
  if (probing_ && probing_->best()) slot = probing_->best();
  while (slot && store_.announce_choice(*slot)) {
    if (!store_.propagate()) return false;
    if (!store_.fixed(*slot)) break;
    slot = picker_.pick();
  }
  if (slot || !tests_last_) return true;
  store_.schedule_all();
  return store_.propagate();
}

void TreeSearch::settle(bool alive) {
  std::optional<Var> slot;
  alive = alive && choose_slot(slot);
  // A variable that is still open would have let the rules on it pass untested.
  assert(!alive || slot || store_.all_fixed());
  Node node{.fork = {.solved = alive && !slot}, .settled = store_.mark()};
  if (alive && slot) {
    node.slot = *slot;
    node.fork.branches = static_cast<std::uint32_t>(store_.size(store_.positions(*slot)));
    node.position = store_.low(store_.positions(*slot));
  }
  if (!alive && observer_ != nullptr) observer_->failed(store_.blamed());
  store_.spend(25);
  path_.push_back(node);
}

std::int64_t TreeSearch::position_of(std::uint32_t branch) {
  Node& node = path_.back();
  const Term x = store_.positions(node.slot);
  if (branch < node.branch) {
    node.branch = 0;
    node.position = store_.low(x);
  }
  // Whole words are skipped at once.
  while (node.branch < branch) {
    const std::int64_t word = node.position / 64;
    const Mask later = store_.word(x, word) & from_bit(node.position % 64 + 1);
    const bool skips = branch - node.branch > 1 && branch - node.branch > size_of(later);
    node.branch += 1 + (skips ? size_of(later) : 0);
    node.position = store_.next(x, skips ? 64 * word + 63 : node.position);
  }
  return node.position;
}

std::optional<Choice> TreeSearch::choice(std::uint32_t branch) {
  const Var slot = path_.back().slot;
  return Choice{SlotId(slot), slots_.value_at(slot, position_of(branch))};
}

void TreeSearch::descend(std::uint32_t branch) {
  assert(branch < path_.back().fork.branches);
  const Var slot = path_.back().slot;
  const std::int64_t position = position_of(branch);
  if (observer_ != nullptr) observer_->chose({SlotId(slot), slots_.value_at(slot, position)});
  assert(store_.has(store_.positions(slot), position));
  store_.observe(nullptr);
  store_.fix(store_.positions(slot), position);
  store_.fill(slot);
  store_.observe(observer_);
  settle(reason());
}

void TreeSearch::ascend() {
  path_.pop_back();
  store_.undo(path_.back().settled);
}

const Assignment& TreeSearch::solution() {
  for (Var slot = 0; slot < solution_.size(); ++slot) {
    assert(store_.fixed(slot));
    solution_[slot] = store_.slot_value(slot);
  }
  store_.spend(3 * solution_.size());
  return solution_;
}

Stretch TreeSearch::explore(Work budget, const SolutionVisitor* visitor) {
  Observer* const observer = std::exchange(observer_, nullptr);
  Stretch stretch = Search::explore(budget, visitor);
  observer_ = observer;
  return stretch;
}

}  // namespace pzl::backtrack

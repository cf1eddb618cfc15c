#include "engine/explain/hint/reasoner.hpp"

#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "base/refusal.hpp"
#include "engine/backtrack/compile/compile.hpp"
#include "engine/backtrack/store/store.hpp"
#include "engine/model/excerpt.hpp"

namespace pzl::hint {

struct Reasoner::Unit {
  Unit(std::vector<SlotId> slots, Model made, const Stop& stop)
      : scope(std::move(slots)),
        model(std::move(made)),
        problem(normalise(model, stop)),
        network(backtrack::compile_network(problem, {.stop = &stop})),
        store(network, stop) {
    store.schedule_all();
    can_hold = store.propagate();
  }

  const std::vector<SlotId> scope;
  const Model model;
  const Problem problem;
  const backtrack::Network network;
  backtrack::Store store;  // It has what the marks had at the last look, less what it removed.
  bool can_hold = true;
};

struct Reasoner::Look {
  backtrack::Store* store;
  backtrack::Store::Mark before;
};

Reasoner::Reasoner(const PlainRules& plain, const Stop& stop)
    : plain_(plain),
      stop_(stop),
      marks_(plain.model),
      all_(indices<RuleId>(plain.sources.size())),
      readers_(marks_.slot_count()),
      states_(all_.size(), State::Off),
      blamed_at_(marks_.slot_count()) {
  for (const RuleId rule : all_) {
    add_unit({&plain.model.rules[rule].holds, 1});
    if (plain.sources[rule].is_free()) free_.push_back(rule);
    for (const SlotId slot : scope(rule)) readers_[slot].push_back(rule);
  }
}

Reasoner::~Reasoner() = default;

void Reasoner::add_unit(std::span<const NodeId> roots) {
  constexpr std::size_t kMostOperands = 20'000'000, kOperandsPerRule = 100;
  stop_.throw_if_requested();
  const Model& model = plain_.model;
  std::vector<SlotId> slots;
  compiled_operands_ += kOperandsPerRule;
  for (const NodeId node : model.graph.cone(roots)) {
    compiled_operands_ += model.graph.operands(node).size();
    if (is_leaf(model.graph.op(node))) slots.push_back(leaf_slot(model, node));
  }
  if (compiled_operands_ > kMostOperands)
    throw Refusal("this puzzle is too large for hints, which take each of its rules by itself");
  sort_unique(slots);
  const auto renumber = [&](SlotId slot) {
    return SlotId(std::ranges::lower_bound(slots, slot) - slots.begin());
  };
  Model alone = excerpt(model, slots, roots, renumber, false);
  units_.push_back(std::make_unique<Unit>(std::move(slots), std::move(alone), stop_));
}

RuleId Reasoner::together() {
  if (units_.size() == all_.size()) add_unit(mapped(plain_.model.rules, &Rule::holds));
  return RuleId(all_.size());
}

const std::vector<SlotId>& Reasoner::scope(RuleId rule) const { return units_[rule]->scope; }

std::vector<SlotId> Reasoner::open_scope(const Rules& rules) const {
  std::vector<SlotId> open;
  for (const RuleId rule : rules) {
    std::ranges::copy_if(scope(rule), std::back_inserter(open),
                         [&](SlotId slot) { return marks_.size(slot) > 1; });
  }
  if (rules.size() > 1) sort_unique(open);
  return open;
}

Rules Reasoner::readers_since(Level level) const {
  std::vector<bool> reads(all_.size());
  Rules rules;
  for (const Marks::Change& change : std::span(marks_.trail()).subspan(level.changes)) {
    for (const RuleId rule : readers_[change.loss.slot]) {
      if (!reads[rule]) rules.push_back(rule);
      reads[rule] = true;
    }
  }
  std::ranges::sort(rules);
  return rules;
}

std::int64_t Reasoner::distance(SlotId a, SlotId b) const {
  const Point step = plain_.unknowns[a].at - plain_.unknowns[b].at;
  return std::abs(step.x) + std::abs(step.y) + std::abs(step.z);
}

std::vector<RuleId> Reasoner::far_to_near(const Rules& rules, SlotId slot) const {
  const auto nearness = [&](RuleId rule) {
    std::int64_t total = 0;
    for (const SlotId read : scope(rule)) total += distance(read, slot);
    return -4 * total / std::max<std::int64_t>(1, std::ssize(scope(rule)));
  };
  return mapped(sorting_order(mapped(rules, nearness)), [&](std::size_t at) { return rules[at]; });
}

void Reasoner::undo(Level level) {
  marks_.undo(level.changes);
  for (; looks_.size() > level.looks; looks_.pop_back())
    looks_.back().store->undo(looks_.back().before);
}

bool Reasoner::look(RuleId rule, Losses& losses) {
  Unit& unit = *units_[rule];
  backtrack::Store& store = unit.store;
  const backtrack::Store::Mark before = store.mark();
  const Work spent = store.work();
  const auto count = static_cast<backtrack::Var>(unit.scope.size());
  bool can_hold = unit.can_hold;
  for (backtrack::Var var = 0; can_hold && var < count; ++var) {
    const std::span<const Mask> words = marks_.words(unit.scope[var]);
    if (words.size() == 1) {
      can_hold = store.keep(var, words[0]);
      continue;
    }
    work_ += 20 * words.size();
    for (std::int64_t word = 0; can_hold && word < std::ssize(words); ++word) {
      const Mask gone = store.word(store.positions(var), word) & ~words[word];
      can_hold = gone == 0 || store.remove_word(store.positions(var), word, gone);
    }
  }
  can_hold = can_hold && store.propagate();
  work_ += 30 + 3 * Work{count} + store.work() - spent;
  if (!can_hold) {
    store.undo(before);
    return false;
  }
  if (store.mark().words != before.words || store.mark().huge != before.huge)
    looks_.push_back({&store, before});

  for (backtrack::Var var = 0; var < count; ++var) {
    const std::span<const Mask> words = marks_.words(unit.scope[var]);
    for (std::uint32_t word = 0; word < words.size(); ++word) {
      const Mask kept =
          words.size() == 1 ? store.mask(var) : store.word(store.positions(var), word);
      if ((words[word] & ~kept) != 0)
        losses.push_back({unit.scope[var], word, words[word] & ~kept});
    }
  }
  return true;
}

Losses Reasoner::foresee() {
  const RuleId rule = together();
  Losses losses;
  look(rule, losses);
  std::vector<std::size_t> changed_at(marks_.slot_count());
  std::size_t time = 0;
  units_[rule]->store.for_each_changed(0, [&](backtrack::Var var) {
    if (var < scope(rule).size()) changed_at[scope(rule)[var]] = ++time;
  });
  std::ranges::stable_sort(losses, {}, [&](const Loss& loss) { return changed_at[loss.slot]; });
  return losses;
}

bool Reasoner::soon_fails(const Claim& denied) {
  stop_.throw_if_requested();
  const Level start = level();
  marks_.lose_all(marks_.others(denied));
  losses_.clear();
  const bool fails = !look(together(), losses_);
  undo(start);
  return fails;
}

void Reasoner::schedule(RuleId rule) {
  states_[rule] = State::Due;
  due_[!is_narrow(rule)].push_back(rule);
}

void Reasoner::wake(std::size_t since, RuleId except) {
  for (; since < marks_.trail().size(); ++since) {
    const Rules& readers = readers_[marks_.trail()[since].loss.slot];
    work_ += 10 + readers.size();
    for (const RuleId rule : readers) {
      if (states_[rule] == State::Idle && rule != except) schedule(rule);
    }
  }
}

// Returns the rule that cannot hold, if there is one. Rules that shave a range a value at a time
// are cut short, well after the deadline.
RuleId Reasoner::propagate(Work deadline) {
  constexpr Work kGrace = 20'000'000;
  RuleId failed;
  while (!due_[0].empty() || !due_[1].empty()) {
    std::deque<RuleId>& due = due_[due_[0].empty()];
    const RuleId rule = due.front();
    due.pop_front();
    states_[rule] = State::Idle;
    if (failed.valid() || work_ > deadline + kGrace) continue;
    stop_.throw_if_requested();
    const std::size_t before = marks_.trail().size();
    losses_.clear();
    if (!look(rule, losses_) || !marks_.lose_all(losses_, rule)) failed = rule;
    wake(before, rule);
  }
  return failed;
}

// A loss is taken to depend on every earlier loss of an unknown that its rule reads.
void Reasoner::blame(RuleId failed, std::size_t since, Rules& used) {
  ++blames_;
  RuleId last;
  const auto add = [&](RuleId rule) {
    if (std::exchange(last, rule) == rule) return;
    used.push_back(rule);
    work_ += scope(rule).size();
    for (const SlotId slot : scope(rule)) blamed_at_[slot] = blames_;
  };
  add(failed);
  for (std::size_t at = marks_.trail().size(); at-- > since;) {
    const Marks::Change& change = marks_.trail()[at];
    if (change.cause.valid() && blamed_at_[change.loss.slot] == blames_) add(change.cause);
  }
  sort_unique(used);
}

Verdict Reasoner::search(const Rules& rules, SlotId near, Work deadline, const ValueSet& liked,
                         Rules& used) {
  struct Open {
    SlotId slot;
    std::int64_t distance;
    std::uint64_t failures = 1;
  };
  struct Guess {
    Level level;
    Loss value;
  };
  const std::size_t since = marks_.trail().size();
  std::vector<Open> open;
  std::vector<Guess> guesses;
  while (true) {
    if (const RuleId failed = propagate(deadline); failed.valid()) {
      blame(failed, since, used);
      if (guesses.empty()) return Verdict::None;
      ++std::ranges::lower_bound(open, guesses.back().value.slot, {}, &Open::slot)->failures;
      undo(guesses.back().level);
      marks_.lose(guesses.back().value);
      wake(guesses.back().level.changes);
      guesses.pop_back();
      continue;
    }
    if (work_ >= deadline) return Verdict::Paused;
    if (open.empty()) {
      open = mapped(open_scope(rules), [&](SlotId slot) {
        return Open{slot, distance(slot, near)};
      });
    }
    const Open* picked = nullptr;
    work_ += 50 + 2 * open.size();
    for (const Open& one : open) {
      if (marks_.size(one.slot) == 1) continue;
      if (picked == nullptr ||
          std::pair(marks_.size(one.slot) * picked->failures, one.distance) <
              std::pair(marks_.size(picked->slot) * one.failures, picked->distance))
        picked = &one;
    }
    if (picked == nullptr) return Verdict::Solution;
    const Loss value = marks_.first(picked->slot, liked);
    guesses.push_back({level(), value});
    marks_.lose_all(marks_.others(value));
    wake(guesses.back().level.changes);
  }
}

Reasoner::Trial Reasoner::refute(const Rules& rules, const Claim& claim, Work effort,
                                 const ValueSet& liked, const std::function<void()>& visit) {
  const Level start = level();
  Trial trial{Verdict::None};
  if (marks_.count(claim) == 0) return trial;
  marks_.lose_all(marks_.others(claim));
  for (const RuleId rule : rules) states_[rule] = State::Idle;
  wake(start.changes);
  // With all the rules, the marks are as a rule at rest. The others then have nothing new to say.
  if (&rules != &all_) {
    for (const RuleId rule : rules) {
      if (states_[rule] == State::Idle) schedule(rule);
    }
  }
  work_ += 50 + rules.size();
  trial.verdict = search(rules, claim[0].slot, work_ + effort, liked, trial.used);
  if (trial.verdict == Verdict::Solution && visit) visit();
  for (const RuleId rule : rules) states_[rule] = State::Off;
  undo(start);
  return trial;
}

}  // namespace pzl::hint

// The Reasoner's propagation and search.
#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/explain/hint/reasoner.hpp"

namespace pzl::hint {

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

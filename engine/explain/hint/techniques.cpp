#include "engine/explain/hint/techniques.hpp"

#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/explain/hint/whittle.hpp"

namespace pzl::hint {

Techniques::Moves Techniques::propagate_each() {
  Moves moves;
  Losses losses;
  for (const RuleId rule : reasoner_.all_rules()) {
    reasoner_.look(rule, losses);
    if (!losses.empty()) moves.push_back({{rule}, std::exchange(losses, {})});
  }
  return moves;
}

// Each way that turns up supports a value of every unknown.
Losses Techniques::unsupported(const Rules& rules, const std::vector<SlotId>& open, Work effort) {
  unseen_.resize(marks_.all().size());
  for (const SlotId slot : open)
    std::ranges::copy(marks_.words(slot), &unseen_[marks_.index(slot)]);
  const std::function<void()> see = [&] {
    for (const SlotId slot : open) {
      const Loss value = marks_.first(slot);
      unseen_[marks_.index(slot, value.word)] &= ~value.values;
    }
  };
  const Work deadline = reasoner_.work() + effort;
  Losses losses;
  for (const SlotId slot : open) {
    while (reasoner_.work() < deadline) {
      const Claim claim = marks_.among(slot, unseen_);
      if (claim.empty()) break;
      const Verdict verdict =
          reasoner_.refute(rules, claim, deadline - reasoner_.work(), unseen_, see).verdict;
      if (verdict == Verdict::None) losses.insert(losses.end(), claim.begin(), claim.end());
      if (verdict != Verdict::Solution) break;
    }
  }
  return losses;
}

void Techniques::exhaust(const Rules& rules, Work effort, Moves& moves) {
  constexpr std::size_t kMostRemembered = 6;
  const std::vector<SlotId> open = reasoner_.open_scope(rules);
  if (open.empty()) return;
  std::vector<Mask> state;
  for (const RuleId rule : rules) {
    for (const SlotId slot : reasoner_.scope(rule))
      state.insert(state.end(), marks_.words(slot).begin(), marks_.words(slot).end());
  }
  auto& past = exhausted_[rules];
  auto found = std::ranges::find_if(past, [&](const auto& one) { return one.first == state; });
  if (found == past.end()) {
    if (past.size() == kMostRemembered) past.erase(past.begin());
    found = past.insert(past.end(), {std::move(state), unsupported(rules, open, effort)});
  }
  if (!found->second.empty())
    moves.push_back({rules, found->second, 0, effort,
                     reasoner_.plain().size_of(rules) == 1 ? Technique::Cases : Technique::Pair});
}

Techniques::Moves Techniques::exhaust_each() {
  constexpr std::size_t kMostOpen = 10;  // Of a rule that reads many.
  const Work effort = std::max<Work>(200'000, 20'000'000 / (reasoner_.all_rules().size() + 1));
  Rules free = reasoner_.free_rules();
  if (reasoner_.open_scope(free).size() > 2 * kMostOpen) free.clear();
  Moves moves;
  for (const RuleId rule : reasoner_.all_rules()) {
    if (reasoner_.plain().sources[rule].is_free()) continue;
    if (reasoner_.is_narrow(rule) || reasoner_.open_scope({rule}).size() <= kMostOpen)
      exhaust(united({rule}, free), effort, moves);
  }
  return moves;
}

Techniques::Moves Techniques::exhaust_pairs() {
  constexpr Work kEffort = 2'000'000, kBudget = 50'000'000;
  constexpr std::size_t kMostOpen = 16;
  const auto& sources = reasoner_.plain().sources;
  const std::vector<bool> is_narrow = mapped(reasoner_.all_rules(), [&](RuleId rule) {
    return !sources[rule].is_free() && reasoner_.is_narrow(rule) &&
           reasoner_.open_scope({rule}).size() <= kMostOpen;
  });
  const Work deadline = reasoner_.work() + kBudget;
  Moves moves;
  for (const RuleId rule : reasoner_.all_rules()) {
    if (!is_narrow[rule] || reasoner_.work() > deadline) continue;
    std::map<RuleId, std::size_t> shared;
    for (const SlotId slot : reasoner_.open_scope({rule})) {
      for (const RuleId other : reasoner_.readers(slot)) {
        if (other > rule && is_narrow[other] && ++shared[other] == 2 &&
            !std::ranges::binary_search(sources[other].parts, rule) && reasoner_.work() <= deadline)
          exhaust({rule, other}, kEffort, moves);
      }
    }
  }
  return moves;
}

// The values that propagation refutes, the quickest first. The rest go to `others`.
Losses Techniques::suspects(const ValueSet& known, Losses& others) {
  constexpr Work kBudget = 100'000'000;
  constexpr std::size_t kMostValues = 100;
  const auto are_few = [&](const Loss& loss) { return marks_.size(loss.slot) <= kMostValues; };
  Losses found = one_by_one(filtered(reasoner_.foresee(), are_few));
  ValueSet settled = known;
  for (const Loss& loss : found) settled[marks_.index(loss.slot, loss.word)] |= loss.values;
  const Work deadline = reasoner_.work() + kBudget;
  std::multimap<Work, Loss> failing;
  for (SlotId slot(0); slot < marks_.slot_count() && reasoner_.work() < deadline; ++slot.index) {
    if (marks_.size(slot) == 1 || !are_few({slot})) continue;
    for (const Loss& value : one_by_one(marks_.among(slot, settled, false))) {
      const Work before = reasoner_.work();
      if (reasoner_.soon_fails(value)) {
        failing.emplace(reasoner_.work() - before, value);
      } else if (known[marks_.index(slot, value.word)] != 0) {
        others.push_back(value);
      }
    }
  }
  for (const auto& entry : failing) found.push_back(entry.second);
  return found;
}

Techniques::Moves Techniques::refute_some(const Losses& values, Work effort, Work budget) {
  constexpr std::size_t kEnough = 24;
  const Work start = reasoner_.work();
  Moves moves;
  for (const Loss& value : values) {
    const Work spent = reasoner_.work() - start;
    if (spent > (moves.empty() ? 4 * budget : budget) || moves.size() == kEnough) break;
    Reasoner::Trial trial = reasoner_.refute(reasoner_.all_rules(), {value}, effort);
    if (trial.verdict == Verdict::None)
      moves.push_back({std::move(trial.used),
                       {value},
                       0,
                       2 * effort,
                       effort == 0 ? Technique::Trial : Technique::Search});
  }
  return moves;
}

Techniques::Moves Techniques::shortest(Moves moves) {
  constexpr Work kBudget = 5'000'000;
  const auto size = [&](const Move& move) { return reasoner_.plain().size_of(move.rules); };
  std::ranges::stable_sort(moves, {}, size);
  const Work deadline = reasoner_.work() + kBudget;
  Moves best;
  for (Move& move : moves) {
    if (!best.empty() && reasoner_.work() > deadline) break;
    const auto is_free = [&](RuleId rule) { return reasoner_.plain().sources[rule].is_free(); };
    const auto with_free = [&, free = filtered(move.rules, is_free)](std::vector<RuleId> rules) {
      rules.insert(rules.end(), free.begin(), free.end());
      sort_unique(rules);
      return rules;
    };
    std::erase_if(move.rules, is_free);
    move.rules = with_free(
        whittled(reasoner_.far_to_near(move.rules, move.losses[0].slot),
                 [&](const std::vector<RuleId>& some) {
                   return reasoner_.work() < deadline + 10 * kBudget &&
                          reasoner_.refute(with_free(some), move.losses, move.effort).verdict ==
                              Verdict::None;
                 }));
    best.push_back(std::move(move));
  }
  if (best.empty()) return best;
  const std::size_t least = std::ranges::min(mapped(best, size));
  return filtered(best, [&](const Move& move) { return size(move) <= least + least / 4; });
}

Techniques::Moves Techniques::try_values(const ValueSet& known) {
  Losses others;
  Losses values = suspects(known, others);
  Moves moves = refute_some(values, 0, 5'000'000);
  std::ranges::stable_sort(others, {}, [&](const Loss& loss) { return marks_.size(loss.slot); });
  values.insert(values.end(), others.begin(), others.end());
  for (const Work effort : {100'000, 2'000'000}) {
    if (moves.empty()) moves = refute_some(values, effort, 10'000'000);
  }
  return shortest(std::move(moves));
}

}  // namespace pzl::hint

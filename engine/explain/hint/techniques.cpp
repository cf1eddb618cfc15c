#include "engine/explain/hint/techniques.hpp"

#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/explain/hint/whittle.hpp"

namespace pzl::hint {
namespace {

// The values of an unknown with more are not tried one by one.
constexpr std::size_t kMostTried = 100;

}  // namespace

Techniques::Moves Techniques::propagate_each(const Rules& rules) {
  Moves moves;
  Losses losses;
  for (const RuleId rule : rules) {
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

// Moves those that propagation with all the rules together refutes to the front, the quickest
// first, and returns how many they are.
std::size_t Techniques::rank(std::vector<Claim>& claims, const Losses& foreseen) {
  constexpr Work kBudget = 30'000'000, kNever = UINT64_MAX;
  ValueSet gone(marks_.all().size());
  std::vector<Work> turns(marks_.slot_count());
  for (const Loss& loss : foreseen) {
    gone[marks_.index(loss.slot, loss.word)] = loss.values;
    turns[loss.slot] = &loss - foreseen.data();
  }
  const auto is_gone = [&](const Loss& loss) {
    return (loss.values & ~gone[marks_.index(loss.slot, loss.word)]) == 0;
  };
  const Work deadline = reasoner_.work() + kBudget;
  const std::vector<Work> costs = mapped(claims, [&](const Claim& claim) {
    if (std::ranges::all_of(claim, is_gone)) return turns[claim[0].slot];
    const Work before = reasoner_.work();
    const bool fails = before < deadline && reasoner_.soon_fails(claim);
    return fails ? foreseen.size() + reasoner_.work() - before : kNever;
  });
  claims = mapped(sorting_order(costs), [&](std::size_t at) { return claims[at]; });
  return claims.size() - std::ranges::count(costs, kNever);
}

void Techniques::refute_some(std::span<const Claim> claims, Work effort, Moves& moves) {
  constexpr std::size_t kEnough = 24;
  constexpr Work kBudget = 5'000'000, kBudgetForFirst = 25'000'000;
  const Work start = reasoner_.work();
  Moves found;
  for (const Claim& claim : claims) {
    if (reasoner_.work() - start > (found.empty() ? kBudgetForFirst : kBudget) ||
        found.size() == kEnough)
      break;
    Reasoner::Trial trial = reasoner_.refute(reasoner_.all_rules(), claim, effort);
    const Technique technique = effort == 0 ? Technique::Trial : Technique::Search;
    if (trial.verdict == Verdict::None)
      found.push_back({std::move(trial.used), claim, 0, 2 * effort, technique});
  }
  std::ranges::stable_sort(found, {}, [&](const Move& move) { return size_of(move); });
  const Work deadline = reasoner_.work() + kBudget;
  for (Move& move : found) {
    if (reasoner_.work() > deadline) break;
    shorten(moves.emplace_back(std::move(move)));
  }
}

void Techniques::shorten(Move& move) {
  constexpr Work kBudget = 50'000'000;
  const Work deadline = reasoner_.work() + kBudget;
  const auto is_free = [&](RuleId rule) { return reasoner_.plain().sources[rule].is_free(); };
  const Rules free = filtered(move.rules, is_free);
  std::erase_if(move.rules, is_free);
  const auto with_free = [&](std::vector<RuleId> rules) {
    std::ranges::sort(rules);
    return united(rules, free);
  };
  const auto enough = [&](const std::vector<RuleId>& some) {
    return reasoner_.work() < deadline &&
           reasoner_.refute(with_free(some), move.losses, move.effort).verdict == Verdict::None;
  };
  move.rules = with_free(whittled(reasoner_.far_to_near(move.rules, move.losses[0].slot), enough));
}

// Adds the unknown's other values that the same rules refute as soon.
void Techniques::widen(Move& move, const ValueSet& known) {
  const Losses others = one_by_one(marks_.among(move.losses[0].slot, known, false));
  if (others.size() > kMostTried || others.size() <= marks_.count(move.losses)) return;
  for (const Loss& value : others) {
    if (reasoner_.refute(move.rules, {value}, 0).verdict == Verdict::None)
      add_to(move.losses, value);
  }
}

Techniques::Moves Techniques::try_values(const ValueSet& known) {
  // Denying an entry is one trial, however many other values there are.
  std::vector<Claim> entries, values;
  const std::vector<SlotId> slots = indices<SlotId>(marks_.slot_count());
  for (const std::size_t at :
       sorting_order(mapped(slots, [&](SlotId slot) { return marks_.size(slot); }))) {
    const SlotId slot(at);
    if (marks_.size(slot) == 1) continue;
    const Claim wrong = marks_.among(slot, known, false);
    const bool is_sure = marks_.count(wrong) + 1 == marks_.size(slot) &&
                         reasoner_.plain().is_entry(slot, marks_.first(slot, known).values);
    if (is_sure) entries.push_back(wrong);
    if (marks_.size(slot) > kMostTried || (is_sure && marks_.size(slot) == 2)) continue;
    for (const Loss& value : one_by_one(wrong)) values.push_back({value});
  }

  Moves moves;
  const auto least = [&] {
    return std::ranges::min(mapped(moves, [&](const Move& move) { return size_of(move); }));
  };
  const Losses foreseen = reasoner_.foresee();
  for (std::vector<Claim>* claims : {&entries, &values}) {
    if (!moves.empty() && least() <= kShortStep) break;
    const std::size_t failing = rank(*claims, foreseen);
    refute_some({claims->data(), failing}, 0, moves);
  }
  for (const Work effort : {100'000, 2'000'000}) {
    for (const std::vector<Claim>* claims : {&entries, &values}) {
      if (moves.empty()) refute_some(*claims, effort, moves);
    }
  }
  if (moves.empty()) return moves;
  std::erase_if(moves, [&, most = std::max<std::size_t>(least() * 5 / 4, 2)](const Move& move) {
    return size_of(move) > most;
  });
  for (Move& move : moves) widen(move, known);
  return moves;
}

}  // namespace pzl::hint

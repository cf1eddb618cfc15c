#include "engine/explain/hint/finder.hpp"

#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "base/mapped.hpp"

namespace pzl::hint {
namespace {

std::vector<std::span<const Loss>> by_slot(const Losses& losses) {
  std::vector<std::span<const Loss>> claims;
  for (auto from = losses.begin(); from != losses.end(); from += std::ssize(claims.back()))
    claims.emplace_back(from,
                        std::ranges::upper_bound(from, losses.end(), from->slot, {}, &Loss::slot));
  return claims;
}

}  // namespace

void Finder::note_goal(const Move& move, std::span<const Loss> losses) {
  const SlotId slot = losses[0].slot;
  if (reasoner_.plain().unknowns[slot].role == PlainRules::Role::Hidden) return;
  if (wanted_ == Wanted::Removal) {
    goals_.push_back(
        {move.rules, {losses.begin(), losses.end()}, made_, move.effort, move.technique});
  } else if (marks_.count(losses) + 1 == marks_.size(slot)) {
    const Claim stays = marks_.others(losses);
    if (reasoner_.plain().is_entry(slot, stays[0].values))
      goals_.push_back({move.rules, stays, made_, move.effort, move.technique});
  }
}

void Finder::note(Moves moves) {
  for (Move& move : moves) {
    move.basis = made_;
    for (const std::span<const Loss> claim : by_slot(move.losses)) note_goal(move, claim);
    moves_.push_back(std::move(move));
  }
}

// Returns whether there were any. Together they may leave an unknown one value.
bool Finder::make_moves() {
  if (made_ == moves_.size()) return false;
  for (; made_ < moves_.size(); ++made_) marks_.lose_all(moves_[made_].losses);
  for (const SlotId slot : open_) {
    if (marks_.size(slot) == 1 && reasoner_.plain().is_entry(slot, marks_.first(slot).values))
      goals_.push_back({{}, {marks_.first(slot)}, made_});
  }
  return true;
}

void Finder::first_round(Wanted wanted) {
  wanted_ = wanted;
  moves_.clear();
  goals_.clear();
  made_ = 0;
  note(techniques_.propagate_each(united(restless_, reasoner_.readers_since(shown_))));
  restless_ = mapped(moves_, [](const Move& move) { return move.rules[0]; });
  shown_ = reasoner_.level();
  if (!goals_.empty()) return;
  // What takes cases is not used until it must be, unless it is all that is needed.
  const std::size_t direct = moves_.size();
  note(techniques_.exhaust_each());
  moves_.resize(direct);
}

Plan Finder::best_plan() {
  constexpr Work kBudget = 10'000'000;
  reasoner_.undo(shown_);
  const PlainRules& plain = reasoner_.plain();
  const Work deadline = reasoner_.work() + kBudget;
  Plan best;
  std::size_t least = SIZE_MAX;
  for (Move& goal : goals_) {
    if (plain.size_of(goal.rules) >= least) continue;
    // One rule by itself would have shown in the first round.
    if (reasoner_.work() > deadline || (least <= 2 && goal.basis > 0)) break;
    if (wanted_ == Wanted::Entry) goal.losses = marks_.others(goal.losses);
    Plan plan = plan_for(reasoner_, moves_, goal);
    std::size_t size = 0;
    for (const Lemma& lemma : plan) size += plain.size_of(lemma.rules);
    if (size >= least) continue;
    least = size;
    best = std::move(plan);
  }
  return best;
}

Plan Finder::glance() {
  first_round(Wanted::Entry);
  return best_plan();
}

std::optional<Loss> Finder::sure_thing() {
  return wanted_ == Wanted::Entry ? prospects_.sure_entry(open_) : prospects_.false_hope(open_);
}

Finder::Moves Finder::harder_moves() {
  Moves moves = techniques_.exhaust_each();
  if (moves.empty()) moves = techniques_.exhaust_pairs();
  if (moves.empty()) moves = techniques_.try_values(prospects_.known());
  return moves;
}

// With no entry in sight, the first removals that took several rules at once.
Plan Finder::insights() {
  constexpr Work kBudget = 30'000'000;
  const Work deadline = reasoner_.work() + kBudget;
  Plan plan;
  for (const Move& move : moves_) {
    for (const std::span<const Loss> claim : by_slot(move.losses)) {
      if (reasoner_.plain().size_of(move.rules) < 2 || reasoner_.work() > deadline ||
          reasoner_.plain().unknowns[claim[0].slot].role != PlainRules::Role::Value)
        continue;
      reasoner_.undo(shown_);
      const Plan more = plan_for(
          reasoner_, moves_,
          {move.rules, {claim.begin(), claim.end()}, move.basis, move.effort, move.technique});
      plan.insert(plan.end(), more.begin(), more.end());
    }
  }
  return plan.empty() ? last_resort() : plan;
}

// One step with all the rules.
Plan Finder::last_resort() {
  const std::optional<Loss> thing = sure_thing();
  reasoner_.undo(shown_);
  if (!thing) return {};
  return {{wanted_ == Wanted::Entry ? marks_.others(*thing) : Claim{*thing}, reasoner_.all_rules(),
           Technique::Search}};
}

Plan Finder::find(Wanted wanted) {
  constexpr Work kBudget = 150'000'000;
  first_round(wanted);
  if (!goals_.empty()) return best_plan();
  open_ = indices_where<SlotId>(marks_.slot_count(), [&](SlotId slot) {
    return marks_.size(slot) > 1 &&
           reasoner_.plain().unknowns[slot].role != PlainRules::Role::Hidden;
  });
  const Work deadline = reasoner_.work() + kBudget;
  for (bool is_possible = false; goals_.empty();) {
    if (reasoner_.work() > deadline) return insights();
    if (const Reasoner::Level before = reasoner_.level(); make_moves()) {
      note(techniques_.propagate_each(reasoner_.readers_since(before)));
      continue;
    }
    if (!std::exchange(is_possible, true) && !sure_thing()) return last_resort();
    note(harder_moves());
    if (made_ == moves_.size()) return insights();
  }
  return best_plan();
}

}  // namespace pzl::hint

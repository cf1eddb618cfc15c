#include "engine/explain/hint/prover.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/lists.hpp"
#include "engine/explain/hint/whittle.hpp"

namespace pzl::hint {

Prover::Prover(Compiled& puzzle, SolveOptions options, Reasoner& reasoner)
    : reasoner_(reasoner),
      plain_(reasoner.plain()),
      free_(filtered(reasoner.all_rules(),
                     [&](RuleId rule) { return plain_.sources[rule].is_free(); })),
      liked_(reasoner.marks().all().size()),
      options_(std::move(options)),
      restated_(plain_.model, puzzle) {
  // Laying a piece settles far more than ruling it out.
  for (SlotId slot(0); slot < plain_.unknowns.size(); ++slot.index) {
    const Choice& option = plain_.unknowns[slot].option;
    if (option.slot.valid() && option.value != kBare)
      liked_[reasoner.marks().index(slot)] = backtrack::bit(1);
  }
}

Reasoner::Trial Prover::search(const Claim& claim, std::vector<RuleId> rules, Work effort) {
  rules.insert(rules.end(), free_.begin(), free_.end());
  sort_unique(rules);
  return reasoner_.refute(rules, claim, effort, liked_);
}

bool Prover::soon_follows(const Claim& claim, const Rules& rules) {
  return search(claim, rules, 0).verdict == Verdict::None;
}

Part Prover::marks_against(const Claim& claim) {
  Marks& marks = reasoner_.marks();
  const Reasoner::Level start = reasoner_.level();
  marks.lose_all(marks.others(claim));
  Part part;
  for (SlotId slot(0); slot < marks.slot_count(); ++slot.index) {
    const std::size_t count = plain_.model.domain(slot).values.size();
    if (marks.size(slot) == count) continue;
    const std::vector<SlotValue> left = marks.values(marks.among(slot, marks.all()));
    if (left.size() == 1) part.push_back({slot, left[0]});
    for (SlotValue value = 0; left.size() > 1 && value < count; ++value) {
      if (!std::ranges::binary_search(left, value)) part.push_back({slot, value, true});
    }
  }
  reasoner_.undo(start);
  return part;
}

// Those of the rules that a proof used, or more.
std::optional<Rules> Prover::proof(const Claim& claim, const std::vector<RuleId>& rules) {
  constexpr Work kEffort = 3'000'000;
  Reasoner::Trial trial = search(claim, rules, kEffort);
  if (trial.verdict == Verdict::Solution) return std::nullopt;
  if (trial.verdict == Verdict::None) return std::move(trial.used);

  const std::vector<Rule>& all = plain_.model.rules;
  if (!subsets_) {
    const auto has_switch = [&](RuleId rule) { return all[rule].kind != Rule::Kind::Cut; };
    subsets_.emplace(restated_, indices_where<RuleId>(all.size(), has_switch), options_, nullptr);
  }
  std::vector<bool> on(all.size());
  for (const RuleId rule : rules) on[rule] = true;
  for (const RuleId rule : free_) on[rule] = true;
  options_.forced = marks_against(claim);
  const RuleSubsets::Reply reply = subsets_->attempt(on, kNoBudget);
  if (!reply.attempt.is_none()) return std::nullopt;
  return reply.used.value_or(
      indices_where<RuleId>(on.size(), [&](RuleId rule) -> bool { return on[rule]; }));
}

Rules Prover::needed(const Lemma& lemma) {
  Rules rules, wholes;
  for (const RuleId rule : lemma.rules) {
    const PlainRules::Source& source = plain_.sources[rule];
    if (source.cited) rules.push_back(rule);
    if (!source.parts.empty()) wholes.push_back(rule);
    for (const RuleId part : source.parts) {
      if (plain_.sources[part].cited) rules.push_back(part);
    }
  }
  sort_unique(rules);

  std::optional<Rules> used;  // By the last proof.
  const auto enough = [&](std::vector<RuleId> some) {
    sort_unique(some);
    if (used && std::ranges::includes(some, *used)) return true;
    std::optional<Rules> found = proof(lemma.claim, some);
    if (!found) return false;
    used = filtered(*found, [&](RuleId rule) { return !plain_.sources[rule].is_free(); });
    return true;
  };
  rules = whittled(reasoner_.far_to_near(rules, lemma.claim[0].slot), enough);
  if (!enough(rules)) throw std::logic_error("a step does not follow from its rules");
  sort_unique(rules);
  return rules;
}

}  // namespace pzl::hint

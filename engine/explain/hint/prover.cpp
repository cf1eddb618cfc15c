#include "engine/explain/hint/prover.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/lists.hpp"
#include "engine/explain/hint/packing_subset.hpp"
#include "engine/explain/hint/whittle.hpp"

namespace pzl::hint {
namespace {

bool is_cover(const PlainRules& plain, RuleId rule) {
  const std::optional<Reason>& cited = plain.sources[rule].cited;
  return cited && cited->kind == Reason::Kind::Cover;
}

}  // namespace

Prover::Prover(Compiled& puzzle, SolveOptions options, Reasoner& reasoner,
               const Prospects& prospects)
    : puzzle_(puzzle),
      reasoner_(reasoner),
      plain_(reasoner.plain()),
      prospects_(prospects),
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

// What shows a rule to be needed is most often close to a solution.
void Prover::learn_solution() {
  const ValueSet& known = prospects_.known_so_far();
  const Marks& marks = reasoner_.marks();
  if (known.empty() || !near_.empty()) return;
  for (SlotId slot(0); puzzle_.model().is_unknown(slot); ++slot.index) {
    const Loss value = marks.first(slot, known);
    liked_[marks.index(slot, value.word)] = value.values;
    near_.push_back(marks.values({&value, 1})[0]);
  }
}

Reasoner::Trial Prover::search(const Claim& claim, const Rules& rules, Work effort) {
  return reasoner_.refute(united(rules, reasoner_.free_rules()), claim, effort, liked_);
}

bool Prover::soon_follows(const Claim& claim, const Rules& rules, Work effort) {
  return search(claim, rules, effort).verdict == Verdict::None;
}

Part Prover::marks_as_part() const {
  const Marks& marks = reasoner_.marks();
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
  return part;
}

std::optional<Rules> Prover::by_switches(const Rules& rules) {
  const std::vector<Rule>& all = plain_.model.rules;
  if (!subsets_) {
    const auto has_switch = [&](RuleId rule) { return all[rule].kind != Rule::Kind::Cut; };
    subsets_.emplace(restated_, indices_where<RuleId>(all.size(), has_switch), options_, nullptr);
  }
  std::vector<bool> on(all.size());
  for (const RuleId rule : rules) on[rule] = true;
  for (const RuleId rule : reasoner_.free_rules()) on[rule] = true;
  subsets_->stay_near(near_);
  const RuleSubsets::Reply reply = subsets_->attempt(on, kNoBudget);
  if (!reply.attempt.is_none()) return std::nullopt;
  return reply.used.value_or(rules);
}

std::optional<Rules> Prover::by_packing(const Rules& rules) {
  PackingSubset subset(puzzle_.model(), plain_, rules, options_.forced);
  Compiled compiled(subset.model, puzzle_);
  options_.forced = subset.forced;
  if (attempt_to_solve(compiled, options_).solution) return std::nullopt;
  return filtered(rules, [&](RuleId rule) { return !subset.is_full || !is_cover(plain_, rule); });
}

// Those of the rules that a proof used, or more. A short search comes first, and gets less effort
// for as long as it fails.
std::optional<Rules> Prover::proof(const Claim& claim, const Rules& rules) {
  const Work most = as_work(puzzle_.policy().batch_glance / 5);
  effort_ = std::clamp(effort_, most / 20, most);
  Reasoner::Trial trial = search(claim, rules, effort_);
  effort_ = trial.verdict == Verdict::Paused ? effort_ / 2 : 2 * effort_;
  if (trial.verdict == Verdict::Solution) return std::nullopt;
  if (trial.verdict == Verdict::None) return std::move(trial.used);

  const Reasoner::Level start = reasoner_.level();
  reasoner_.marks().lose_all(reasoner_.marks().others(claim));
  options_.forced = marks_as_part();
  reasoner_.undo(start);
  const Model& model = puzzle_.model();
  return model.has_pieces() && model.tiles.empty() ? by_packing(rules) : by_switches(rules);
}

Rules Prover::needed(const Lemma& lemma) {
  learn_solution();
  Rules rules;
  for (const RuleId rule : lemma.rules) {
    const PlainRules::Source& source = plain_.sources[rule];
    if (source.cited) rules.push_back(rule);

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
  rules = reasoner_.far_to_near(rules, lemma.claim[0].slot);
  // Once a piece may be left out, it is very hard to show that a cell may be left bare.
  std::stable_partition(rules.begin(), rules.end(),
                        [&](RuleId rule) { return is_cover(plain_, rule); });
  rules = whittled(std::move(rules), enough);
  if (!enough(rules)) throw std::logic_error("a step does not follow from its rules");
  sort_unique(rules);
  return rules;
}

}  // namespace pzl::hint

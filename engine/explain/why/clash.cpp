#include "engine/explain/why/clash.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/explain/why/rotation.hpp"
#include "engine/explain/why/rule_subsets.hpp"
#include "engine/reasons/givens.hpp"

namespace pzl {
namespace {

// Per rule, whether it is no given and reads just one slot, as that of a blank margin does. Such
// rules cost nothing to keep, and without them the others are far harder to settle.
std::vector<bool> framing_rules(const Model& model) {
  const Graph& graph = model.graph;
  const SlotId several(model.slot_count());
  std::vector<SlotId> read(graph.size());
  for (NodeId node(0); node < graph.size(); ++node.index) {
    if (is_leaf(graph.op(node))) read[node] = leaf_slot(model, node);
    for (const NodeId operand : graph.operands(node)) {
      if (!read[operand].valid() || read[operand] == read[node]) continue;
      read[node] = read[node].valid() ? several : read[operand];
    }
  }
  return mapped(model.rules, [&](const Rule& rule) {
    return rule.kind == Rule::Kind::Require && read[rule.holds] != several;
  });
}

// Deletion by halves: try to drop a stretch of the suspects, and halve the stretch if that lets a
// solution in. What is kept clashes at every moment, so the work can be stopped at any time, and k
// members are found among n suspects with about 2 k log(n / k) searches. Most are spared: the
// learner says which rules it did not use, and one solution may show many rules to be needed.
class ClashFinder {
 public:
  ClashFinder(const Model& model, std::vector<RuleId> suspects, RuleId premise)
      : suspects_(std::move(suspects)), fates_(model.rules.size(), Fate::Dropped) {
    // Givens go first: with all the rules in place, searches are short.
    std::stable_partition(suspects_.begin(), suspects_.end(),
                          [&](RuleId rule) { return is_given(model.rules[rule]); });
    for (const RuleId rule : suspects_) fates_[rule] = Fate::Undecided;
    for (const RuleId cut : rules_of_kind(model, Rule::Kind::Cut)) fates_[cut] = Fate::Needed;
    if (premise.valid()) fates_[premise] = Fate::Needed;
  }

  // Until the next call, these rules of the model stay in place, used or not.
  void hold(const std::vector<bool>& held) {
    for (const RuleId rule : suspects_) {
      if (fates_[rule] == Fate::Undecided || fates_[rule] == Fate::Held)
        fates_[rule] = held[rule] ? Fate::Held : Fate::Undecided;
    }
  }

  // A stretch whose search outruns the budget is kept for a later pass. The budget starts at
  // `least`, and follows what it takes to drop a rule; unless the subsets' work must end `until`.
  void pass(RuleSubsets& subsets, Rotation& rotation, Work least, Work until = kNoBudget) {
    Work budget = least;
    bool has_dropped = false;
    const std::span<const RuleId> all(suspects_);
    std::vector<std::span<const RuleId>> pending{all};
    // Where nearly all are needed, the solution that comes of dropping one may show that.
    const auto first = std::ranges::find(all, Fate::Undecided, [&](RuleId r) { return fates_[r]; });
    if (least != kNoBudget && first != all.end()) pending.emplace_back(first, 1);
    while (!pending.empty() && subsets.work() < until) {
      const std::span<const RuleId> stretch = pending.back();
      pending.pop_back();
      const std::vector<std::size_t> tried = indices_where<std::size_t>(
          stretch.size(), [&](std::size_t i) { return fates_[stretch[i]] == Fate::Undecided; });
      if (tried.empty()) continue;
      if (tried.size() == 1 || !is_trimmed_) {
        const Work before = subsets.work();
        const Attempt attempt =
            try_dropping(stretch, subsets, rotation, until == kNoBudget ? budget : least);
        if (attempt.is_none()) budget = std::max(least, 2 * (subsets.work() - before));
        if (attempt.gave_up && tried.size() == 1 && !has_dropped) budget *= 2;
        has_dropped = has_dropped || attempt.is_none();
      }
      if (tried.size() == 1) continue;
      pending.push_back(stretch.subspan(tried[tried.size() / 2]));
      pending.push_back(stretch.first(tried[tried.size() / 2]));
    }
  }

  Clash clash() const {
    Clash clash{filtered(suspects_, [&](RuleId rule) { return fates_[rule] != Fate::Dropped; })};
    clash.minimal =
        std::ranges::all_of(clash.rules, [&](RuleId rule) { return fates_[rule] == Fate::Needed; });
    std::ranges::sort(clash.rules);
    return clash;
  }

 private:
  Attempt try_dropping(std::span<const RuleId> stretch, RuleSubsets& subsets, Rotation& rotation,
                       Work budget) {
    std::vector<bool> on(fates_.size());
    for (std::size_t rule = 0; rule < on.size(); ++rule) on[rule] = fates_[rule] != Fate::Dropped;
    for (const RuleId rule : stretch) on[rule] = on[rule] && fates_[rule] != Fate::Undecided;
    RuleSubsets::Reply reply = subsets.attempt(on, budget);
    const std::optional<Assignment>& witness = reply.attempt.solution;
    if (witness && rotation.learn_from(*witness, fates_)) subsets.stay_near(*witness);
    if (!reply.attempt.is_none()) return std::move(reply.attempt);
    for (const RuleId rule : suspects_) {
      if (fates_[rule] != Fate::Undecided) continue;
      if (!on[rule] || (reply.used && !std::ranges::binary_search(*reply.used, rule)))
        fates_[rule] = Fate::Dropped;
    }
    if (reply.used) is_trimmed_ = true;
    return {};
  }

  std::vector<RuleId> suspects_;
  std::vector<Fate> fates_;  // Per rule of the model.
  // Once the learner has dropped what it did not use, the rest are tried one at a time.
  bool is_trimmed_ = false;
};

}  // namespace

Clash minimal_clash(Compiled& puzzle, const SolveOptions& options, const Premise* on_cost) {
  const RuleId premise = on_cost ? on_cost->rule : RuleId();
  const Model& model = puzzle.model();
  const auto may_go = [&](RuleId rule) {
    return rule != premise && model.rules[rule].kind != Rule::Kind::Cut;
  };
  std::vector<RuleId> suspects = indices_where<RuleId>(model.rules.size(), may_go);
  ClashFinder finder(model, suspects, premise);
  try {
    if (const std::optional<PlainReason>& plain = puzzle.plain_reason()) {
      suspects = filtered(plain->rules, may_go);
      finder = ClashFinder(model, suspects, premise);
    }
    if (suspects.empty()) return {};
    std::vector<RuleId> rules = suspects;
    if (premise.valid()) rules.push_back(premise);
    RuleSubsets subsets(puzzle.rules_alone(), std::move(rules), options, on_cost);
    Rotation rotation(model, options.forced, puzzle.stop());

    // Some subsets are far harder to refute than the whole. A quick pass steers round them.
    const Work quick = as_work(1e7 + 32 * puzzle.reading_work());
    finder.hold(framing_rules(model));
    finder.pass(subsets, rotation, quick);
    finder.hold(std::vector<bool>(model.rules.size()));
    finder.pass(subsets, rotation, quick);
    finder.pass(subsets, rotation, 4 * quick);
    finder.pass(subsets, rotation, kNoBudget);
    const std::size_t size = finder.clash().rules.size();
    if (size <= 2 || size == suspects.size()) return finder.clash();

    // Which clash is found depends on the order, and a shorter one is easier to read.
    constexpr Work kSecondTry = 100'000'000;
    std::ranges::reverse(suspects);
    ClashFinder other(model, std::move(suspects), premise);
    other.pass(subsets, rotation, quick, subsets.work() + quick + kSecondTry);
    if (other.clash().minimal && other.clash().rules.size() < size) return other.clash();
  } catch (const Stopped&) {
    return finder.clash();
  }
  return finder.clash();
}

}  // namespace pzl

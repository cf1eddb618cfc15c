#include "engine/explain/hint/path.hpp"

#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/explain/hint/finder.hpp"
#include "engine/explain/hint/prover.hpp"
#include "engine/reasons/givens.hpp"

namespace pzl {
namespace {

SolveOptions for_position(SolveOptions options, const Part& entries) {
  options.up_to = UpTo::None;
  options.limit.reset();
  options.effort = kNoBudget;
  options.on_progress = {};
  options.forced.insert(options.forced.end(), entries.begin(), entries.end());
  return options;
}

}  // namespace

namespace hint {

// docs/making.md explains the formula.
class Grader {
 public:
  void add(std::size_t size, Technique technique) {
    constexpr std::array<std::uint64_t, 5> kWeights{1, 4, 8, 16, 32};
    const std::uint64_t cost =
        std::max<std::size_t>(size, 1) * kWeights[static_cast<std::size_t>(technique)];
    dearest_ = std::max(dearest_, cost);
    excess_ += cost - 1;
  }
  Grade grade() const {
    return static_cast<Grade>(std::min<std::uint64_t>(dearest_ + excess_ / 10, UINT32_MAX));
  }

 private:
  std::uint64_t dearest_ = 0, excess_ = 0;
};

}  // namespace hint

class Path::Walker {
 public:
  Walker(Compiled& puzzle, const SolveOptions& options)
      : model_(puzzle.model()),
        plain_(model_, puzzle.stop()),
        reasoner_(plain_, puzzle.stop(), std::max(options.memory, SolveOptions().memory)),
        marks_(reasoner_.marks()),
        prospects_(puzzle, options, plain_, marks_),
        finder_(reasoner_, prospects_),
        prover_(puzzle, options, reasoner_, prospects_),
        position_(model_.slot_count(), kOpen) {
    for (const Rule& rule : model_.rules) {
      if (const std::optional<Choice> given = given_choice(model_, rule)) enter(*given);
    }
    for (const std::vector<PlacementId>& ways : given_placements(model_)) {
      if (ways.size() == 1) enter({model_.cover_slot(model_.cells_of(ways[0])[0]), ways[0]});
    }
    for (const Choice& entry : options.forced) enter(entry);
    catch_up();
  }

  const Assignment& position() const { return position_; }
  Grade grade() const { return grader_.grade(); }

  bool is_solved() const {
    return std::ranges::all_of(indices<SlotId>(position_.size()), [&](SlotId slot) {
      return position_[slot] != kOpen || model_.is_helper(slot);
    });
  }

  std::optional<PathStep> next() {
    if (is_solved()) return std::nullopt;
    std::erase_if(plan_, [&](const hint::Lemma& lemma) { return marks_.count(lemma.claim) == 0; });
    if (!plan_.empty()) {
      const hint::Plan easier = finder_.glance();
      plan_.insert(plan_.begin(), easier.begin(), easier.end());
    }
    if (plan_.empty() && wanted_ == hint::Wanted::Entry) plan_ = finder_.find(wanted_);
    if (plan_.empty()) plan_ = finder_.find(wanted_ = hint::Wanted::Removal);
    if (plan_.empty()) return std::nullopt;
    while (true) {
      const hint::Lemma lemma = std::move(plan_.front());
      plan_.erase(plan_.begin());
      const hint::Rules rules = prover_.needed(lemma);
      const bool is_entry = marks_.count(lemma.claim) + 1 == marks_.size(lemma.claim[0].slot);
      if (rules.size() > 1 || is_entry || plan_.empty()) return take(lemma, rules);
      // It has turned out to be a plain pencil mark, which the later steps can make for themselves.
      for (hint::Lemma& later : plan_) later.rules = hint::united(later.rules, rules);
    }
  }

 private:
  using Role = hint::PlainRules::Role;

  void enter(const Choice& choice) {
    if (model_.is_unknown(choice.slot)) {
      const hint::Loss value = marks_.one(choice.slot, choice.value);
      marks_.lose_all(choice.denied ? hint::Losses{value} : marks_.others(value));
      return;
    }
    marks_.lose(marks_.one(plain_.option(model_, choice.slot, choice.value), choice.denied));
    if (choice.denied || choice.value == kBare) return;
    for_each_put(model_, PlacementId(choice.value), [&](SlotId slot, SlotValue value) {
      enter({slot, value});
    });
  }

  // Placements that overlap one that is laid, or go against a given or a value, need no step.
  void drop_blocked_placements() {
    for (std::size_t before = SIZE_MAX;
         std::exchange(before, marks_.trail().size()) != marks_.trail().size();) {
      for (const RuleId rule : reasoner_.free_rules()) {
        hint::Losses losses;
        reasoner_.look(rule, losses);
        for (const hint::Loss& loss : losses) {
          const Role role = plain_.unknowns[loss.slot].role;
          if (role == Role::Hidden || (role == Role::Option && loss.values == backtrack::bit(1)))
            marks_.lose(loss);
        }
      }
    }
  }

  void catch_up() {
    if (model_.has_pieces()) drop_blocked_placements();
    for (SlotId slot(0); slot < marks_.slot_count(); ++slot.index) {
      const hint::PlainRules::Unknown& unknown = plain_.unknowns[slot];
      if (marks_.size(slot) != 1 || unknown.role == Role::Hidden) continue;
      const hint::Loss left = marks_.first(slot);
      if (unknown.role == Role::Value) {
        if (position_[slot] == kOpen) position_[slot] = marks_.values({&left, 1})[0];
      } else if (left.values == backtrack::bit(1)) {
        const Choice& option = unknown.option;
        position_[option.slot] = option.value;
        if (option.value == kBare) continue;
        for (const CellId cell : model_.cells_of(PlacementId(option.value)))
          position_[model_.cover_slot(cell)] = option.value;
      }
    }
  }

  // Once no entry is left, whatever else the same rules soon rule out goes in the same step.
  hint::Claim widened(hint::Claim claim, const hint::Rules& rules) {
    constexpr std::size_t kMostTried = 100;
    constexpr Work kEffort = 100'000;
    const hint::Claim others = marks_.others(claim);
    if (marks_.count(others) > kMostTried) return claim;
    for (const hint::Loss& value : hint::one_by_one(others)) {
      if (prover_.soon_follows({value}, rules, kEffort)) hint::add_to(claim, value);
    }
    return claim;
  }

  // So do the other options of the cell.
  std::vector<SlotValue> lost_options(const Choice& lost, const hint::Rules& rules) {
    if (covers_.empty()) covers_ = cover_values(model_);
    return filtered(covers_[model_.covered_cell(lost.slot)], [&](SlotValue value) {
      const SlotId option = plain_.option(model_, lost.slot, value);
      return value == lost.value ||
             (marks_.size(option) > 1 && prover_.soon_follows({marks_.one(option, 1)}, rules));
    });
  }

  PathStep take(const hint::Lemma& lemma, const hint::Rules& rules) {
    PathStep step{.slot = lemma.claim[0].slot, .technique = lemma.technique};
    for (const RuleId rule : rules)
      step.because.push_back(plain_.sources[rule].cited.value_or(Reason{}));
    std::ranges::sort(step.because);
    const std::vector<SlotValue> left = marks_.values(marks_.others(lemma.claim));
    if (const hint::PlainRules::Unknown& unknown = plain_.unknowns[step.slot];
        unknown.role == Role::Option) {
      step.slot = unknown.option.slot;
      if (left[0] == 1) step.holds = unknown.option.value;
      if (left[0] == 0) step.removed = lost_options(unknown.option, rules);
    } else if (left.size() == 1) {
      step.holds = left[0];
    } else {
      step.removed =
          marks_.values(wanted_ == hint::Wanted::Entry ? lemma.claim : widened(lemma.claim, rules));
    }
    if (step.holds) enter({step.slot, *step.holds});
    for (const SlotValue value : step.removed) enter({step.slot, value, true});
    catch_up();
    // A `distinct` that stands for many `!=` counts once.
    grader_.add(std::min(rules.size(), plain_.size_of(lemma.rules)), lemma.technique);
    return step;
  }

  const Model& model_;
  const hint::PlainRules plain_;
  hint::Reasoner reasoner_;
  hint::Marks& marks_;  // What has been shown.
  hint::Prospects prospects_;
  hint::Finder finder_;
  hint::Prover prover_;
  std::vector<std::vector<SlotValue>> covers_;  // Made when first needed.

  Assignment position_;
  hint::Wanted wanted_ = hint::Wanted::Entry;
  hint::Plan plan_;
  hint::Grader grader_;
};

Path::Path(Compiled& puzzle, const SolveOptions& options, const Part& entries)
    : walker_(std::make_unique<Walker>(puzzle, for_position(options, entries))) {}

Path::~Path() = default;

const Assignment& Path::position() const { return walker_->position(); }
std::optional<PathStep> Path::next() { return walker_->next(); }
bool Path::is_solved() const { return walker_->is_solved(); }
Grade Path::grade() const { return walker_->grade(); }

Grade grade_of(Compiled& puzzle, const SolveOptions& options, Grade most) {
  Path path(puzzle, options, {});
  while (path.grade() <= most && path.next()) {
  }
  return path.grade();
}

}  // namespace pzl

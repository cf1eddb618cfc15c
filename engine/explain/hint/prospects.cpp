#include "engine/explain/hint/prospects.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "engine/explain/check/completion.hpp"

namespace pzl::hint {

Prospects::Prospects(Compiled& puzzle, SolveOptions options, const PlainRules& plain,
                     const Marks& marks)
    : puzzle_(puzzle), options_(std::move(options)), plain_(plain), marks_(marks) {}

void Prospects::witness(const Assignment& solution, ValueSet& set) const {
  for (SlotId slot(0); slot < marks_.slot_count(); ++slot.index) {
    const PlainRules::Unknown& unknown = plain_.unknowns[slot];
    if (unknown.role == PlainRules::Role::Hidden) continue;
    const Loss value =
        marks_.one(slot, unknown.role == PlainRules::Role::Value
                             ? solution[slot]
                             : solution[unknown.option.slot] == unknown.option.value);
    set[marks_.index(slot, value.word)] |= value.values;
  }
}

const ValueSet& Prospects::known() {
  if (!known_.empty()) return known_;
  ValueSet known(marks_.all().size());
  seen_ = refuted_ = known;
  const std::vector<Assignment> solutions = first_solutions(puzzle_, options_, 2);
  for (const Assignment& solution : solutions) witness(solution, seen_);
  is_unique_ = solutions.size() < 2;
  if (is_unique_) return known_ = seen_;

  const std::vector<SlotId> slots = indices_where<SlotId>(marks_.slot_count(), [&](SlotId slot) {
    return plain_.unknowns[slot].role == PlainRules::Role::Value;
  });
  if (slots.empty()) return known_ = known;
  const Completion completion = Completer(puzzle_, options_).complete(options_.forced, slots);
  if (!completion.complete) throw Stopped();
  for (const Candidates& candidates : completion.candidates) {
    for (const SlotValue value : candidates.values) {
      const Loss one = marks_.one(candidates.slot, value);
      known[marks_.index(one.slot, one.word)] |= one.values;
    }
  }
  return known_ = known;
}

bool Prospects::occurs(SlotId option, SlotValue truth) {
  const std::size_t at = marks_.index(option);
  const Mask value = backtrack::bit(truth);
  if (!is_unique_ && ((seen_[at] | refuted_[at]) & value) == 0) {
    SolveOptions options = options_;
    options.forced.emplace_back(plain_.unknowns[option].option).denied = truth == 0;
    const Attempt attempt = attempt_to_solve(puzzle_, std::move(options));
    if (attempt.solution) witness(*attempt.solution, seen_);
    refuted_[at] |= value & ~seen_[at];
  }
  return (seen_[at] & value) != 0;
}

std::optional<Loss> Prospects::sure_entry(std::vector<SlotId> open) {
  known();
  std::ranges::stable_sort(open, {}, [&](SlotId slot) {
    return std::pair(marks_.size(slot), plain_.unknowns[slot].at);
  });
  for (const SlotId slot : open) {
    if (plain_.unknowns[slot].role == PlainRules::Role::Option) {
      if (!occurs(slot, 0)) return marks_.one(slot, 1);
    } else if (marks_.count(marks_.among(slot, known_)) == 1) {
      return marks_.first(slot, known_);
    }
  }
  return std::nullopt;
}

std::optional<Loss> Prospects::false_hope(const std::vector<SlotId>& open) {
  known();
  for (const SlotId slot : open) {
    if (plain_.unknowns[slot].role == PlainRules::Role::Option) {
      if (!occurs(slot, 1)) return marks_.one(slot, 1);
    } else if (const Claim hopes = marks_.among(slot, known_, false); !hopes.empty()) {
      return one_by_one({hopes.data(), 1})[0];
    }
  }
  return std::nullopt;
}

}  // namespace pzl::hint

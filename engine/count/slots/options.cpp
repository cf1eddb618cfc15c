#include "engine/count/slots/options.hpp"

#include <cmath>

#include "base/lists.hpp"
#include "engine/normal/presolve.hpp"

namespace pzl::layered {

Options::Options(const Problem& problem, const Part& part, Meter& meter)
    : Tabulator(problem.model), meter_(meter), lists_(model_.unknowns.size()) {
  counts_.reserve(model_.slot_count());
  for (const DomainId domain : model_.unknowns) {
    counts_.push_back(model_.domains[domain].values.size());
  }
  for (std::vector<SlotValue>& list : cover_values(model_)) {
    counts_.push_back(list.size());
    lists_.push_back(std::move(list));
  }
  for (const Choice& choice : part) {
    spend(2 * count(choice.slot));
    std::vector<SlotValue> kept = values(choice.slot);
    std::erase_if(kept, [&](SlotValue held) { return (held == choice.value) == choice.denied; });
    keep(choice.slot, kept);
  }
  rules_left_ = apply_one_slot_rules(problem, *this, std::bind_front(&Options::keep, this));
  Assignment fixed(counts_.size(), kOpen);
  for (SlotId slot(0); slot < fixed.size(); ++slot.index) {
    if (count(slot) == 1) fixed[slot] = value(slot, 0);
  }
  fix(std::move(fixed));
}

std::vector<SlotValue> Options::values(SlotId slot) const {
  return lists_[slot].empty() ? indices(count(slot)) : lists_[slot];
}

void Options::keep(SlotId slot, const std::vector<SlotValue>& kept) {
  if (kept.size() == count(slot)) return;
  if (lists_[slot].empty()) meter_.hold(kept.size() * sizeof(SlotValue));
  counts_[slot] = kept.size();
  lists_[slot] = kept;
}

double Options::log_tuples(const Scope& scope) const {
  double all = 0;
  for (const SlotId slot : scope) all += std::log2(count(slot));
  return all;
}

}  // namespace pzl::layered

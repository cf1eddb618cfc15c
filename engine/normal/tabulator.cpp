#include "engine/normal/tabulator.hpp"

#include <algorithm>
#include <cassert>

#include "base/lists.hpp"
#include "base/mapped.hpp"

namespace pzl {
namespace {

constexpr std::uint64_t kWorkPerValue = 20, kWorkPerFormula = 600;

// Splits each class by the amounts of a share of the same slot.
void refine(Classes& classes, const Share& share) {
  std::vector<std::vector<SlotValue>> finer;
  for (std::vector<SlotValue>& members : classes.members) {
    if (members.size() == 1) {
      finer.push_back(std::move(members));
      continue;
    }
    const auto amount_of = [&](SlotValue value) {
      return share.amounts[std::ranges::lower_bound(share.values, value) - share.values.begin()];
    };
    std::vector<Integer> amounts = mapped(members, amount_of);
    Classes split = by_amount({share.slot, std::move(members), std::move(amounts)}).first;
    std::ranges::move(split.members, std::back_inserter(finer));
  }
  classes.members = std::move(finer);
}

}  // namespace

std::pair<Classes, std::vector<Integer>> by_amount(const Share& share) {
  Classes classes{share.slot, {}};
  std::vector<Integer> amounts;
  for (const std::uint32_t at : sorting_order(share.amounts)) {
    if (amounts.empty() || amounts.back() != share.amounts[at]) {
      amounts.push_back(share.amounts[at]);
      classes.members.emplace_back();
    }
    classes.members.back().push_back(share.values[at]);
  }
  return {std::move(classes), std::move(amounts)};
}

Tabulator::Tabulator(const Model& model)
    : model_(model),
      sole_(pzl::sole_slots(model)),
      assignment_(model.slot_count()),
      seen_(model.graph.size()) {}

void Tabulator::fix(Assignment fixed) {
  sole_ = pzl::sole_slots(model_, fixed);
  assignment_ = std::move(fixed);
}

bool Tabulator::any_reads_many_slots(std::span<const NodeId> nodes) const {
  return std::ranges::any_of(nodes, [&](NodeId node) { return sole_[node] == kManySlots; });
}

Share Tabulator::share(NodeId term) {
  assert(sole_[term] != kManySlots);
  if (model_.graph.is_constant(term)) return {kNoSlot, {}, {model_.graph.low(term)}};
  if (sole_[term] == kNoSlot) {
    const bool is_plain = is_leaf(model_.graph.op(term));
    spend(is_plain ? kWorkPerValue : kWorkPerFormula);
    return {kNoSlot,
            {},
            {is_plain ? leaf_value(model_, term, assignment_[leaf_slot(model_, term)])
                      : Formula(model_, term).value(assignment_)}};
  }
  Share share{sole_[term], values(sole_[term]), {}};
  std::optional<Formula> formula;
  if (!is_leaf(model_.graph.op(term))) formula.emplace(model_, term);
  spend(kWorkPerValue * share.values.size() +
        (formula ? kWorkPerFormula + 3 * formula->cost() * share.values.size() : 0));
  share.amounts.reserve(share.values.size());
  for (const SlotValue value : share.values) {
    assignment_[share.slot] = value;
    share.amounts.push_back(formula ? formula->value(assignment_)
                                    : leaf_value(model_, term, value));
  }
  return share;
}

std::vector<Share> Tabulator::shares(std::span<const NodeId> terms,
                                     std::span<const Integer> weights) {
  std::vector<std::pair<std::uint32_t, std::size_t>> by_slot;
  for (std::size_t at = 0; at < terms.size(); ++at) {
    if (sole_[terms[at]] != kManySlots) by_slot.emplace_back(sole_[terms[at]], at);
  }
  std::ranges::sort(by_slot);
  std::vector<Share> sums;
  for (const auto& [slot, at] : by_slot) {
    Share next = share(terms[at]);
    for (Integer& amount : next.amounts) amount *= weights[at];
    if (sums.empty() || sums.back().slot != slot) {
      sums.push_back(std::move(next));
      continue;
    }
    assert(next.values == sums.back().values);
    for (std::size_t i = 0; i < next.amounts.size(); ++i) sums.back().amounts[i] += next.amounts[i];
  }
  return sums;
}

std::vector<Classes> Tabulator::classes(std::span<const NodeId> roots, double most_combinations) {
  // Each is a block of memory, and many millions are slow even to free.
  constexpr std::size_t kManyClasses = 500'000;
  std::vector<Classes> all;
  std::size_t count = 0;
  double combinations = 1;
  for (const NodeId term : largest_one_slot_terms(roots)) {
    if (all.empty() || all.back().slot != sole_[term]) {
      if (!all.empty()) {
        count += all.back().members.size();
        combinations *= static_cast<double>(all.back().members.size());
      }
      if (count > kManyClasses && combinations > most_combinations) break;
      all.push_back(by_amount(share(term)).first);
    } else {
      refine(all.back(), share(term));
    }
  }
  return all;
}

std::vector<SlotId> Tabulator::scope(std::span<const NodeId> roots) {
  std::vector<SlotId> slots;
  for (const NodeId term : largest_one_slot_terms(roots)) {
    if (slots.empty() || slots.back() != sole_[term]) slots.push_back(sole_[term]);
  }
  return slots;
}

// Sorted by slot.
std::vector<NodeId> Tabulator::largest_one_slot_terms(std::span<const NodeId> roots) {
  std::vector<NodeId> reached;
  const auto reach = [&](NodeId node) {
    if (sole_[node] == kNoSlot || seen_[node]) return;
    seen_[node] = true;
    reached.push_back(node);
  };
  std::ranges::for_each(roots, reach);
  for (std::size_t next = 0; next < reached.size();) {
    const NodeId node = reached[next++];
    if (sole_[node] == kManySlots) std::ranges::for_each(model_.graph.operands(node), reach);
  }
  for (const NodeId node : reached) seen_[node] = false;
  spend(kWorkPerValue * reached.size());
  std::erase_if(reached, [&](NodeId node) { return sole_[node] == kManySlots; });
  std::ranges::stable_sort(reached, {}, [&](NodeId node) { return sole_[node].index; });
  return reached;
}

}  // namespace pzl

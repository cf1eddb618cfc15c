#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/cover/compile/steps.hpp"
#include "engine/cover/compile/value_items.hpp"
#include "engine/cover/cover.hpp"

namespace pzl {
namespace {

bool each_reads_one_slot(std::span<const NodeId> terms, const std::vector<SlotId>& sole) {
  return std::ranges::all_of(
      terms, [&](NodeId term) { return sole[term] != kNoSlot && sole[term] != kManySlots; });
}

// One placement may count for several of its cells, but an option holds an item only once.
bool may_count_twice(const Model& model, std::span<const SlotId> slots, const Integer& most) {
  return most > 1 &&
         std::ranges::count_if(slots, [&](SlotId s) { return !model.is_unknown(s); }) > 1;
}

void add_distinct(Draft& draft, const Constraint& constraint) {
  std::vector<Share> shares;
  std::size_t amounts = 0;
  for (const NodeId term : constraint.terms) {
    if (draft.sole_slot(term) == kNoSlot) continue;
    shares.push_back(draft.share(term));
    amounts += shares.back().amounts.size();
  }
  std::vector<Integer> offered;
  offered.reserve(amounts);
  for (const Share& share : shares) {
    draft.throw_if_stopped();
    std::vector<Integer> own = share.amounts;
    sort_unique(own);
    std::ranges::move(own, std::back_inserter(offered));
  }
  const ValueItems items(draft, constraint, std::move(offered), shares.size());
  for (const Share& share : shares) {
    draft.throw_if_stopped();
    for (std::size_t at = 0; at < share.values.size(); ++at) {
      if (items.is_taken(share.amounts[at])) {
        draft.drop(draft.atom(share.slot, share.values[at]));
      } else if (const auto item = items.item(share.amounts[at])) {
        draft.mark(share.slot, share.values[at], {*item});
      }
    }
  }
}

void add_agreement(Draft& draft, const Constraint& constraint) {
  const Graph& graph = draft.model().graph;
  const std::span<const NodeId> operands = graph.operands(constraint.terms[0]);
  const std::span<const Integer> given = graph.data(constraint.terms[0]);
  const std::uint32_t item = draft.add_secondary_item({.reason = reason_of(constraint)});
  std::map<Integer, std::uint32_t> colours{{0, 0}};
  for (std::size_t operand = 0; operand < operands.size(); ++operand) {
    const auto fresh = static_cast<std::uint32_t>(colours.size());
    const std::uint32_t colour = colours.try_emplace(given[operand], fresh).first->second;
    const Share share = draft.share(operands[operand]);
    for (std::size_t at = 0; at < share.values.size(); ++at) {
      if (share.amounts[at] != 0) draft.mark(share.slot, share.values[at], {item, colour});
    }
  }
}

// From `fewest` to `most` of the slots hold a value whose amount is not 0.
bool add_count(Draft& draft, Reason reason, std::vector<Share> shares, const Integer& fewest,
               Integer most) {
  std::erase_if(shares, [](const Share& share) {
    return std::ranges::all_of(share.amounts, [](const Integer& amount) { return amount == 0; });
  });
  most = std::min<Integer>(most, shares.size());
  if (fewest > most) {
    draft.refute(reason);
    return true;
  }
  if (fewest == 0 && most == shares.size()) return true;
  if (may_count_twice(draft.model(), mapped(shares, &Share::slot), most)) return false;
  const std::uint32_t item =
      draft.add_counting_item({.reason = reason}, fewest.small(), most.small());
  for (const Share& share : shares) {
    draft.throw_if_stopped();
    for (std::size_t at = 0; at < share.values.size(); ++at) {
      if (share.amounts[at] != 0) draft.mark(share.slot, share.values[at], {item});
    }
  }
  return true;
}

// A sum is a count if each slot adds either its least amount or one `unit` more.
bool add_sum_as_count(Draft& draft, const Constraint& constraint) {
  std::vector<Share> shares = draft.shares(constraint.terms, constraint.weights);
  Integer base;
  for (Share& share : shares) {
    draft.throw_if_stopped();
    if (share.values.empty()) return true;
    const Integer least = *std::ranges::min_element(share.amounts);
    for (Integer& amount : share.amounts) amount -= least;
    base += least;
  }
  const Integer slack = constraint.high - base;
  Integer unit;
  for (Share& share : shares) {
    for (std::size_t at = 0; at < share.values.size(); ++at) {
      Integer& amount = share.amounts[at];
      if (amount > slack) {
        draft.drop(draft.atom(share.slot, share.values[at]));
        amount = 0;
      }
      if (unit == 0) unit = amount;
      if (amount != 0 && amount != unit) return false;
    }
  }
  if (unit == 0) unit = 1;
  const Integer fewest = std::max<Integer>(0, ceil_div(constraint.low - base, unit));
  return add_count(draft, reason_of(constraint), std::move(shares), fewest, floor_div(slack, unit));
}

bool add_clause(Draft& draft, const Constraint& constraint) {
  const std::span<const NodeId> operands = draft.model().graph.operands(constraint.terms[0]);
  std::vector<Share> shares = draft.shares(operands, std::vector<Integer>(operands.size(), 1));
  std::map<std::uint32_t, std::size_t> operands_on;
  for (const NodeId operand : operands) ++operands_on[draft.sole_slot(operand)];
  // "One of two helps" is "at most one fails", which needs only a secondary item.
  const bool count_failures = shares.size() == 2;
  for (Share& share : shares) {
    const std::size_t true_if_failing = constraint.low == 1 ? 0 : operands_on[share.slot];
    for (Integer& amount : share.amounts) amount = (amount == true_if_failing) == count_failures;
  }
  const std::size_t size = shares.size();
  return count_failures ? add_count(draft, reason_of(constraint), std::move(shares), 0, 1)
                        : add_count(draft, reason_of(constraint), std::move(shares), 1, size);
}

// What `add_natural_items` surely takes, judged without looking at any value.
bool looks_natural(const Model& model, const Constraint& constraint,
                   const std::vector<SlotId>& sole) {
  const Graph& graph = model.graph;
  const auto slot_of = [&](NodeId term) { return sole[term]; };
  if (constraint.kind == Constraint::Kind::Distinct) {
    return std::ranges::none_of(constraint.terms,
                                [&](NodeId term) { return sole[term] == kManySlots; });
  }
  if (asserted(constraint, Op::Agree, graph)) {
    return each_reads_one_slot(graph.operands(constraint.terms[0]), sole);
  }
  if (is_clause(graph, constraint)) {
    const std::span<const NodeId> operands = graph.operands(constraint.terms[0]);
    return each_reads_one_slot(operands, sole) &&
           !may_count_twice(model, mapped(operands, slot_of), operands.size() - 1);
  }
  if (constraint.kind != Constraint::Kind::Sum || !each_reads_one_slot(constraint.terms, sole)) {
    return false;
  }
  Integer least;
  for (std::size_t at = 0; at < constraint.terms.size(); ++at) {
    const NodeId term = constraint.terms[at];
    if (abs(constraint.weights[at]) != 1 || graph.high(term) - graph.low(term) > 1) return false;
    least += constraint.weights[at] > 0 ? graph.low(term) : -graph.high(term);
  }
  const std::vector<SlotId> slots = mapped(constraint.terms, slot_of);
  const Integer most = constraint.high - least;
  return most <= 1 || (!has_repeat(slots) && !may_count_twice(model, slots, most));
}

}  // namespace

bool is_natural_cover(const Problem& problem) {
  const std::vector<SlotId> sole = sole_slots(problem.model);
  return std::ranges::all_of(problem.constraints, [&](const Constraint& constraint) {
    return sole_slot_of(constraint.terms, sole) != kManySlots ||
           looks_natural(problem.model, constraint, sole);
  });
}

bool add_natural_items(Draft& draft, const Constraint& constraint) {
  const Graph& graph = draft.model().graph;
  const std::vector<SlotId>& sole = draft.sole_slots();
  if (constraint.kind == Constraint::Kind::Distinct) {
    if (draft.any_reads_many_slots(constraint.terms)) return false;
    add_distinct(draft, constraint);
    return true;
  }
  if (constraint.kind == Constraint::Kind::Sum) {
    return each_reads_one_slot(constraint.terms, sole) && add_sum_as_count(draft, constraint);
  }
  if (!each_reads_one_slot(graph.operands(constraint.terms[0]), sole)) return false;
  if (is_clause(graph, constraint)) return add_clause(draft, constraint);
  if (!asserted(constraint, Op::Agree, graph)) return false;
  add_agreement(draft, constraint);
  return true;
}

void add_tile_items(Draft& draft) {
  const Model& model = draft.model();
  for (SlotValue tile = 0; tile < model.tiles.size(); ++tile) {
    draft.throw_if_stopped();
    const std::uint32_t copies = model.tiles[tile];
    if (copies == 0) {
      for (SlotId cell(0); cell < model.cells.size(); ++cell.index)
        draft.drop(draft.atom(cell, tile));
      continue;
    }
    const std::uint32_t item =
        draft.add_counting_item({.reason = {Reason::Kind::Tile, tile}}, copies, copies);
    for (SlotId cell(0); cell < model.cells.size(); ++cell.index) draft.mark(cell, tile, {item});
  }
}

}  // namespace pzl

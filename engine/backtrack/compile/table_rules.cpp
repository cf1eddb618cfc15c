#include "engine/backtrack/compile/table_rules.hpp"

#include <algorithm>

#include "engine/model/edges.hpp"

namespace pzl::backtrack {

ScopeFinder::ScopeFinder(const Model& model)
    : model_(model), node_visits_(model.graph.size()), slot_visits_(model.slot_count()) {}

std::optional<std::vector<SlotId>> ScopeFinder::find(std::span<const NodeId> roots,
                                                     std::size_t most) {
  if (budget_ < 0) return std::nullopt;
  ++visit_;
  std::vector<SlotId> slots;
  std::vector<NodeId> pending(roots.rbegin(), roots.rend());
  while (!pending.empty()) {
    const NodeId node = pending.back();
    pending.pop_back();
    if (std::exchange(node_visits_[node], visit_) == visit_) continue;
    if (reads_edges(model_.graph.op(node))) return std::nullopt;
    const std::span<const NodeId> operands = model_.graph.operands(node);
    budget_ -= 1 + std::ssize(operands);
    pending.insert(pending.end(), operands.begin(), operands.end());
    if (!is_leaf(model_.graph.op(node))) continue;
    const SlotId slot = leaf_slot(model_, node);
    if (std::exchange(slot_visits_[slot], visit_) != visit_) slots.push_back(slot);
    if (slots.size() > most) return std::nullopt;
  }
  return slots;
}

TableRules::TableRules(Builder& builder, const Unequal& unequal,
                       const std::vector<SlotId>& sole_slots)
    : builder_(builder),
      unequal_(unequal),
      sole_slots_(sole_slots),
      scopes_(builder.slots().model()),
      assignment_(builder.slots().size()) {}

bool TableRules::post(const Constraint& constraint, std::size_t most_slots) {
  // A few may have propagators, and stored shards rely on the tree that those give. But each is
  // woken by every value that the others remove, so many would take quadratic time.
  constexpr std::size_t kMostUnlisted = 100;
  if (post_within_budget(constraint, most_slots)) return true;
  const SlotId slot = sole_slot_of(constraint.terms, sole_slots_);
  if (slot == kNoSlot || slot == kManySlots) return false;
  const auto broken =
      ++unlisted_ > kMostUnlisted ? broken_positions(constraint, slot) : std::nullopt;
  if (!broken) return false;
  for (const ValueRange& range : *broken) put_off_.push_back({slot, range, constraint.rule});
  return true;
}

void TableRules::finish() {
  std::ranges::stable_sort(put_off_, {},
                           [](const Removal& r) { return std::pair(r.slot, r.range.first); });
  // A value that goes from the middle of a domain takes a step and a place on the trail. Up to
  // this many, stored shards may rely on the tree that removing them gives.
  constexpr std::size_t kMostHoles = 100'000'000, kLongGap = 64;
  std::vector<Removal> removals;
  std::size_t holes = 0;
  const auto holes_of = [&](const Removal& r) -> std::size_t {
    const bool is_inner = r.range.first > 0 && r.range.end < builder_.slots().span(r.slot);
    return is_inner ? r.range.end - r.range.first : 0;
  };
  Removal last;
  for (const Removal& next : put_off_) {
    const SlotValue first = std::max(next.range.first, next.slot == last.slot ? last.range.end : 0);
    if (first >= next.range.end) continue;
    removals.push_back({next.slot, {first, next.range.end}, next.rule});
    holes += holes_of(removals.back());
    last = next;
  }
  for (const Removal& next : removals) {
    const Term x = builder_.positions(next.slot);
    builder_.blame({Reason::Kind::Rule, next.rule});
    if (holes > kMostHoles && holes_of(next) > kLongGap) {
      post_gap(builder_, x, next.range.first, next.range.end - 1);
    } else {
      builder_.remove(x, next.range.first, next.range.end - 1);
    }
  }
}

// The positions of a wide unknown are the indices of its values.
std::optional<std::vector<ValueRange>> TableRules::broken_positions(const Constraint& constraint,
                                                                    SlotId slot) {
  if (builder_.positions(slot).small()) return std::nullopt;
  return broken_ranges(builder_.slots().model(), constraint, slot, assignment_);
}

bool TableRules::post_within_budget(const Constraint& constraint, std::size_t most_slots) {
  constexpr std::int64_t kSettingUp = 500;
  if (budget_ < 0) return false;
  const std::optional<std::vector<SlotId>> slots = scopes_.find(constraint.terms, most_slots);
  if (!slots || slots->empty()) return false;
  const auto is_small = [&](Var var) { return builder_.positions(var).small(); };
  if (slots->size() > 1 && !std::ranges::all_of(*slots, is_small)) return false;
  Formula formula(builder_.slots().model(), constraint);
  budget_ -= kSettingUp;
  if (slots->size() == 1) return post_one_slot(constraint, formula, slots->front());
  return post_table(formula, {formula.slots().begin(), formula.slots().end()});
}

bool TableRules::post_one_slot(const Constraint& constraint, Formula& formula, SlotId slot) {
  const Term x = builder_.positions(slot);
  const auto span = static_cast<std::int64_t>(builder_.slots().span(slot));
  const std::int64_t cost = span * static_cast<std::int64_t>(formula.cost());
  if (cost > budget_) return false;
  budget_ -= cost;
  if (const auto broken = broken_positions(constraint, slot)) {
    for (const ValueRange& range : *broken) builder_.remove(x, range.first, range.end - 1);
    return true;
  }
  const auto holds = [&](std::int64_t position) {
    assignment_[slot] = builder_.slots().value_at(slot, position);
    return formula.holds(assignment_);
  };
  for (std::int64_t first = 0; first < span; ++first) {
    std::int64_t end = first;
    while (end < span && !holds(end)) ++end;
    if (end > first) builder_.remove(x, first, end - 1);
    first = end;
  }
  return true;
}

bool TableRules::post_table(Formula& formula, const std::vector<Var>& vars) {
  constexpr std::int64_t kMostCost = 1'500'000;
  constexpr std::size_t kMostRows = 8192;
  const auto cost = static_cast<std::int64_t>(formula.cost());
  const std::int64_t affordable = std::min(kMostCost, budget_) / cost;
  std::int64_t tuples = 1;
  earlier_unequal_.assign(vars.size(), 0);
  for (std::int64_t column = 0; column < std::ssize(vars); ++column) {
    for (std::int64_t before = 0; before < column; ++before) {
      if (unequal_.differ(vars[before], vars[column])) earlier_unequal_[column] |= bit(before);
    }
    tuples *= std::max<std::int64_t>(1, std::int64_t{size_of(builder_.allowed(vars[column]))} -
                                            size_of(earlier_unequal_[column]));
    if (tuples > affordable) return false;
  }
  steps_ = affordable;
  const bool listed = find_rows(formula, vars, tuples);
  budget_ -= (affordable - steps_) * cost;
  // A long table that rules out little is slower than the rule itself, and no sharper.
  const std::size_t rows = rows_.size() / vars.size();
  const bool loose = vars.size() > 2 && rows > 256 && 2 * std::int64_t(rows) > affordable - steps_;
  if (!listed || rows > kMostRows || loose) return false;
  post_small_table(builder_, vars, rows_);
  return true;
}

bool TableRules::find_rows(Formula& formula, const std::vector<Var>& vars, std::int64_t tuples) {
  constexpr std::int64_t kFewestRemembered = 200;
  std::vector<std::int64_t> key;
  if (tuples >= kFewestRemembered) key = formula.shape();
  for (std::size_t column = 0; !key.empty() && column < vars.size(); ++column) {
    key.push_back(static_cast<std::int64_t>(builder_.allowed(vars[column])));
    key.push_back(static_cast<std::int64_t>(earlier_unequal_[column]));
  }
  if (const auto known = listings_.find(key);
      known != listings_.end() && known->second.steps <= steps_) {
    rows_ = known->second.rows;
    steps_ -= known->second.steps;
    return true;
  }
  rows_.clear();
  const std::int64_t before = steps_;
  std::vector<std::uint8_t> row;
  if (!list_rows(formula, vars, row)) return false;
  if (!key.empty()) listings_[key] = {rows_, before - steps_};
  return true;
}

bool TableRules::list_rows(Formula& formula, const std::vector<Var>& vars,
                           std::vector<std::uint8_t>& row) {
  if (row.size() == vars.size()) {
    if (formula.holds(assignment_)) rows_.insert(rows_.end(), row.begin(), row.end());
    return --steps_ >= 0;
  }
  const Var var = vars[row.size()];
  Mask free = builder_.allowed(var);
  for (const int before : Bits{earlier_unequal_[row.size()]}) free &= ~bit(row[before]);
  if (free == 0) return --steps_ >= 0;
  for (const int position : Bits{free}) {
    assignment_[var] = builder_.slots().value_at(var, position);
    row.push_back(static_cast<std::uint8_t>(position));
    if (!list_rows(formula, vars, row)) return false;
    row.pop_back();
  }
  return true;
}

}  // namespace pzl::backtrack

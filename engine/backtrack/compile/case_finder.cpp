#include "engine/backtrack/compile/case_finder.hpp"

#include <algorithm>

#include "base/mapped.hpp"
#include "engine/model/meaning.hpp"

namespace pzl::backtrack {
namespace {

// For a comparison such as `count(xs) == 1`, which is as wanted only if some x is true: the xs.
std::span<const NodeId> counted_truths(const Graph& graph, NodeId node, bool wanted) {
  const Op op = graph.op(node);
  if (op != Op::Equal && op != Op::AtMost) return {};
  const std::span<const NodeId> x = graph.operands(node);
  const std::size_t side = graph.is_constant(x[0]) ? 1 : 0;
  if (graph.op(x[side]) != Op::Sum || !graph.is_constant(x[1 - side])) return {};
  std::vector<Integer> if_none(2, graph.low(x[1 - side]));
  if_none[side] = graph.data(x[side]).back();
  const std::span<const NodeId> counted = graph.operands(x[side]);
  const auto is_truth = [&](NodeId one) { return graph.low(one) >= 0 && graph.high(one) <= 1; };
  if ((meaning(op, if_none, {}) != 0) == wanted) return {};
  return std::ranges::all_of(counted, is_truth) ? counted : std::span<const NodeId>();
}

}  // namespace

CaseFinder::CaseFinder(Builder& builder)
    : builder_(builder),
      model_(builder.slots().model()),
      scopes_(model_),
      assignment_(model_.slot_count()) {}

// None, unless each reads one or two unknowns that have enough values to make cases worth while.
std::vector<CaseFinder::Alternative> CaseFinder::alternatives_of(const Constraint& constraint,
                                                                 bool& exact) {
  constexpr std::size_t kMostNodes = 64, kFewestValues = 9;
  const auto suits = [&](SlotId slot) {
    return model_.is_unknown(slot) && model_.domain(slot).values.size() >= kFewestValues;
  };
  std::vector<Alternative> found;
  std::vector<std::pair<NodeId, bool>> nodes{{constraint.terms[0], constraint.low != 0}};
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    if (nodes.size() > kMostNodes) return {};
    const auto [node, wanted] = nodes[at];
    const Op op = model_.graph.op(node);
    if (op == Op::Not || op == (wanted ? Op::Or : Op::And)) {
      for (const NodeId operand : model_.graph.operands(node)) {
        nodes.emplace_back(operand, wanted != (op == Op::Not));
      }
      continue;
    }
    if (const auto counted = counted_truths(model_.graph, node, wanted); !counted.empty()) {
      for (const NodeId operand : counted) nodes.emplace_back(operand, true);
      exact = false;
      continue;
    }
    std::optional<std::vector<SlotId>> slots = scopes_.find(std::span(&nodes[at].first, 1), 2);
    if (!slots || slots->empty() || !std::ranges::all_of(*slots, suits)) return {};
    found.push_back({node, wanted, std::move(*slots)});
  }
  return found;
}

Support CaseFinder::support(SlotId slot, SlotValue value) const {
  return {builder_.positions(slot), builder_.slots().position_of(slot, value).value_or(0)};
}

// Returns false if the alternative is too costly to list, or too easy to meet.
bool CaseFinder::add(const Alternative& alternative, Cases& cases) {
  constexpr std::size_t kMostPartners = 2;
  constexpr std::int64_t kSettingUp = 500;
  const SlotId hub(cases.hub.var);
  const SlotId other =
      alternative.slots[0] == hub ? alternative.slots.back() : alternative.slots[0];
  const std::size_t values = model_.domain(hub).values.size();
  const std::size_t others = other == hub ? 0 : model_.domain(other).values.size();
  Formula formula(model_, alternative.node);
  const auto row_cost = static_cast<std::int64_t>((others + 1) * (formula.cost() + 1));
  budget_ -= kSettingUp;
  if (row_cost > budget_ / static_cast<std::int64_t>(values)) return false;
  for (SlotValue value = 0; value < values; ++value) {
    budget_ -= row_cost;
    Needs& needs = cases.needs[support(hub, value).position];
    assignment_[hub] = value;
    if (other == hub && formula.holds(assignment_) == alternative.wanted) needs.reset();
    if (!needs) continue;
    const std::size_t most = needs->size() + kMostPartners;
    for (SlotValue partner = 0; partner < others; ++partner) {
      assignment_[other] = partner;
      if (formula.holds(assignment_) != alternative.wanted) continue;
      needs->push_back(support(other, partner));
      if (needs->size() > most) return false;
    }
  }
  return true;
}

std::optional<CaseFinder::Found> CaseFinder::find(const Constraint& constraint) {
  constexpr std::size_t kMostPositions = 512;
  if (budget_ <= 0) return std::nullopt;
  bool exact = true;
  const std::vector<Alternative> alternatives = alternatives_of(constraint, exact);
  const auto is_pair = [](const Alternative& one) { return one.slots.size() == 2; };
  if (std::ranges::none_of(alternatives, is_pair)) return std::nullopt;
  std::vector<SlotId> hubs = alternatives[0].slots;
  for (const Alternative& one : alternatives) {
    std::erase_if(hubs, [&](SlotId slot) { return std::ranges::count(one.slots, slot) == 0; });
  }
  if (hubs.size() != 1 || builder_.slots().span(hubs[0]) > kMostPositions) return std::nullopt;

  Cases cases{builder_.positions(hubs[0]), {}};
  cases.needs.assign(builder_.slots().span(hubs[0]), std::vector<Support>());
  for (const Alternative& one : alternatives) {
    if (!add(one, cases)) return std::nullopt;
  }
  if (!model_.tiles.empty() && hubs[0] < model_.cells.size()) {
    of_cell_.try_emplace(cases.hub.var, cases);
    reason_ = {Reason::Kind::Rule, constraint.rule};
  }
  return Found{std::move(cases), exact};
}

// The one position that this one needs of some other cell, whichever cell holds it.
std::optional<std::int64_t> CaseFinder::sole_need(std::int64_t position) const {
  std::optional<std::int64_t> needed;
  for (const auto& [cell, cases] : of_cell_) {
    const Needs& needs = cases.needs[position];
    if (!needs) return std::nullopt;
    for (const Support& way : *needs) {
      if (way.term.var >= model_.cells.size() || needed.value_or(way.position) != way.position) {
        return std::nullopt;
      }
      needed = way.position;
    }
  }
  return needed;
}

void CaseFinder::post_converses() {
  if (of_cell_.empty() || of_cell_.size() < model_.cells.size()) return;
  const SlotCodes& slots = builder_.slots();
  std::vector<Cases> converses = mapped(of_cell_, [](const auto& entry) {
    return Cases{entry.second.hub, std::vector<Needs>(entry.second.needs.size())};
  });
  for (SlotValue tile = 0; tile < model_.tiles.size(); ++tile) {
    const std::int64_t position = support(SlotId(0), tile).position;
    const std::optional<std::int64_t> needed = sole_need(position);
    if (model_.tiles[tile] == 0 || !needed || model_.tiles[slots.value_at(0, *needed)] != 1) {
      continue;
    }
    for (Cases& converse : converses) converse.needs[*needed] = std::vector<Support>();
    for (const auto& [cell, cases] : of_cell_) {
      for (const Support& way : *cases.needs[position]) {
        converses[way.term.var].needs[*needed]->push_back({cases.hub, position});
      }
    }
  }
  builder_.blame(reason_);
  for (Cases& converse : converses) post_cases(builder_, std::move(converse));
}

}  // namespace pzl::backtrack

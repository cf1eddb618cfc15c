#include "engine/reasons/plain_reason.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/model/names.hpp"
#include "engine/normal/formula.hpp"
#include "engine/reasons/citation.hpp"
#include "engine/reasons/givens.hpp"
#include "engine/reasons/known_values.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {
namespace {

class PlainRuleFaults {
 public:
  PlainRuleFaults(const Model& model, const Stop& stop)
      : model_(model), stop_(stop), citations_(model), position_(given_position(model)) {}

  std::optional<PlainReason> first() {
    if (auto reason = rule_that_never_holds()) return reason;
    if (auto reason = cell_given_twice()) return reason;
    if (auto reason = tile_given_too_often()) return reason;
    return rule_broken_by_givens();
  }

 private:
  // "rule a < b (line 3)", "given sides(cell(2, 1)) == 3 (line 4)".
  std::string named(RuleId rule) const {
    return (is_given(model_.rules[rule]) ? "" : "rule ") + citations_.of(rule).brief();
  }

  PlainReason blame(RuleId rule, std::string_view because) const {
    return {fmt::format("the {} can never hold{}", named(rule), because),
            model_.rules[rule].span,
            {rule}};
  }

  // The pigeonhole argument, if it applies.
  std::optional<std::string> too_few_values(NodeId holds) const {
    const Graph& graph = model_.graph;
    if (graph.op(holds) != Op::Distinct) return std::nullopt;
    const std::span<const NodeId> terms = graph.operands(holds);
    Integer low = graph.low(terms[0]), high = graph.high(terms[0]);
    for (const NodeId term : terms) {
      low = std::min(low, graph.low(term));
      high = std::max(high, graph.high(term));
    }
    if (high - low + 1 >= terms.size()) return std::nullopt;
    return fmt::format(": {} needs {} different values and has only {}", list_text(model_, terms),
                       terms.size(), (high - low + 1).str());
  }

  // Tries every value of the one unknown that a rule reads, while the budget lasts.
  bool no_value_suits(NodeId holds, SlotId unknown) {
    if (operands_left_ <= 0) return false;
    Formula formula(model_, holds);
    for (SlotValue value = 0; value < model_.domain(unknown).values.size(); ++value) {
      operands_left_ -= static_cast<std::int64_t>(formula.cost()) + 1;
      trial_[unknown] = value;
      if (operands_left_ <= 0 || formula.holds(trial_)) return false;
    }
    return true;
  }

  std::optional<PlainReason> rule_that_never_holds() {
    const std::vector<SlotId> sole = sole_slots(model_);
    std::vector<bool> tried(model_.graph.size());
    for (const RuleId rule : rules_of_kind(model_, Rule::Kind::Require)) {
      stop_.throw_if_requested();
      const NodeId holds = model_.rules[rule].holds;
      if (tried[holds]) continue;
      tried[holds] = true;
      if (model_.graph.high(holds) == 0) return blame(rule, "");
      if (const auto because = too_few_values(holds)) return blame(rule, *because);
      if (model_.is_unknown(sole[holds]) && no_value_suits(holds, sole[holds])) {
        return blame(rule, fmt::format(", whichever value {} has", slot_name(model_, sole[holds])));
      }
    }
    return std::nullopt;
  }

  // The first given on each of these slots, which ascend, where it has one.
  std::vector<RuleId> givens_on(const std::vector<SlotId>& slots) const {
    std::vector<RuleId> givens;
    std::vector<bool> found(model_.slot_count());
    for (const RuleId rule : rules_of_kind(model_, Rule::Kind::Given)) {
      const std::optional<Choice> given = given_choice(model_, model_.rules[rule]);
      if (!given || found[given->slot] || !std::ranges::binary_search(slots, given->slot)) continue;
      found[given->slot] = true;
      givens.push_back(rule);
    }
    return givens;
  }

  // "the givens A = 1 and B = 1".
  std::string givens_text(const std::vector<RuleId>& givens) const {
    const auto entry = [&](std::size_t i) {
      const Choice given = *given_choice(model_, model_.rules[givens[i]]);
      return fmt::format("{} = {}", slot_name(model_, given.slot),
                         slot_value_name(model_, given.slot, given.value));
    };
    return (givens.size() == 1 ? "the given " : "the givens ") + in_prose(givens.size(), entry);
  }

  std::optional<PlainReason> cell_given_twice() const {
    for (const RuleId rule : rules_of_kind(model_, Rule::Kind::Given)) {
      const std::optional<Choice> given = given_choice(model_, model_.rules[rule]);
      if (!given || position_[given->slot] == given->value) continue;
      const std::vector<RuleId> both{givens_on({given->slot})[0], rule};
      return PlainReason{givens_text(both) + " clash: they are on one cell",
                         model_.rules[rule].span, both};
    }
    return std::nullopt;
  }

  std::optional<PlainReason> tile_given_too_often() const {
    if (model_.tiles.empty()) return std::nullopt;
    std::vector<std::vector<SlotId>> holders(model_.tiles.size());
    for (std::size_t cell = 0; cell < model_.cells.size(); ++cell) {
      const SlotValue tile = position_[cell];
      if (tile == kOpen) continue;
      holders[tile].emplace_back(cell);
      if (holders[tile].size() <= model_.tiles[tile]) continue;
      const std::vector<RuleId> givens = givens_on(holders[tile]);
      return PlainReason{fmt::format("{} clash: there {} only {} of that kind", givens_text(givens),
                                     model_.tiles[tile] == 1 ? "is" : "are",
                                     counted(model_.tiles[tile], "tile", plain_digits)),
                         model_.rules[givens.back()].span, givens};
    }
    return std::nullopt;
  }

  PlainReason broken(RuleId rule, const KnownValues& known) const {
    const NodeId holds = model_.rules[rule].holds;
    std::vector<std::vector<NodeId>> repeats;
    if (model_.graph.op(holds) == Op::Distinct)
      repeats = known.repeats(model_.graph.operands(holds));
    const std::vector<NodeId> culprits =
        repeats.empty() ? std::vector{holds} : std::vector{repeats[0][0], repeats[0][1]};
    std::vector<RuleId> rules = givens_on(slots_read(model_, culprits));
    if (rules.empty()) return blame(rule, "");
    std::string text = fmt::format("{} {} with the {}", givens_text(rules),
                                   rules.size() == 1 ? "clashes" : "clash", named(rule));
    if (repeats.empty()) text += ": " + breach_text(model_, known, rule);
    const Span span = model_.rules[rules.back()].span;
    rules.push_back(rule);
    return {text, span, rules};
  }

  std::optional<PlainReason> rule_broken_by_givens() const {
    if (rules_of_kind(model_, Rule::Kind::Given).empty()) return std::nullopt;
    const KnownValues known(model_, position_, stop_);
    for (const Rule::Kind kind : {Rule::Kind::Require, Rule::Kind::Clue}) {
      for (const RuleId rule : rules_of_kind(model_, kind)) {
        if (known.is_false(model_.rules[rule].holds)) return broken(rule, known);
      }
    }
    return std::nullopt;
  }

  const Model& model_;
  const Stop& stop_;
  Citations citations_;
  Assignment position_;
  Assignment trial_ = position_;
  std::int64_t operands_left_ = 5'000'000;
};

std::optional<PlainReason> empty_domain(const Model& model) {
  for (std::size_t slot = 0; slot < model.unknowns.size(); ++slot) {
    if (!model.domain(SlotId(slot)).values.empty()) continue;
    return PlainReason{
        slot_name(model, SlotId(slot)) + " has no value to take: its list of values is empty",
        domain_span(model, SlotId(slot))};
  }
  return std::nullopt;
}

}  // namespace

std::optional<PlainReason> plain_reason(const Model& model, const Stop& stop) {
  if (auto reason = empty_domain(model)) return reason;
  if (auto reason = plain_packing_reason(model, stop)) return reason;
  return PlainRuleFaults(model, stop).first();
}

}  // namespace pzl

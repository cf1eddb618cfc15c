#include "engine/count/slots/plan.hpp"

#include <array>
#include <bit>
#include <cassert>
#include <cmath>
#include <numeric>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/count/slots/board_orders.hpp"
#include "engine/normal/order/order_cost.hpp"

namespace pzl::layered {
namespace {

Word low_bits(unsigned width) { return (Word{1} << width) - 1; }

// The lowest shift at which `width` bits in a row are all set; 64 if there is none.
unsigned first_gap(Word unused, unsigned width) {
  for (unsigned found = 1; found < width;) {
    const unsigned step = std::min(found, width - found);
    unused &= unused >> step;
    found += step;
  }
  return std::countr_zero(unused);
}

bool can_meet(const TrackedRule& rule) { return rule.meeting || rule.scope.size() == 1; }

// Joining long counts would cost more than a second front saves.
bool has_short_counts(const std::vector<SlotId>& slots, const Options& options) {
  constexpr double kMostLogTuples = 1000;
  return options.log_tuples(slots) <= kMostLogTuples;
}

}  // namespace

Plan::Plan(RuleSet set, const Options& options)
    : rules_(std::move(set.rules)),
      fields_(rules_.size()),
      depth_of_(options.model().slot_count(), kUnread) {
  set.order.empty() ? choose_order(set, options) : follow_order(set.order);
  for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
    TrackedRule& one = rules_[rule];
    if (one.packed_width) one.width = one.packed_width(positions(rule)).value_or(one.width);
    if (one.steady_triples) fields_[rule].steady_triples = one.steady_triples(positions(rule));
  }
  list_touches();
  lay_out_fields();
  limit_backward_front(options);
}

void Plan::choose_order(RuleSet& set, const Options& options) {
  constexpr double kJunctionWeight = 1.5;
  std::vector<Scope> scopes = std::move(set.ties);
  std::vector<double> weights(scopes.size(), 1);
  std::ranges::move(set.junctions, std::back_inserter(scopes));
  weights.resize(scopes.size(), kJunctionWeight);
  OrderHints hints{.pruning = std::vector<double>(scopes.size())};
  for (const TrackedRule& rule : rules_) {
    scopes.push_back(rule.scope);
    weights.push_back(rule.weight);
    hints.pruning.push_back(rule.pruning);
    options.meter().spend(300 * rule.scope.size());
    for (const SlotId slot : rule.scope) depth_of_[slot] = 0;
  }

  // `closing_order` sees only the slots that some rule reads, numbered afresh.
  std::vector<SlotId> slots;
  for (SlotId slot(0); slot < depth_of_.size(); ++slot.index) {
    if (!fills(slot)) continue;
    depth_of_[slot] = static_cast<std::uint32_t>(slots.size());
    slots.push_back(slot);
    hints.choices.push_back(std::log2(options.count(slot)));
  }
  for (Scope& scope : scopes) {
    for (SlotId& slot : scope) slot = SlotId(depth_of_[slot]);
  }
  hints.both_ends =
      has_short_counts(slots, options) && std::all_of(rules_.begin(), rules_.end(), can_meet);
  hints.candidates = board_orders(options.model(), slots, options.meter());

  const auto adopt = [&](const std::vector<SlotId>& order) {
    follow_order(mapped(order, [&](SlotId index) { return slots[index]; }));
  };
  std::vector<SlotId> best = closing_order(slots.size(), scopes, weights, hints);
  adopt(best);
  if (packs_every_state()) return;

  // Numbered states are so much slower that several times as many packed ones are better.
  const RuleGraph graph(slots.size(), scopes);
  const OrderCost cost(graph, weights, hints);
  LogSize least = cost.of(best) + 2 * kDoubling;
  for (const std::vector<SlotId>& candidate : hints.candidates) {
    adopt(candidate);
    if (!packs_every_state() || cost.of(candidate) >= least) continue;
    best = candidate;
    least = cost.of(best);
  }
  adopt(best);
}

bool Plan::packs_every_state() const {
  for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
    if (rules_[rule].packed_width && !rules_[rule].packed_width(positions(rule))) return false;
  }
  return true;
}

void Plan::follow_order(const std::vector<SlotId>& order) {
  for (const TrackedRule& rule : rules_) {
    for (const SlotId slot : rule.scope) depth_of_[slot] = 0;
  }
  order_ = filtered(order, [&](SlotId slot) { return fills(slot); });
  for (std::uint32_t depth = 0; depth < order_.size(); ++depth) depth_of_[order_[depth]] = depth;
}

void Plan::list_touches() {
  first_touch_.assign(depths() + 1, 0);
  for (const TrackedRule& rule : rules_) {
    for (const SlotId slot : rule.scope) ++first_touch_[depth_of_[slot]];
  }
  std::partial_sum(first_touch_.begin(), first_touch_.end(), first_touch_.begin());
  touches_.resize(first_touch_.back());
  for (std::uint32_t rule = 0; rule < rules_.size(); ++rule) {
    for (std::uint32_t position = 0; position < rules_[rule].scope.size(); ++position) {
      const std::uint32_t depth = depth_of_[rules_[rule].scope[position]];
      touches_[--first_touch_[depth]] = {rule, position};
      fields_[rule].first_depth = std::min(fields_[rule].first_depth, depth);
      fields_[rule].last_depth = std::max(fields_[rule].last_depth, depth);
    }
  }
}

void Plan::lay_out_fields() {
  std::array<Word, kMostKeyWords> used{};
  for (std::size_t depth = 0; depth < depths(); ++depth) {
    for (const Touch& touch : touches(depth)) {
      const Field& field = fields_[touch.rule];
      if (field.last_depth != depth || field.first_depth == depth) continue;
      used[field.word] &= ~(low_bits(rules_[touch.rule].width) << field.shift);
    }
    for (const Touch& touch : touches(depth)) {
      Field& field = fields_[touch.rule];
      const unsigned width = rules_[touch.rule].width;
      if (field.first_depth != depth || field.last_depth == depth || width == 0) continue;
      while ((field.shift = first_gap(~used[field.word], width)) == 64) {
        if (++field.word == kMostKeyWords) throw GiveUp();
      }
      assert((used[field.word] & low_bits(width) << field.shift) == 0);
      used[field.word] |= low_bits(width) << field.shift;
      key_words_ = std::max<std::size_t>(key_words_, field.word + 1);
    }
  }
}

void Plan::limit_backward_front(const Options& options) {
  first_backward_depth_ = has_short_counts(order_, options) ? 0 : depths();
  for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
    if (can_meet(rules_[rule])) continue;
    first_backward_depth_ =
        std::max<std::size_t>(first_backward_depth_, fields_[rule].last_depth + 1);
  }
}

std::vector<std::uint32_t> Plan::positions(std::size_t rule) const {
  const Scope& scope = rules_[rule].scope;
  std::vector<std::uint32_t> order = indices(scope.size());
  std::ranges::sort(order, {}, [&](std::uint32_t at) { return depth_of_[scope[at]]; });
  return order;
}

}  // namespace pzl::layered

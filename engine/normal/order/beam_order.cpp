#include <bit>

#include "engine/normal/order/order_cost.hpp"

namespace pzl {
namespace {

using SlotSet = std::uint64_t;

// The best way found to fill one set of slots first.
struct Prefix {
  SlotSet slots = 0;
  OrderEstimate estimate;
  std::uint32_t parent = 0;  // In the layer before.
  std::uint32_t last = 0;

  // The cost so far, and open rules as a sign of the cost to come.
  LogSize rank() const { return estimate.total + estimate.states + estimate.open; }
};

class Beam {
 public:
  // Orders the slots in `usable`.
  Beam(const OrderCost& cost, SlotSet usable, std::size_t width)
      : cost_(cost), usable_(usable), scopes_(cost.graph().scope_count()), layers_{{Prefix()}} {
    for (std::size_t scope = 0; scope < scopes_.size(); ++scope) {
      for (const std::uint32_t slot : cost.graph().slots_of(scope)) {
        scopes_[scope] |= SlotSet{1} << slot;
      }
    }
    while (layers_.back()[0].slots != usable) {
      layers_.push_back(extensions(width));
    }
  }

  std::vector<SlotId> whole_order() const { return order_of(layers_.size() - 1, 0); }

  // The first slots that are cheapest together with filling the others from the far end.
  std::vector<SlotId> first_half() const {
    std::pair<std::size_t, std::size_t> best;
    LogSize least = INT64_MAX;
    for (std::size_t depth = 1; depth < layers_.size(); ++depth) {
      for (std::size_t at = 0; at < layers_[depth].size(); ++at) {
        const Prefix& prefix = layers_[depth][at];
        const LogSize total = log_add(prefix.estimate.total, paths(usable_ & ~prefix.slots));
        if (total >= least) continue;
        least = total;
        best = {depth, at};
      }
    }
    return order_of(best.first, best.second);
  }

 private:
  static bool is_better(const Prefix& a, const Prefix& b) {
    return a.rank() != b.rank() ? a.rank() < b.rank() : a.slots < b.slots;
  }

  // The best ways to add one slot, in order, with the cheapest kept for each set.
  std::vector<Prefix> extensions(std::size_t width) const {
    const std::vector<Prefix>& layer = layers_.back();
    std::vector<Prefix> best;
    best.reserve(width + 1);
    std::vector<OrderCost::Change> changes(scopes_.size());
    for (std::uint32_t parent = 0; parent < layer.size(); ++parent) {
      const Prefix& before = layer[parent];
      for (std::size_t scope = 0; scope < scopes_.size(); ++scope) {
        changes[scope] = cost_.rule(scope).change(std::popcount(scopes_[scope] & before.slots));
      }
      for (SlotSet left = usable_ & ~before.slots; left != 0; left &= left - 1) {
        const auto slot = static_cast<std::uint32_t>(std::countr_zero(left));
        Prefix next{before.slots | SlotSet{1} << slot, before.estimate, parent, slot};
        cost_.step(next.estimate, slot, [&](std::uint32_t scope) { return changes[scope]; });
        if (best.size() == width && !is_better(next, best.back())) continue;
        const auto twin = std::ranges::find(best, next.slots, &Prefix::slots);
        if (twin != best.end() && twin->rank() <= next.rank()) continue;
        if (twin != best.end() || best.size() == width)
          best.erase(twin != best.end() ? twin : twin - 1);
        best.insert(std::upper_bound(best.begin(), best.end(), next, is_better), next);
      }
    }
    return best;
  }

  // The ways to fill these slots that keep the rules among them.
  LogSize paths(SlotSet slots) const {
    LogSize ways = 0;
    for (SlotSet left = slots; left != 0; left &= left - 1) {
      ways += cost_.choices(std::countr_zero(left));
    }
    for (std::size_t scope = 0; scope < scopes_.size(); ++scope) {
      if ((scopes_[scope] & ~slots) == 0) ways -= cost_.rule(scope).pruning;
    }
    return ways;
  }

  std::vector<SlotId> order_of(std::size_t depth, std::size_t at) const {
    std::vector<SlotId> order(depth);
    for (; depth > 0; --depth) {
      order[depth - 1] = SlotId(layers_[depth][at].last);
      at = layers_[depth][at].parent;
    }
    return order;
  }

  const OrderCost& cost_;
  SlotSet usable_;
  std::vector<SlotSet> scopes_;
  std::vector<std::vector<Prefix>> layers_;  // Per depth.
};

}  // namespace

std::vector<std::vector<SlotId>> beam_orders(const OrderCost& cost, std::size_t width) {
  SlotSet left = ~SlotSet{0} >> (kMostBeamSlots - cost.graph().slot_count());
  const Beam beam(cost, left, width);
  if (!cost.both_ends()) return {beam.whole_order()};
  std::vector<SlotId> order = beam.first_half();
  for (const SlotId slot : order) left ^= SlotSet{1} << slot;
  const std::vector<SlotId> rest = Beam(cost, left, width).whole_order();
  order.insert(order.end(), rest.rbegin(), rest.rend());
  return {beam.whole_order(), order};
}

}  // namespace pzl

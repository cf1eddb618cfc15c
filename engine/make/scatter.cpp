#include "engine/make/scatter.hpp"

#include "base/lists.hpp"
#include "engine/backtrack/compile/compile.hpp"
#include "engine/make/dive.hpp"

namespace pzl {
namespace {

using backtrack::Store;

bool obey(Store& store, const Part& forced) {
  store.schedule_all();
  for (const Choice& choice : forced) {
    const auto position = store.network().slots.position_of(choice.slot, choice.value);
    const backtrack::Term x = store.positions(choice.slot);
    if (position && !(choice.denied ? store.remove(x, *position) : store.fix(x, *position)))
      return false;
  }
  return store.propagate();
}

std::int64_t draw_position(const Store& store, SlotId slot, Random& random) {
  constexpr std::uint64_t kMostCounted = 1024;
  const backtrack::Term x = store.positions(slot);
  const bool is_wide = store.size(x) > kMostCounted;
  std::int64_t position = store.low(x);
  const std::size_t count = is_wide ? store.high(x) - position + 1 : store.size(x);
  std::size_t place = draw_value(store.network().slots.model(), slot, count, random);
  if (is_wide) return store.next(x, position - 1 + static_cast<std::int64_t>(place));
  for (; place > 0; --place) position = store.next(x, position);
  return position;
}

// Returns false at a dead end.
bool demand_value(Store& store, SlotId slot, Random& random, Part& part) {
  constexpr int kMostTries = 16;
  const backtrack::Term x = store.positions(slot);
  for (int tries = 0; tries < kMostTries && !store.fixed(slot); ++tries) {
    const std::int64_t position = draw_position(store, slot, random);
    const Store::Mark before = store.mark();
    if (store.fix(x, position) && store.propagate()) {
      part.push_back({slot, store.network().slots.value_at(slot, position)});
      return true;
    }
    store.undo(before);
    if (!store.remove(x, position) || !store.propagate()) return false;
  }
  return true;
}

}  // namespace

std::vector<SlotId> visible_slots(const Model& model) {
  return indices_where<SlotId>(model.slot_count(),
                               [&](SlotId slot) { return !model.is_helper(slot); });
}

Scatter::Scatter(Compiled& puzzle)
    : puzzle_(puzzle),
      network_(backtrack::compile_network(puzzle.problem(), {.stop = &puzzle.stop()})) {}

Part Scatter::demands(const Part& forced, Work budget, Random& random) const {
  Store store(network_, puzzle_.stop());
  Part part;
  std::vector<SlotId> slots = visible_slots(puzzle_.model());
  bool alive = obey(store, forced);
  for (; alive && !slots.empty() && store.work() < budget; slots.pop_back()) {
    puzzle_.stop().throw_if_requested();
    std::swap(slots.back(), slots[random.below(slots.size())]);
    alive = demand_value(store, slots.back(), random, part);
  }
  if (!alive) loosen(part);
  return part;
}

}  // namespace pzl

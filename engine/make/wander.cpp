#include "engine/make/wander.hpp"

#include "base/lists.hpp"
#include "engine/explain/rivals.hpp"
#include "engine/model/checker.hpp"

namespace pzl {
namespace {

// With no objective and no helpers, and with the solutions that are as good as this one.
Model plain_rules(const Model& original, const Assignment& solution) {
  Model model = original;
  if (model.objective) {
    const Integer cost = node_values(model, solution)[model.objective->cost];
    model = with_cost_at_most(std::move(model), cost);
  }
  model.helper_unknowns.clear();
  model.helper_pieces = false;
  return model;
}

}  // namespace

Assignment wander(Compiled& puzzle, const SolveOptions& options, Assignment solution,
                  Random& random, Work price) {
  const Model& original = puzzle.model();
  const Model model = plain_rules(original, solution);
  Compiled rules(model, puzzle.stop(), puzzle.policy());
  Batch batch(rules, {.engine = options.engine, .memory = options.memory, .limit = 1});
  Rivals rivals(rules, options.engine,
                make_learner(rules.problem(), rules.learner_options(options.memory)));
  Demand demand{options.forced};
  const auto is_met = [&] {
    bool met = false;
    const SolutionVisitor keep = [&](const Assignment& found) {
      return solution = found, met = true;
    };
    const auto search = [&](Work turn) -> std::size_t {
      return rivals.list(batch, demand.part, keep, turn) || met;
    };
    const auto learn = [&](Work turn) -> std::size_t {
      const Attempt attempt = rivals.decide(demand, turn);
      if (attempt.solution) keep(*attempt.solution);
      return !attempt.gave_up;
    };
    rivals.race(search, learn, price);
    return met;
  };
  const auto covers = cover_values(model);
  const auto draw = [&](SlotId slot) -> SlotValue {
    if (!model.is_unknown(slot)) {
      const std::vector<SlotValue>& values = covers[model.covered_cell(slot)];
      return values[random.below(values.size())];
    }
    const std::size_t size = model.domain(slot).values.size();
    if (model.regions != Regions::ByValue || slot >= model.cells.size())
      return static_cast<SlotValue>(random.below(size));
    std::size_t value = random.below(6);
    while (random.below(4) == 0) value += random.below(4);
    return static_cast<SlotValue>(value % size);
  };
  auto slots = indices_where<SlotId>(solution.size(),
                                     [&](SlotId slot) { return !original.is_helper(slot); });
  for (; !slots.empty() && rivals.work() < 32 * price; slots.pop_back()) {
    std::swap(slots.back(), slots[random.below(slots.size())]);
    const SlotId slot = slots.back();
    for (int tries = 0; tries < 4; ++tries) {
      demand.part.push_back({slot, draw(slot)});
      if (solution[slot] == demand.part.back().value || is_met()) break;
      demand.part.pop_back();
    }
  }
  return solution;
}

}  // namespace pzl

#include "engine/make/wander.hpp"

#include "engine/explain/rivals.hpp"
#include "engine/make/dive.hpp"
#include "engine/make/scatter.hpp"
#include "engine/model/checker.hpp"

namespace pzl {
namespace {

// With no objective and no helpers, and with the solutions that are as good as this one.
Model plain_rules(Model model, const Assignment& solution) {
  if (model.objective) {
    const Integer cost = node_values(model, solution)[model.objective->cost];
    model = with_cost_at_most(std::move(model), cost);
  }
  model.helper_unknowns.clear();
  model.helper_pieces = false;
  return model;
}

// It compiles the rules afresh and has a ledger of its own, so no other run has a say in its turns.
class Wanderer {
 public:
  Wanderer(const Compiled& puzzle, const SolveOptions& options, Assignment solution)
      : model_(plain_rules(puzzle.model(), solution)),
        covers_(cover_values(model_)),
        rules_(model_, puzzle.stop(), puzzle.policy()),
        batch_(rules_, {.engine = options.engine, .memory = options.memory, .limit = 1}),
        rivals_(rules_, options.engine,
                make_learner(rules_.problem(), rules_.learner_options(options.memory))),
        demand_{options.forced},
        solution_(std::move(solution)) {
    if (rules_.suits_clauses()) rivals_.favour_learner();
  }

  Assignment wander(std::vector<SlotId> slots, Random& random, Work price) {
    constexpr Work kMostPrices = 16;
    constexpr int kTriesPerSlot = 4;
    for (; !slots.empty() && rivals_.work() < kMostPrices * price; slots.pop_back()) {
      std::swap(slots.back(), slots[random.below(slots.size())]);
      for (int tries = 0; tries < kTriesPerSlot; ++tries) {
        const Choice& choice = demand_.part.emplace_back(draw(slots.back(), random));
        if (solution_[choice.slot] == choice.value || meet_demand(price)) break;
        demand_.part.pop_back();
      }
    }
    return solution_;
  }

 private:
  Choice draw(SlotId slot, Random& random) const {
    if (model_.is_unknown(slot)) {
      const std::size_t count = model_.domain(slot).values.size();
      return {slot, static_cast<SlotValue>(draw_value(model_, slot, count, random))};
    }
    const std::vector<SlotValue>& covers = covers_[model_.covered_cell(slot)];
    return {slot, covers[random.below(covers.size())]};
  }

  bool meet_demand(Work budget) {
    bool is_met = false;
    const SolutionVisitor keep = [&](const Assignment& found) {
      solution_ = found;
      return is_met = true;
    };
    const auto search = [&](Work turn) -> std::size_t {
      return rivals_.list(batch_, demand_.part, keep, turn) || is_met;
    };
    const auto learn = [&](Work turn) -> std::size_t {
      const Attempt attempt = rivals_.decide(demand_, turn);
      if (attempt.solution) keep(*attempt.solution);
      return !attempt.gave_up;
    };
    rivals_.race(search, learn, budget);
    return is_met;
  }

  const Model model_;
  const std::vector<std::vector<SlotValue>> covers_;
  Compiled rules_;
  Batch batch_;
  Rivals rivals_;
  Demand demand_;
  Assignment solution_;  // It meets the demand.
};

}  // namespace

Assignment wander(const Compiled& puzzle, const SolveOptions& options, Assignment solution,
                  Random& random, Work price) {
  return Wanderer(puzzle, options, std::move(solution))
      .wander(visible_slots(puzzle.model()), random, price);
}

}  // namespace pzl

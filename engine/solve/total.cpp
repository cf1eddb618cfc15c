#include "engine/solve/total.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/mapped.hpp"
#include "engine/solve/components.hpp"
#include "engine/symmetry/group.hpp"

namespace pzl {

// A puzzle's count, as far as a first look at each component gives it.
struct Factors {
  struct Component : Variant {
    using Variant::Variant;
    std::vector<SlotId> slots;  // In the whole puzzle.
  };

  std::size_t components = 0;
  Integer product = 1;                            // Of those that were quick to count.
  std::vector<std::unique_ptr<Component>> large;  // Each has a solution.
};

namespace {

Task counting_task(const Cut& cut, const Query& query, const TotalRequest& request) {
  Task task{.jobs = jobs_of(cut),
            .question = request.question,
            .enough = request.enough,
            .with_deciders = true};
  if (cut.sectors.size() > 1) task.uncut = {{query.options.forced}};
  task.watch = [&request](double share, const Tallies& tallies) {
    request.report(share, tallies.total.found);
    return !request.enough || tallies.total.found < *request.enough;
  };
  return task;
}

bool may_rearrange(const SolveOptions& options) { return options.memo && options.forced.empty(); }

std::optional<Cut> best_cut(Compiled& puzzle, const Query& query, const TotalRequest& request) {
  std::optional<Cut> cut;
  if (may_rearrange(query.options)) cut = cut_by_renaming(puzzle.problem());
  if (!cut && request.cut) cut = *request.cut;
  if (!cut && may_rearrange(query.options) && has_anchors(puzzle.model())) {
    try {
      cut = cut_by_anchors(puzzle.model(), respected_of(puzzle.symmetries(UpTo::Symmetry)));
    } catch (const Refusal&) {
      return std::nullopt;  // There are too many motions, and nobody asked for them.
    }
  }
  return cut && !cut->method.empty() ? cut : std::nullopt;
}

// A cut is looked for only if the first round does not end the count.
Total count_connected(Compiled& puzzle, Query& query, const TotalRequest& request) {
  std::unique_ptr<Schedule> schedule;
  Total total;
  const auto run = [&](double until) {
    const Schedule::Status status = schedule->run(until);
    total = {std::max(total.solutions, schedule->tallies().total.found),
             status == Schedule::Status::Finished};
    return status == Schedule::Status::Paused;
  };
  try {
    schedule = std::make_unique<Schedule>(
        puzzle, query, counting_task(no_cut(query.options.forced), query, request));
    const Policy& policy = puzzle.policy();
    if (!run(policy.first_round + (1 + policy.compile_cost) * puzzle.reading_work())) return total;
    if (const std::optional<Cut> cut = best_cut(puzzle, query, request)) {
      puzzle.ledger().note_saving("search cut by " + cut->method);
      if (cut->sectors.empty()) return {0, true};
      schedule.reset();
      schedule = std::make_unique<Schedule>(puzzle, query, counting_task(*cut, query, request));
    }
    run(HUGE_VAL);
  } catch (const Stopped&) {
    if (schedule) total.solutions = std::max(total.solutions, schedule->tallies().total.found);
  }
  return total;
}

// Throws Stopped if it cannot be finished.
Factors find_factors(Compiled& puzzle, Query& query) {
  Components components(puzzle.model(), puzzle.stop());
  Factors factors{components.size()};
  if (components.size() <= 1) return factors;
  std::vector<Integer> counts;
  std::vector<std::size_t> unknown;
  for (std::size_t at = 0; at < components.size(); ++at) {
    puzzle.stop().throw_if_requested();
    const std::optional<Integer> count = components.count_directly(at);
    if (count == 0) return {components.size(), 0};
    count ? counts.push_back(*count) : unknown.push_back(at);
  }
  for (const std::size_t at : unknown) {
    auto component = std::make_unique<Factors::Component>(components.model_of(at), puzzle);
    component->slots = components.slots_of(at);
    const Total total =
        count_connected(component->puzzle, query, {.question = Question::One, .enough = 1});
    if (total.solutions == 0 && !total.whole) throw Stopped();
    if (total.solutions == 0) return {components.size(), 0};
    total.whole ? counts.push_back(total.solutions) : factors.large.push_back(std::move(component));
  }
  factors.product = product_of(counts);
  return factors;
}

// Null if the puzzle is all of a piece.
const Factors* factors_of(Compiled& puzzle, Query& query) {
  // A component's model knows nothing of helpers, nor that a table can count its solutions.
  if (!may_rearrange(query.options) || puzzle.ties || puzzle.model().has_helpers()) return nullptr;
  const Factors& factors =
      *puzzle.factors.get([&] { return std::make_shared<Factors>(find_factors(puzzle, query)); });
  if (factors.components <= 1) return nullptr;
  query.short_cut = 0;
  puzzle.ledger().note_saving(fmt::format("{} components multiplied", factors.components));
  return &factors;
}

}  // namespace

Total count_total(Compiled& puzzle, Query& query, const TotalRequest& request) {
  const Factors* factors = factors_of(puzzle, query);
  if (!factors) return count_connected(puzzle, query, request);
  Integer product = factors->product;
  const auto large = static_cast<double>(factors->large.size());
  for (std::size_t done = 0; done < factors->large.size(); ++done) {
    TotalRequest scaled{.question = request.question};
    if (request.enough) scaled.enough = ceil_div(*request.enough, product);
    scaled.report = [&](double share, const Integer& found) {
      request.report((static_cast<double>(done) + share) / large,
                     product * std::max<Integer>(found, 1));
    };
    const Total total = count_connected(factors->large[done]->puzzle, query, scaled);
    product *= std::max<Integer>(total.solutions, 1);
    if (!total.whole) return {product, false};
  }
  return {product, true};
}

Cut cut_for_total(Compiled& puzzle, const Query& query, const SymmetryPlan& plan) {
  const TotalRequest request{plan.symmetries.empty() ? nullptr : &plan.cut};
  return best_cut(puzzle, query, request).value_or(no_cut(query.options.forced));
}

std::vector<Job> jobs_of(const Cut& cut) {
  return mapped(cut.sectors, [](const Sector& sector) { return Job{sector.part, sector.weight}; });
}

bool add_symmetric_solutions(Compiled& puzzle, const SymmetryPlan& plan, const Query& query,
                             Integer& sum) {
  // These models have rules of our own making, which may suit another engine than the one asked
  // for.
  Query aside(query.options);
  aside.options.engine = EngineKind::Auto;
  puzzle.ledger().note_saving("Burnside's lemma");
  const Cut whole = no_cut();
  try {
    return std::ranges::all_of(kindreds_of(plan.symmetries, puzzle.stop()), [&](Kindred kindred) {
      const std::optional<Model> model = model_fixed_by(puzzle.model(), *kindred.first);
      if (!model) return true;
      Compiled fixed(*model, puzzle);
      const Total total = count_total(fixed, aside, {.cut = &whole});
      sum += total.solutions * kindred.count;
      return total.whole;
    });
  } catch (const Stopped&) {
    return false;
  }
}

std::optional<OtherComponents> count_other_components(Compiled& puzzle, Query& query) {
  const Factors* factors = factors_of(puzzle, query);
  if (!factors) return std::nullopt;
  OtherComponents others{factors->product};
  const auto largest = std::ranges::max_element(
      factors->large, {}, [](const auto& component) { return component->puzzle.reading_work(); });
  for (const auto& component : factors->large) {
    if (component == *largest) {
      others.open = component->slots;
      continue;
    }
    const Total total = count_connected(component->puzzle, query, {});
    if (!total.whole) throw Stopped();
    others.product *= total.solutions;
  }
  return others;
}

bool has_empty_component(Compiled& puzzle, Query& query) {
  const Factors* factors = factors_of(puzzle, query);
  return factors && factors->product == 0;
}

}  // namespace pzl

#include "engine/solve/total.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/mapped.hpp"
#include "engine/solve/components.hpp"
#include "engine/solve/cut_count.hpp"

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
  CutCount count(puzzle, query, request);
  try {
    const Sector whole{query.options.forced};
    Cut cut = no_cut(whole.part);
    count.start(cut, whole);
    const Policy& policy = puzzle.policy();
    const double first_look =
        policy.first_round + (1 + policy.compile_cost) * puzzle.reading_work();
    if (!count.run(first_look)) return count.total();
    if (const std::optional<Cut> quick = best_cut(puzzle, query, request)) {
      count.start(cut = *quick, whole);
      if (cut.sectors.empty()) return count.total();
    }
    Refuter refuter(puzzle, query, cut);
    if (request.question == Question::All) {
      RuleCut rules(puzzle, query, cut);
      while (count.take_turns(rules)) {
        if (count.total().solutions == 0 && refuter.take_turn(count.work())) return {0, true};
      }
    }
    if (count.is_paused() && count.total().solutions == 0 && refuter.race(count.schedule())) {
      return {0, true};
    }
    count.run(HUGE_VAL);
  } catch (const Stopped&) {
    return count.total();
  }
  return count.total();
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

Opening open_total(Compiled& puzzle, const Query& query, const SymmetryPlan& plan, double most) {
  const TotalRequest request{plan.symmetries.empty() ? nullptr : &plan.cut};
  const Cut known = best_cut(puzzle, query, request).value_or(no_cut(query.options.forced));
  Query aside(query.options);
  aside.options.threads = 1;
  RuleCut rules(puzzle, aside, known);
  // Parts that the rules make alike may differ in the sizes of their classes.
  if (plan.may_have_symmetric_solutions() || !rules.is_open() || rules.next_turn() >= most) {
    return {known};
  }
  CutCount count(puzzle, aside, request);
  try {
    count.start(known, rules.trunk());
    while (count.take_turns(rules) && rules.wants_more() && rules.next_turn() < most) continue;
  } catch (const Stopped&) {
    return {rules.cut()};
  }
  return {rules.cut(), count.total(), rules.wants_more() && !rules.cut().method.empty()};
}

std::vector<Job> jobs_of(const Cut& cut) {
  return mapped(cut.sectors, [](const Sector& sector) {
    return Job{.part = sector.part, .weight = sector.weight, .size = sector.size};
  });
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

// Layered counts of short texts, and the brute force that they are held against.
#pragma once

#include <algorithm>

#include "base/hash.hpp"
#include "dsl/load.hpp"
#include "engine/count/slots/slot_count.hpp"
#include "engine/model/checker.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/layered.hpp"

namespace pzl {

inline constexpr std::size_t kPlenty = std::size_t{1} << 30;

inline Model counted_model(const std::string& text) {
  Loaded loaded = load({.name = "test.pzl", .bytes = text});
  REQUIRE(loaded.ok());
  return std::move(loaded.model);
}

// A middling count that meets no limit is done again in slices, on one thread and on several.
inline CountProgress count_by_slots(const Problem& problem, const Part& part,
                                    const CountLimits& limits) {
  CountProgress whole = count_to_the_end(*make_slot_counter(problem, part, limits));
  if (whole.state != CountState::Finished || whole.states < 150 || whole.work > 1'000'000)
    return whole;
  CountLimits split{.bytes = kPlenty, .slice_states = 1 + whole.states / 1000};
  const CountProgress alone = count_to_the_end(*make_slot_counter(problem, part, split));
  split.threads = 3;
  const CountProgress shared = count_to_the_end(*make_slot_counter(problem, part, split));
  CHECK(shown(alone) == shown(whole));
  CHECK(shown(shared) == shown(whole));
  CHECK(alone.states == whole.states);
  CHECK(shared.work == alone.work);
  return whole;
}

inline CountProgress count_text(const std::string& text, const CountLimits& limits = {kPlenty}) {
  const Model model = counted_model(text);
  return count_by_slots(normalise(model), {}, limits);
}

// Every assignment of the unknowns that the checker accepts.
inline std::vector<Assignment> solutions_by_checker(const Model& model) {
  std::vector<Assignment> found;
  Assignment values(model.slot_count());
  for (SlotId slot(0); slot < values.size();) {
    if (is_solution(model, values)) found.push_back(values);
    for (slot = SlotId(0); slot < values.size(); ++slot.index) {
      if (++values[slot] < model.domain(slot).values.size()) break;
      values[slot] = 0;
    }
  }
  return found;
}

inline Part random_part(const Model& model, Random& random) {
  Part part(random.below(5));
  for (Choice& choice : part) {
    choice.slot = SlotId(random.below(model.slot_count()));
    choice.value = static_cast<SlotValue>(random.below(model.domain(choice.slot).values.size()));
    choice.denied = random.below(2) == 0;
  }
  return part;
}

inline bool lies_in(const Part& part, const Assignment& values) {
  return std::all_of(part.begin(), part.end(), [&](const Choice& choice) {
    return (values[choice.slot] == choice.value) != choice.denied;
  });
}

}  // namespace pzl

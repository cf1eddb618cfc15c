// From a problem to its matrix. Each rule gets the cheapest form that holds it:
//
//   it reads one slot                        drops options (normal/presolve.hpp)
//   a cell's cover and its value             drops options (packing.cpp)
//   distinct, a count, tiles, copies         items (natural.cpp, packing.cpp)
//   it has few tuples                        a table (encodings.cpp, tables.cpp)
//   a long sum, remainder or runs            a chain of steps (automata.cpp)
//   anything else                            a check during the search
#include <algorithm>

#include "engine/cover/compile/chain_options.hpp"
#include "engine/cover/compile/steps.hpp"
#include "engine/cover/cover.hpp"
#include "engine/normal/presolve.hpp"

namespace pzl {

Matrix compile_cover(const Problem& problem, const Stop& stop, Work budget) {
  Draft draft(problem.model, stop, budget);
  std::vector<std::uint32_t> rules =
      apply_one_slot_rules(problem, draft, [&](SlotId slot, const std::vector<SlotValue>& kept) {
        for (const SlotValue value : draft.values(slot)) {
          if (!std::ranges::binary_search(kept, value)) draft.drop(draft.atom(slot, value));
        }
      });
  std::erase_if(rules, [&](std::uint32_t index) {
    const Constraint& rule = problem.constraints[index];
    if (sole_slot_of(rule.terms, draft.sole_slots()) != kNoSlot) return false;
    if (!Formula(problem.model, rule).holds({})) draft.refute(reason_of(rule));
    return true;
  });
  drop_unfit_placements(draft);
  apply_one_cell_rules(draft, problem, rules);
  add_piece_items(draft);
  add_tile_items(draft);
  std::erase_if(rules, [&](std::uint32_t index) {
    return add_natural_items(draft, problem.constraints[index]);
  });
  Encodings encodings = encode_rules(draft, problem, rules);
  drop_unfit_placements(draft);

  // No atom is dropped from here on.
  const Tables tables = sort_tables(draft, std::move(encodings.chains));
  OptionWriter writer(draft);
  ChainOptions chain_options(draft, writer, tables.reading);
  const auto first_slot_item = static_cast<std::uint32_t>(draft.items().size());
  write_slot_options(draft, writer, tables.deciding, encodings.order);
  chain_options.write();
  Matrix matrix = writer.finish(first_slot_item);
  matrix.checks = std::move(encodings.checks);
  matrix.work = draft.work();
  return matrix;
}

}  // namespace pzl

#include "engine/solve/burnside.hpp"

#include <algorithm>

#include "engine/symmetry/group.hpp"

namespace pzl {

KeptCounter by_fixed_models(Compiled& puzzle) {
  return [&puzzle](Query& query, const Symmetry& motion) -> Total {
    const std::optional<Model> model = model_fixed_by(puzzle.model(), motion);
    if (!model) return {0, true};
    Compiled fixed(*model, puzzle);
    const Cut whole = no_cut();
    return count_total(fixed, query, {.cut = &whole});
  };
}

bool add_symmetric_solutions(Compiled& puzzle, const Query& query,
                             const std::vector<Symmetry>& motions, const KeptCounter& count_kept,
                             Integer& sum) {
  // These models have rules of our own making, which may suit another engine than the one asked
  // for.
  Query aside(query.options);
  aside.options.engine = EngineKind::Auto;
  puzzle.ledger().note_saving("Burnside's lemma");
  try {
    return std::ranges::all_of(kindreds_of(motions, puzzle.stop()), [&](Kindred kindred) {
      const Total total = count_kept(aside, *kindred.first);
      sum += total.solutions * kindred.count;
      return total.whole;
    });
  } catch (const Stopped&) {
    return false;
  }
}

Outcome count_classes(Compiled& puzzle, Query& query, const std::vector<Symmetry>& motions,
                      const std::function<Total(TotalRequest)>& count_all,
                      const KeptCounter& count_kept) {
  const Integer order = motions.size() + 1;
  const std::optional<Integer>& limit = query.options.limit;
  TotalRequest request{.question = question_of(limit)};
  if (limit) request.enough = (*limit - 1) * order + 1;
  request.report = [&](double share, const Integer& found) {
    query.report(share, ceil_div(found, order));
  };
  const Total total = count_all(request);
  Integer sum = total.solutions;
  const Stats main = puzzle.ledger().read();
  const bool whole =
      total.whole && (sum == 0 || motions.empty() || !count_kept ||
                      add_symmetric_solutions(puzzle, query, motions, count_kept, sum));
  puzzle.ledger().note_answer(main.engine, main.instruction_set, 0);
  if (whole && floor_mod(sum, order) != 0) {
    throw std::logic_error("the counts of symmetric solutions do not add up");
  }
  return query.outcome(ceil_div(sum, order), whole ? std::optional(total.solutions) : std::nullopt);
}

}  // namespace pzl

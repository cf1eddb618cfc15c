#include "engine/solve/batch.hpp"

#include <algorithm>
#include <utility>

#include "engine/solve/schedule.hpp"
#include "engine/symmetry/classes.hpp"

namespace pzl {

Batch::Batch(Compiled& puzzle, SolveOptions options)
    : puzzle_(puzzle),
      query_(std::move(options)),
      is_empty_(is_plainly_empty(puzzle, query_)),
      symmetries_(puzzle.symmetries(query_.options.up_to)),
      method_(puzzle.first_method(query_.options.engine)) {
  const Model& model = puzzle.model();
  if (!model.objective && !model.has_helpers() && query_.options.engine != EngineKind::Sat) {
    search_ = puzzle.engine(method_).make_batch_search();
    query_.engine = engine_name(method_, query_.options.engine);
  }
  query_.options.memory /= std::max(1U, std::exchange(query_.options.threads, 1));
  query_.options.on_progress = {};
}

Batch::~Batch() {
  if (!search_) return;
  const Engine& engine = puzzle_.engine(method_);
  puzzle_.ledger().note_effort(method_name(method_), effort_);
  puzzle_.ledger().note_answer(engine.name(), engine.instruction_set(), effort_.nodes);
}

Outcome Batch::run(const Part& forced, const SolutionVisitor* visit) {
  if (is_empty_) return query_.outcome(0, 0);
  if (!search_) return run_alone(forced, visit);
  const SolveOptions& options = query_.options;
  std::optional<SolutionClasses> classes;
  if (!symmetries_.empty()) classes.emplace(puzzle_.model(), all_of(symmetries_), forced);
  std::uint64_t kept = 0;
  bool wanted = true;
  const auto keep = [&](const Assignment& solution) {
    if (classes && !classes->is_least(solution)) return true;
    ++kept;
    return wanted = (!visit || (*visit)(solution)) && (!options.limit || kept < *options.limit);
  };
  const SolutionVisitor sift = std::cref(keep);
  const bool sifts = visit || classes || options.limit;
  const Work glance = std::min(as_work(puzzle_.policy().batch_glance), options.effort);
  const Stopwatch watch;
  Walk rest;
  Integer found;
  Work work = 0;
  try {
    rest.resume(*search_, forced);
    // Once a solution is shown, the order is settled.
    while (!rest.finished() && wanted && work < (visit && kept > 0 ? options.effort : glance)) {
      puzzle_.stop().throw_if_requested();
      const Stretch stretch =
          rest.advance(*search_, std::clamp<Work>(glance, 1, kTurnWork), sifts ? &sift : nullptr);
      found += stretch.solutions;
      effort_.nodes += stretch.nodes;
      work += stretch.work;
    }
  } catch (const Stopped&) {
    wanted = false;
  }
  effort_.work += work;
  effort_.seconds += watch.seconds();
  const bool whole = rest.finished() && wanted;
  if (whole || !wanted || work >= options.effort) {
    return query_.outcome(sifts ? kept : found, whole ? std::optional(found) : std::nullopt);
  }
  puzzle_.ledger().note_choice("schedule one run of a batch: it has outlasted its first look");
  return run_alone(forced, visit);
}

Outcome Batch::run_alone(const Part& forced, const SolutionVisitor* visit) {
  SolveOptions alone = query_.options;
  alone.forced = forced;
  return visit ? list_solutions(puzzle_, alone, *visit) : count_solutions(puzzle_, alone);
}

}  // namespace pzl

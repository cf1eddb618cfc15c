#include "engine/long_run/long_run.hpp"

#include <algorithm>

#include "engine/long_run/worklist.hpp"
#include "engine/symmetry/classes.hpp"

namespace pzl {
namespace {

bool all_done(const std::vector<Portion>& portions) {
  return std::ranges::all_of(portions, [](const Portion& p) { return p.done.has_value(); });
}

double share_done(const std::vector<Portion>& portions) {
  double share = 0;
  for (const Portion& portion : portions) share += portion.done ? portion.share : 0;
  return share;
}

// Within a sector, only the motions that keep it need be tried.
Job job_of(const Portion& portion, const SymmetryPlan& plan, const Sector* sector, bool lists) {
  Job job{portion.part, portion.weight, {}, portion.class_size};
  if (portion.class_size != 0) return job;
  const SolutionClasses classes(plan.model, sector ? sector->remaining : all_of(plan.symmetries));
  job.class_size_of = [classes, alike = sector ? sector->weight.small() : 1](
                          const Assignment& solution) { return classes.size(solution) * alike; };
  if (lists) job.keep = [classes](const Assignment& found) { return classes.is_least(found); };
  return job;
}

}  // namespace

LongRun::LongRun(Compiled& puzzle, const SolveOptions& options)
    : puzzle_(puzzle), query_(options), plan_(puzzle, options) {
  if (!plan_.cut.method.empty()) puzzle.ledger().note_saving("search cut by " + plan_.cut.method);
  query_.engine = engine_name(puzzle.first_method(options.engine), options.engine);
}

bool LongRun::has_enough(const ClassTally& tally) const {
  return query_.options.limit && fewest_classes_in(tally) >= *query_.options.limit;
}

Task LongRun::task_of(std::vector<Portion>& portions, std::span<const Sector* const> sectors,
                      Which which, const std::function<void()>& on_watch) {
  Task task;
  std::vector<Portion*> open;
  const bool is_empty = !all_done(portions) && is_plainly_empty(puzzle_, query_);
  for (std::size_t at = 0; at < portions.size(); ++at) {
    Portion& portion = portions[at];
    if (is_empty && !portion.done) portion.done.emplace();
    if (portion.done || which == (portion.class_size ? Which::Unknown : Which::Known)) continue;
    open.push_back(&portion);
    task.jobs.push_back(
        job_of(portion, plan_, sectors.empty() ? nullptr : sectors[at], which == Which::Both));
  }
  task.watch = [=, this, earlier = tally_of(portions), before = share_done(portions),
                marked = std::size_t{0}](double share, const Tallies& tallies) mutable {
    for (; marked < tallies.whole; ++marked) open[marked]->done = tallies.of_job[marked];
    ClassTally so_far = earlier;
    add_tally(so_far, tallies.total.by_class_size);
    query_.report(before + share * (1 - before), fewest_classes_in(so_far));
    on_watch();
    return !has_enough(so_far);
  };
  return task;
}

void LongRun::play(Hand& hand, const SolutionVisitor* visit) {
  for (const Which which : {visit ? Which::Both : Which::Known, Which::Unknown}) {
    Task task = task_of(hand.portions, hand.sectors, which);
    task.visit = visit;
    if (task.jobs.empty()) continue;
    if (Schedule(puzzle_, query_, std::move(task)).run() != Schedule::Status::Finished) return;
  }
}

// A schedule chooses, and finishes what it can. A search that it settles on goes through the rest
// in small portions, until it has overrun its estimate; then the choice is made again.
void LongRun::work_through(std::vector<Portion>& portions, const Saver& save) {
  // Saves come quickly at first, so that even a run that keeps being killed gets somewhere.
  constexpr double kFirstPause = 0.05, kLongestPause = 2;
  Stopwatch since_save;
  double pause = kFirstPause;
  const auto save_if_due = [&] {
    if (since_save.seconds() < pause) return;
    since_save = {};
    pause = std::min(2 * pause, kLongestPause);
    save(portions);
  };
  const auto search = [&](Method method, double budget) {
    Worklist worklist(portions, plan_, puzzle_, method);
    worklist.run(query_.options.threads, as_work(budget), [&] {
      portions = worklist.snapshot();
      const ClassTally so_far = tally_of(portions);
      query_.report(share_done(portions), fewest_classes_in(so_far));
      save_if_due();
      return !has_enough(so_far);
    });
    portions = worklist.snapshot();
  };
  const Policy& policy = puzzle_.policy();
  try {
    for (double round = 0; !all_done(portions) && !has_enough(tally_of(portions));) {
      puzzle_.stop().throw_if_requested();
      Task task = task_of(portions, {}, Which::Known, save_if_due);
      if (task.jobs.empty()) task = task_of(portions, {}, Which::Unknown, save_if_due);
      if (task.jobs.empty()) break;
      auto schedule = std::make_unique<Schedule>(puzzle_, query_, std::move(task));
      if (schedule->settle(round * policy.least_share_for_all) == Schedule::Status::Finished)
        continue;
      round = std::max({1.0, policy.long_round, 2 * round, 2 * schedule->remaining()});
      const Method method = schedule->leader();
      schedule.reset();
      // Only a stop or the limit leaves a layered count in the lead.
      search(is_layered(method) ? puzzle_.first_method(query_.options.engine) : method, round);
    }
  } catch (const Stopped&) {
    return save(portions);
  }
  save(portions);
}

Outcome LongRun::outcome(const std::vector<Portion>& portions) {
  const ClassTally tally = tally_of(portions);
  return query_.outcome(fewest_classes_in(tally),
                        all_done(portions) ? std::optional(solutions_in(tally)) : std::nullopt);
}

}  // namespace pzl

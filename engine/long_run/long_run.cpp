#include "engine/long_run/long_run.hpp"

#include <algorithm>

#include "base/mapped.hpp"
#include "engine/long_run/worklist.hpp"
#include "engine/solve/burnside.hpp"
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

LongRun::LongRun(Compiled& puzzle, const SolveOptions& options, std::optional<Shard> shard)
    : puzzle_(puzzle),
      query_(options),
      plan_(puzzle, options),
      shard_(shard.value_or(Shard())),
      counts_total_(!shard && plan_.respected) {
  if (!plan_.cut.method.empty()) puzzle.ledger().note_saving("search cut by " + plan_.cut.method);
  query_.engine = engine_name(puzzle.first_method(options.engine), options.engine);
}

Portion LongRun::whole() const {
  return {{}, 1, plan_.may_have_symmetric_solutions() ? kAnySize : plan_.order()};
}

// One solution of the other components stands for them all.
std::optional<Portion> LongRun::pin_other_components() {
  const std::optional<OtherComponents> others = count_other_components(puzzle_, query_);
  if (!others) return std::nullopt;
  Portion portion = whole();
  if (others->open.empty()) {
    portion.done = ClassTally{{portion.class_size, others->product}};
    return portion;
  }
  // A weight says that the parts are alike in their classes too, which a pin would make untrue.
  if (portion.class_size == kAnySize) return std::nullopt;
  portion.weight = others->product;
  const SolutionVisitor pin = [&](const Assignment& solution) {
    for (SlotId slot(0); slot < puzzle_.model().slot_count(); ++slot.index) {
      if (!std::ranges::binary_search(others->open, slot))
        portion.part.push_back({slot, solution[slot]});
    }
    return false;
  };
  list_solutions(puzzle_, {.engine = query_.options.engine, .limit = 1}, pin);
  puzzle_.stop().throw_if_requested();
  return portion;
}

Hand LongRun::deal() {
  Hand hand = pzl::deal(plan_, puzzle_, shard_);
  if (!counts_total_ || is_plainly_empty(puzzle_, query_)) return hand;
  hand.sectors.clear();
  if (const std::optional<Portion> pinned = pin_other_components()) {
    hand.portions = {*pinned};
    return hand;
  }
  const Opening opening = open_total(puzzle_, query_, plan_, puzzle_.policy().long_cut);
  const Cut& cut = opening.cut;
  if (opening.total.whole) {
    hand.portions = {whole()};
    add_tally(hand.portions[0].done.emplace(), {{whole().class_size, opening.total.solutions}});
    return hand;
  }
  if (!cut.method.empty()) puzzle_.ledger().note_saving("search cut by " + cut.method);
  double all = 0;
  for (const Sector& sector : cut.sectors) all += sector.size;
  hand.portions = mapped(cut.sectors, [&, size = whole().class_size](const Sector& sector) {
    return Portion{sector.part, sector.weight, size, sector.size / all};
  });
  return hand;
}

Integer LongRun::fewest_classes(const ClassTally& tally) const {
  return std::max(fewest_classes_in(tally), ceil_div(solutions_in(tally), plan_.order()));
}

bool LongRun::has_enough(const ClassTally& tally) const {
  return query_.options.limit && fewest_classes(tally) >= *query_.options.limit;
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
  if (counts_total_ && open.size() > 1) task.uncut = {job_of(whole(), plan_, nullptr, false)};
  task.watch = [=, this, earlier = tally_of(portions), before = share_done(portions),
                marked = std::size_t{0}](double share, const Tallies& tallies) mutable {
    ClassTally so_far = earlier;
    if (tallies.jobs.size() == open.size()) {
      for (; marked < tallies.whole; ++marked) open[marked]->done = tallies.of_job[marked];
      add_tally(so_far, tallies.total.by_class_size);
    }
    query_.report(before + share * (1 - before), fewest_classes(so_far));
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
// in small portions, beside the layered counts, until it has overrun its estimate. Returns the work
// that the search was given.
double LongRun::play_round(std::vector<Portion>& portions, double last_round, const Saver& offer) {
  const Policy& policy = puzzle_.policy();
  const std::vector<Portion>* latest = &portions;
  const auto on_watch = [&] { offer(*latest); };
  Task task = task_of(portions, {}, Which::Known, on_watch);
  if (task.jobs.empty()) task = task_of(portions, {}, Which::Unknown, on_watch);
  if (task.jobs.empty()) return last_round;
  Schedule schedule(puzzle_, query_, std::move(task));
  const auto ends = [](Schedule::Status status) { return status == Schedule::Status::Finished; };
  bool finished = ends(schedule.settle(last_round * policy.least_share_for_all));
  if (!finished && schedule.remaining() < policy.long_portion) {
    finished = ends(schedule.settle(2 * policy.long_portion));
  }

  double round = last_round;
  if (!finished) {
    round = std::max({1.0, policy.long_round, 2 * round, 2 * schedule.remaining()});
    // Only a stop or the limit leaves a layered count in the lead.
    const Method method = is_layered(schedule.leader())
                              ? puzzle_.first_method(query_.options.engine)
                              : schedule.leader();
    // The schedule's task still marks `portions`.
    std::vector<Portion> searched = portions;
    latest = &searched;
    Worklist worklist(searched, plan_, puzzle_, method);
    const unsigned threads = query_.options.threads;
    worklist.run(threads, as_work(round), [&] {
      searched = worklist.snapshot();
      const ClassTally so_far = tally_of(searched);
      query_.report(share_done(searched), fewest_classes(so_far));
      offer(searched);
      finished =
          ends(schedule.share_with_layers(static_cast<double>(worklist.take_work()) / threads));
      return !finished && !has_enough(so_far);
    });
    if (!finished) portions = worklist.snapshot();
  }
  if (finished && counts_total_ && !all_done(portions)) {
    // A layered count has been through the uncut whole.
    portions = {whole()};
    portions[0].done = schedule.tallies().of_job[0];
  }
  return round;
}

void LongRun::work_through(std::vector<Portion>& portions, const Saver& save) {
  // Saves come quickly at first, so that even a run that keeps being killed gets somewhere.
  constexpr double kFirstPause = 0.05, kLongestPause = 2;
  Stopwatch since_save;
  double pause = kFirstPause;
  const Saver save_if_due = [&](const std::vector<Portion>& latest) {
    if (since_save.seconds() < pause) return;
    since_save = {};
    pause = std::min(2 * pause, kLongestPause);
    save(latest);
  };
  for (Portion& portion : portions) {
    if (counts_total_ && portion.class_size == 0) portion.class_size = kAnySize;
    if (!counts_total_ && portion.done && portion.done->contains(kAnySize)) portion.done.reset();
  }
  try {
    for (double round = 0; !all_done(portions) && !has_enough(tally_of(portions));) {
      puzzle_.stop().throw_if_requested();
      round = play_round(portions, round, save_if_due);
    }
  } catch (const Stopped&) {
    return save(portions);
  }
  save(portions);
}

std::optional<Integer> LongRun::count_symmetric(const std::vector<Portion>& portions) {
  Integer sum;
  if (!all_done(portions) || !tally_of(portions).contains(kAnySize)) return std::nullopt;
  if (!add_symmetric_solutions(puzzle_, query_, plan_.symmetries, by_fixed_models(puzzle_), sum)) {
    return std::nullopt;
  }
  return sum;
}

Outcome LongRun::outcome(const std::vector<Portion>& portions,
                         const std::optional<Integer>& symmetric) {
  const ClassTally tally = tally_of(portions);
  const Integer total = solutions_in(tally);
  if (!all_done(portions) || (tally.contains(kAnySize) && !symmetric)) {
    return query_.outcome(fewest_classes(tally), std::nullopt);
  }
  if (!tally.contains(kAnySize)) return query_.outcome(fewest_classes(tally), total);
  if (floor_mod(total + *symmetric, plan_.order()) != 0) {
    throw std::logic_error("the counts of symmetric solutions do not add up");
  }
  return query_.outcome(floor_div(total + *symmetric, plan_.order()), total);
}

}  // namespace pzl

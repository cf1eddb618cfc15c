#include "engine/solve/rule_cut.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/wording.hpp"

namespace pzl {

RuleCut::RuleCut(Compiled& puzzle, Query& query, Cut known, bool counts)
    : puzzle_(puzzle),
      query_(query),
      policy_(puzzle.policy()),
      counts_(counts),
      cut_(std::move(known)),
      trunk_(cut_.sectors.size() == 1 ? cut_.sectors[0] : Sector{query.options.forced}),
      next_turn_(policy_.symmetry_after + policy_.symmetry_reading * puzzle.reading_work()) {
  for (const Sector& sector : cut_.sectors)
    share_ = std::min(share_, 1 / sector.weight.to_double());
}

// The table of best values holds the solutions of the uncut puzzle.
bool RuleCut::is_open() const {
  if (!cutter_) return query_.options.memo && !puzzle_.ties;
  return !cutter_->is_finished() || policy_.cut_gain * cutter_->share() < share_;
}

void RuleCut::look(double until, double search) {
  const orbits::Cutter::Options options{static_cast<std::size_t>(policy_.most_sectors),
                                        query_.options.memory / 8, policy_.many_symmetries,
                                        counts_};
  if (!cutter_) cutter_.emplace(puzzle_.problem(), query_.options.forced, options, puzzle_.stop());
  const Stopwatch watch;
  const double before = cutter_->work();
  cutter_->run(until, policy_.split_share * search / share_);
  wants_more_ = cutter_->work() >= until && cutter_->work() < policy_.symmetry_share * search;
  const Work spent = as_work(cutter_->work() - before);
  query_.spend(spent);
  puzzle_.ledger().note_effort("symmetry", {spent, 0, watch.seconds()});
}

bool RuleCut::improve_on(const Schedule& schedule, double work) {
  next_turn_ = 2 * work + 1;
  const double remaining = schedule.remaining();
  const bool merges = is_layered(schedule.leader());
  if (merges && work + remaining < policy_.short_layers) return false;
  look(policy_.symmetry_share * std::min(work, remaining), remaining);
  // What it has already cut away is no reason to go on, but one case is cheap to narrow.
  const auto allowance = [&] {
    const double left = cutter_->is_on_trunk() ? 1 : merges ? 0 : cutter_->share() / share_;
    const double earned = policy_.advance_per_halving * -std::log2(cutter_->share());
    const double advance = std::min(earned + (cutter_->is_on_trunk() ? policy_.trunk_advance : 0),
                                    policy_.symmetry_advance);
    return std::min(policy_.symmetry_share * left * remaining, advance * work);
  };
  for (bool is_busy = cutter_->has_met_symmetry(); is_busy && cutter_->work() < allowance();) {
    const double step = std::min(allowance(), 1.5 * cutter_->work() + 1);
    look(step, remaining);
    is_busy = cutter_->work() >= step;
  }
  if (merges) {
    return adopt_if(cutter_->trunk().weight.to_double() >
                    policy_.trunk_gain * trunk_.weight.to_double());
  }
  // A new start loses the work so far.
  const double anew = cutter_->share() * (1 + schedule.work() / remaining);
  return adopt_if(policy_.cut_gain * anew < share_);
}

bool RuleCut::improve_beside(double work) {
  next_turn_ = 2 * work + 1;
  look(policy_.symmetry_share * work, HUGE_VAL);
  if (cutter_->order() >= policy_.many_symmetries) {
    look(cutter_->is_on_trunk() ? work : policy_.cut_share * work, HUGE_VAL);
  }
  return adopt_if(policy_.cut_gain * cutter_->share() < policy_.cut_share * share_);
}

bool RuleCut::adopt_if(bool pays) {
  if (!pays && !cutter_->has_refuted()) return false;
  cut_ = cutter_->cut();
  share_ = cutter_->share();
  // An estimate of classes samples a tree without this cut.
  if (query_.options.up_to != UpTo::None) query_.short_cut = 0;
  puzzle_.ledger().note_choice(
      fmt::format("cut by the rules' {:.3g} symmetries: {}, with about {:.2g} of the search",
                  cutter_->order(), counted(cut_.sectors.size(), "sector"), share_));
  if (cutter_->trunk().weight > trunk_.weight) trunk_ = cutter_->trunk();
  return true;
}

}  // namespace pzl

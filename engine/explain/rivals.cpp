#include "engine/explain/rivals.hpp"

#include <algorithm>

namespace pzl {

Rivals::Rivals(Compiled& puzzle, EngineKind engine, std::unique_ptr<Learner> learner)
    : puzzle_(puzzle), learner_(std::move(learner)) {
  const Policy& policy = puzzle.policy();
  if (puzzle.model().has_pieces()) home_advantage_ = policy.away_from_home * policy.away_from_home;
  // A search starts again in each turn, so its turns are long and grow quickly.
  searching_ = {.is_in = engine != EngineKind::Sat,
                .least_turn = policy.batch_glance * home_advantage_,
                .growth = 3};
  // The learner starts in debt, so that a small puzzle is over before any clause is written.
  learning_ = {.is_in = engine == EngineKind::Sat || engine == EngineKind::Auto,
               .least_turn = policy.least_turn,
               .growth = policy.growth,
               .spent = policy.deciders_after};
}

bool Rivals::race(const Route& search, const Route& learn, Work budget) {
  const auto most = static_cast<double>(budget);
  const double search_until = searching_.spent + most, learn_until = learning_.spent + most;
  while (true) {
    Side& side = next_side();
    const bool searches = &side == &searching_;
    const double left = (searches ? search_until : learn_until) - side.spent;
    if (left < 1) return false;
    try {
      if (give_turn(side, searches ? search : learn, budget == kNoBudget ? HUGE_VAL : left))
        return true;
    } catch (const Refusal& refusal) {
      if (searches || !searching_.is_in) throw;
      puzzle_.ledger().note_choice(std::string("drop sat: ") + refusal.what());
      learning_.is_in = false;
      learner_.reset();
    }
  }
}

// Their work is in inverse proportion to the price of their answers, but neither is ever shut out.
Rivals::Side& Rivals::next_side() {
  if (!searching_.is_in || !learning_.is_in) return searching_.is_in ? searching_ : learning_;
  const double least_share = puzzle_.policy().least_share_for_few;
  const double dearer = (searching_.price() + 1) / (learning_.price() + 1) / home_advantage_;
  const double handicap = std::min(std::max(dearer, least_share), 1 / least_share);
  return searching_.spent * handicap < learning_.spent ? searching_ : learning_;
}

bool Rivals::give_turn(Side& side, const Route& route, double most) {
  double turn = std::max({side.least_turn, side.growth * side.in_vain, side.last_answer * 2, 1.0});
  if (!searching_.is_in || !learning_.is_in) turn = HUGE_VAL;
  turn = std::min(turn, most);
  const double before = meter();
  const std::size_t settled = route(turn == HUGE_VAL ? kNoBudget : as_work(turn));
  // Neither counts what it takes to put the question and to read the answer.
  const double work = meter() - before + puzzle_.reading_work() / 4 + 1;
  side.spent += settled > 0 ? work : std::max(work, turn == HUGE_VAL ? 0 : turn);
  side.settled += static_cast<double>(settled);
  side.in_vain = settled > 0 ? 0 : side.in_vain + std::max(work, turn);
  if (settled > 0) side.last_answer = work;
  return settled > 0;
}

// Rises by all the work that is done for the puzzle, and by that of compiling it or a variant.
double Rivals::meter() const {
  double work = batch_work_;
  puzzle_.ledger().write([&](const Stats& stats) {
    for (const auto& entry : stats.methods) work += static_cast<double>(entry.second.work);
    for (const auto& entry : stats.compiled)
      work += static_cast<double>(entry.second.times) * puzzle_.reading_work();
  });
  return work;
}

bool Rivals::list(Batch& batch, const Part& part, const SolutionVisitor& visit, Work budget) {
  const Work before = batch.work();
  batch.set_effort(budget);
  const bool saw_all = batch.run(part, &visit).status == Outcome::Status::Complete;
  batch_work_ += static_cast<double>(batch.work() - before);
  if (!saw_all) puzzle_.stop().throw_if_requested();
  return saw_all;
}

Attempt Rivals::decide(const Demand& demand, Work budget) {
  const Stopwatch watch;
  const Stats::Effort before{learner_->work(), learner_->nodes()};
  const Verdict verdict = learner_->decide(demand, budget);
  const std::uint64_t conflicts = learner_->nodes() - before.nodes;
  Ledger& ledger = puzzle_.ledger();
  ledger.note_effort(method_name(Method::Sat),
                     {learner_->work() - before.work, conflicts, watch.seconds()});
  if (verdict == Verdict::Paused) return {.gave_up = true};
  ledger.note_answer("sat", "scalar", conflicts);
  if (verdict == Verdict::None) return {};
  return {learner_->solution()};
}

}  // namespace pzl

#include "engine/explain/rivals.hpp"

#include <algorithm>

namespace pzl {

Rivals::Rivals(Compiled& puzzle, EngineKind engine, std::unique_ptr<Learner> learner)
    : puzzle_(puzzle), learner_(std::move(learner)) {
  constexpr double kPackingTurns = 64;
  const Policy& policy = puzzle.policy();
  // A search starts again in each turn, so its turns are long and grow quickly.
  searching_ = {
      .is_in = engine != EngineKind::Sat,
      .least_turn = policy.batch_glance * (puzzle.model().has_pieces() ? kPackingTurns : 1),
      .growth = 3};
  // The learner starts in debt, so that a small puzzle is over before any clause is written.
  learning_ = {.is_in = engine == EngineKind::Sat || engine == EngineKind::Auto,
               .least_turn = policy.least_turn,
               .growth = policy.growth,
               .clock = policy.deciders_after};
}

void Rivals::replace_learner(std::unique_ptr<Learner> learner) {
  if (learning_.is_in) learner_ = std::move(learner);
}

bool Rivals::race(const Route& search, const Route& learn, Work budget) {
  const auto most = static_cast<double>(budget);
  const double search_until = searching_.spent + most, learn_until = learning_.spent + most;
  if (favours_learner_) {
    const double head_start = puzzle_.policy().head_start * puzzle_.reading_work();
    searching_.clock = std::max(searching_.clock, learning_.clock + head_start);
  }
  while (true) {
    const bool searches =
        !learning_.is_in || (searching_.is_in && searching_.clock < learning_.clock);
    Side& side = searches ? searching_ : learning_;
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

// The side whose answers cost more gets less in proportion, but is never shut out. The first
// answers bear the cost of compiling, so a side that has had little work is given the benefit of
// the doubt.
double Rivals::handicap(const Side& side) const {
  const Policy& policy = puzzle_.policy();
  const bool learns = &side == &learning_;
  const double dearer = side.price() / (learns ? searching_ : learning_).price();
  const double trial = policy.batch_glance + 32 * puzzle_.reading_work();
  const double handicap = learns && puzzle_.model().has_pieces()
                              ? dearer * policy.away_from_home * policy.away_from_home
                              : std::min(dearer, side.spent / trial);
  return std::max(1.0, std::min(handicap, 1 / policy.least_share_for_few));
}

bool Rivals::give_turn(Side& side, const Route& route, double most) {
  double turn = std::max({side.least_turn, side.growth * side.in_vain, side.last_answer * 2, 1.0});
  if (!searching_.is_in || !learning_.is_in) turn = HUGE_VAL;
  turn = std::min(turn, most);
  const double before = meter();
  const std::size_t settled = route(turn == HUGE_VAL ? kNoBudget : as_work(turn));
  // Neither counts what it takes to put the question and to read the answer.
  double work = meter() - before + puzzle_.reading_work() / 4 + 1;
  if (settled == 0 && turn != HUGE_VAL) work = std::max(work, turn);

  constexpr double kMemory = 0.75;
  side.recent_work = kMemory * side.recent_work + work;
  side.recently_settled = kMemory * side.recently_settled + static_cast<double>(settled);
  side.spent += work;
  side.clock += work * handicap(side);
  side.in_vain = settled > 0 ? 0 : side.in_vain + work;
  if (settled > 0) side.last_answer = work;
  if (settled > 0 && &side == &searching_) favours_learner_ = false;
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

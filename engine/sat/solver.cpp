#include "engine/sat/solver.hpp"

#include <algorithm>
#include <cmath>

namespace pzl::sat {
namespace {

// CaDiCaL does not tell how much it propagates, so work is reckoned from what it does tell.
constexpr Work kWorkToStart = 30'000, kWorkPerLiteral = 40, kWorkPerDecision = 200;
constexpr Work kWorkPerSolvedVariable = 30, kWorkPerLearntLiteral = 100;

Work work_per_conflict(std::int64_t clauses) {
  return 2000 + static_cast<Work>(150 * std::sqrt(static_cast<double>(clauses)));
}

}  // namespace

Solver::Solver(const Stop& stop, Tally& tally, Work sweep, bool sprints)
    : stop_(stop), tally_(tally), sweep_(sweep) {
  if (sprints) {
    sprinter_.emplace();
  } else {
    start_cadical();
  }
}

void Solver::start_cadical() {
  sprinter_.reset();
  cadical_.emplace();
  cadical_->set("quiet", 1);
  cadical_->set("profile", 0);  // It would read the clock.
  cadical_->set("terminateint", 0);
  cadical_->set("lucky", 0);    // It would try its guesses again after each cut.
  cadical_->set("phase", 0);    // Low values first.
  cadical_->set("reverse", 1);  // The slots first, in their order.
  cadical_->connect_terminator(this);
  cadical_->connect_learner(this);
  tally_.work += kWorkToStart;
  give_cadical(std::exchange(sprinted_, {}));
  for (const Literal literal : preferred_) cadical_->phase(literal);
}

void Solver::read(Circuit& circuit) {
  variables_ = circuit.variable_count();
  const Literals clauses = circuit.take_clauses();
  if (!sprinter_) return give_cadical(clauses);
  sprinted_.insert(sprinted_.end(), clauses.begin(), clauses.end());
  sprinter_->add(variables_, clauses);
  tally_.work += kWorkPerLiteral / 4 * clauses.size();
}

void Solver::give_cadical(const Literals& clauses) {
  if (variables_ > cadical_->vars()) cadical_->reserve(variables_);
  for (const Literal literal : clauses) {
    cadical_->add(literal);
    if (literal == 0) stop_.throw_if_requested();
  }
  tally_.work += kWorkPerLiteral * clauses.size();
}

void Solver::prefer(Literals literals) {
  std::erase_if(literals, is_constant);
  const Literals earlier = std::exchange(preferred_, std::move(literals));
  if (sprinter_) return sprinter_->prefer(preferred_);
  for (const Literal literal : earlier) cadical_->unphase(literal);
  for (const Literal literal : preferred_) cadical_->phase(literal);
}

Verdict Solver::sprint(Literals assumptions, Work deadline) {
  constexpr Work kLongestSprint = 10'000'000;
  std::erase(assumptions, kTrue);
  const Tally before{sprinter_->work(), sprinter_->conflicts()};
  const Work budget = std::min(kLongestSprint, deadline - std::min(deadline, tally_.work));
  const Verdict verdict = sprinter_->solve(assumptions, before.work + budget, stop_);
  tally_.work += sprinter_->work() - before.work;
  tally_.conflicts += sprinter_->conflicts() - before.conflicts;
  return verdict;
}

Verdict Solver::solve(const Literals& assumptions, Work deadline) {
  constexpr int kSatisfiable = 10, kUnsatisfiable = 20;
  assumed_false_ = std::ranges::count(assumptions, kFalse) > 0;
  if (assumed_false_) return Verdict::None;
  if (sprinter_ && sprinter_->conflicts() > kMostSprinted) start_cadical();
  if (sprinter_) return sprint(assumptions, deadline);
  for (const Literal literal : assumptions) {
    if (literal != kTrue) cadical_->assume(literal);
  }
  deadline_ = deadline;
  is_due_ = false;
  work_per_conflict_ = sweep_ + work_per_conflict(cadical_->irredundant() + cadical_->redundant());
  tally_.work += kWorkPerSolvedVariable * static_cast<Work>(cadical_->vars());
  const int status = cadical_->solve();
  if (status == kSatisfiable) return Verdict::Solution;
  if (status == kUnsatisfiable) return Verdict::None;
  stop_.throw_if_requested();
  return Verdict::Paused;
}

bool Solver::holds(Literal literal) {
  if (is_constant(literal)) return literal == kTrue;
  if (sprinter_) return sprinter_->holds(std::abs(literal)) == (literal > 0);
  return (cadical_->val(std::abs(literal)) > 0) == (literal > 0);
}

bool Solver::is_fact(Literal literal) const {
  if (is_constant(literal)) return literal == kTrue;
  return sprinter_ ? sprinter_->is_fact(literal) : cadical_->fixed(literal) > 0;
}

bool Solver::is_to_blame(Literal assumption) {
  return !assumed_false_ && cadical_->failed(assumption);
}

std::size_t Solver::learnt_bytes() const {
  constexpr std::size_t kPerClause = 110, kPerLiteral = 8;
  if (sprinter_) return sizeof(Literal) * sprinter_->size();
  const std::size_t length = learnt_literals_ / (learnt_clauses_ + 1);
  return static_cast<std::size_t>(cadical_->redundant()) * (kPerClause + kPerLiteral * length);
}

// It is asked before each decision, and before each step of simplifying.
bool Solver::terminate() {
  tally_.work += kWorkPerDecision;
  return is_due_ || stop_.requested();
}

// Pausing only here makes sure that each call learns something.
bool Solver::learning(int size) {
  ++tally_.conflicts;
  ++learnt_clauses_;
  learnt_literals_ += size;
  tally_.work += work_per_conflict_ + kWorkPerLearntLiteral * static_cast<Work>(size);
  is_due_ = tally_.work >= deadline_;
  return false;
}

}  // namespace pzl::sat

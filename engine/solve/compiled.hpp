// One puzzle, ready for any number of questions. Each of its forms is made when it is first needed,
// and then kept.
#pragma once

#include <memory>
#include <variant>

#include "base/once.hpp"
#include "base/refusal.hpp"
#include "engine/backtrack/backtracker.hpp"
#include "engine/cover/matrix.hpp"
#include "engine/reasons/plain_reason.hpp"
#include "engine/sat/learner.hpp"
#include "engine/solve/method.hpp"
#include "engine/solve/policy.hpp"
#include "engine/solve/stats.hpp"
#include "engine/symmetry/symmetries.hpp"

namespace pzl {

struct Factors;
struct Ties;
struct Variant;

// Threads may share it. Whatever makes a form throws Stopped on request.
class Compiled {
 public:
  // The model, the stop and the policy must outlive it.
  Compiled(const Model& model, const Stop& stop, const Policy& policy = Policy::standard());
  Compiled(const Model& model, BacktrackOptions steering,
           const Policy& policy = Policy::standard());
  // A model that is made to answer a question about `parent`, whose ledger it shares.
  Compiled(const Model& model, const Compiled& parent);

  const Model& model() const { return model_; }
  const Stop& stop() const { return *steering_.stop; }
  const Policy& policy() const { return policy_; }
  Ledger& ledger() const { return *ledger_; }

  // The same rules with no objective, and with helpers as ordinary slots. It may be this one.
  Compiled& rules_alone();

  // Why there is no solution, if that can be seen without a search.
  const std::optional<PlainReason>& plain_reason();
  const Problem& problem();
  const std::vector<Symmetry>& symmetries(UpTo up_to);
  // Throws Refusal if it would be too large.
  const Matrix& matrix();
  bool matrix_fits();
  // The work of compiling it, whether or not that is done already; nothing if it is over `budget`.
  std::optional<Work> matrix_work(Work budget);
  const Backtracker& backtracker();
  // For a method that is a search. Throws Refusal if the puzzle does not fit it.
  const Engine& engine(Method method);
  // The same, but each solution comes once, however its helpers can be filled in.
  const Engine& visible_engine(Method method);
  LearnerOptions learner_options(std::size_t bytes) const { return {&stop(), bytes}; }

  // Whether the rules are exact cover by nature.
  bool suits_matrix();
  // Whether they are logic, counts and short comparisons, on which learning does well.
  bool suits_clauses();
  // A guess from the kind of rules, unless an engine is asked for. It is always a search.
  Method first_method(EngineKind asked);
  // What it may cost just to make the forced moves.
  double reading_work() const { return reading_work_; }

  Once<std::shared_ptr<Factors>> factors;    // See total.cpp.
  Once<std::shared_ptr<Variant>> best_only;  // See best.cpp.
  // Set if its solutions are the best ones of another puzzle.
  std::shared_ptr<const Ties> ties;

 private:
  template <class Make>
  auto timed(const char* form, Make make);
  const std::variant<Matrix, Refusal>& matrix_or_refusal(Work budget = UINT64_MAX);

  const Model& model_;
  const BacktrackOptions steering_;
  const Policy& policy_;
  std::shared_ptr<Ledger> ledger_ = std::make_shared<Ledger>();
  double reading_work_ = 0;

  Once<std::optional<PlainReason>> plain_reason_;
  Once<Problem> problem_;
  std::vector<Constraint> rule_by_rule_;  // Before any were gathered. Symmetry is proved on these.
  std::array<Once<std::vector<Symmetry>>, 3> symmetries_;
  Once<bool> suits_matrix_, suits_clauses_;
  Once<std::variant<Matrix, Refusal>> matrix_;
  Once<Backtracker> backtracker_;
  std::array<Once<std::unique_ptr<Engine>>, kMethods> engines_, visible_engines_;
  Once<std::shared_ptr<Variant>> rules_alone_;
};

// A model that is made to answer a question about `parent`, and its compiled form.
struct Variant {
  Variant(Model made, const Compiled& parent) : model(std::move(made)), puzzle(model, parent) {}

  const Model model;
  Compiled puzzle;
};

}  // namespace pzl

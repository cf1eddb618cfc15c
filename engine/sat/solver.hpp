// CaDiCaL, with its work counted. A Sprinter may go first, until it has grown too large.
#pragma once

#include <cadical.hpp>

#include "engine/sat/sprinter.hpp"

namespace pzl::sat {

struct Tally {
  Work work = 0;
  std::uint64_t conflicts = 0;
};

class Solver final : CaDiCaL::Terminator, CaDiCaL::Learner {
 public:
  static constexpr std::uint64_t kMostSprinted = 10'000;  // Conflicts.

  // It adds to the tally. `sweep` is the work of a conflict beyond the usual.
  Solver(const Stop& stop, Tally& tally, Work sweep, bool sprints);

  // Takes the clauses that the circuit has made since the last call.
  void read(Circuit& circuit);
  // Where it is free to, it makes these true. They replace the earlier ones.
  void prefer(Literals literals);
  // It pauses at the first conflict after the tally's work reaches the deadline.
  Verdict solve(const Literals& assumptions, Work deadline);

  // These hold until the next `read`. After Verdict::Solution:
  bool holds(Literal literal);
  // After Verdict::None, whether the proof used an assumption. Not for one that sprints.
  bool is_to_blame(Literal assumption);

  // Whether it has found that the literal holds, whatever is assumed.
  bool is_fact(Literal literal) const;

  // About what the clauses that it has learnt take.
  std::size_t learnt_bytes() const;

 private:
  void start_cadical();
  void give_cadical(const Literals& clauses);
  Verdict sprint(Literals assumptions, Work deadline);
  bool terminate() override;
  bool learning(int size) override;
  void learn(int /*literal*/) override {}

  const Stop& stop_;
  Tally& tally_;
  Work sweep_;
  // It has one of the two.
  std::optional<Sprinter> sprinter_;
  std::optional<CaDiCaL::Solver> cadical_;
  Literal variables_ = 0;
  Literals sprinted_;  // The clauses that CaDiCaL has yet to get.
  Literals preferred_;
  Work deadline_ = 0, work_per_conflict_ = 0;
  std::uint64_t learnt_clauses_ = 0, learnt_literals_ = 0;
  bool is_due_ = false, assumed_false_ = false;
};

}  // namespace pzl::sat

// CaDiCaL, with its work counted.
#pragma once

#include <cadical.hpp>

#include "engine/sat/circuit.hpp"
#include "engine/search/decider.hpp"

namespace pzl::sat {

struct Tally {
  Work work = 0;
  std::uint64_t conflicts = 0;
};

class Solver final : CaDiCaL::Terminator, CaDiCaL::Learner {
 public:
  // It adds to the tally. `sweep` is the work of a conflict beyond the usual.
  Solver(const Stop& stop, Tally& tally, Work sweep);

  // Takes the clauses that the circuit has made since the last call.
  void read(Circuit& circuit);
  // Where it is free to, it makes these true. They replace the earlier ones.
  void prefer(Literals literals);
  // It pauses at the first conflict after the tally's work reaches the deadline.
  Verdict solve(const Literals& assumptions, Work deadline);

  // These hold until the next `read`. After Verdict::Solution:
  bool holds(Literal literal);
  // After Verdict::None, whether the proof used an assumption.
  bool is_to_blame(Literal assumption);

  // Whether it has found that the literal holds, whatever is assumed.
  bool is_fact(Literal literal) const;

  // About what the clauses that it has learnt take.
  std::size_t learnt_bytes() const;

 private:
  bool terminate() override;
  bool learning(int size) override;
  void learn(int /*literal*/) override {}

  const Stop& stop_;
  Tally& tally_;
  Work sweep_;
  CaDiCaL::Solver cadical_;
  Literals preferred_;
  Work deadline_ = 0, work_per_conflict_ = 0;
  std::uint64_t learnt_clauses_ = 0, learnt_literals_ = 0;
  bool is_due_ = false, assumed_false_ = false;
};

}  // namespace pzl::sat

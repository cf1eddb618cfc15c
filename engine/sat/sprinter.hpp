// A plain clause-learning solver for many short questions. Unlike CaDiCaL, it keeps what follows
// from the assumptions that one question shares with the last, and takes in clauses at next to no
// cost. It never forgets or simplifies, so it is no good for long.
#pragma once

#include "engine/sat/circuit.hpp"
#include "engine/search/decider.hpp"

namespace pzl::sat {

class Sprinter {
 public:
  // Each clause ends in 0, and has no variable twice.
  void add(Literal variables, const Literals& clauses);
  // Where it is free to, it makes these true. They replace the earlier ones.
  void prefer(const Literals& literals);
  // It pauses at the first conflict after its work reaches the deadline.
  Verdict solve(const Literals& assumptions, Work deadline, const Stop& stop);

  // After Verdict::Solution, until the next `add`.
  bool holds(Literal literal) const {
    return code_of(literal) < values_.size() && values_[code_of(literal)] > 0;
  }
  bool is_fact(Literal literal) const {
    return holds(literal) && variables_[std::abs(literal)].level == 0;
  }

  std::uint64_t conflicts() const { return conflicts_; }
  std::size_t size() const { return arena_.size(); }  // In words, with what it has learnt.
  Work work() const { return work_; }

 private:
  // Twice the variable, and 1 more for its negation.
  using Code = std::uint32_t;
  // Where a clause starts in `arena_`: its size, and then its codes, of which two are watched.
  using Clause = std::uint32_t;
  static constexpr Clause kNoClause = 0;

  struct Watch {
    Clause clause;
    Code other;  // One of its literals. While that holds, the clause need not be read.
  };
  struct Variable {
    std::uint32_t level = 0;
    Clause reason = kNoClause;
    std::uint32_t place = 0;  // In `queue_`.
    std::uint8_t sign = 1;    // That it is given next.
    bool is_preferred = false, is_seen = false;
  };

  static Code code_of(Literal literal) { return 2 * std::abs(literal) + (literal < 0); }
  std::span<Code> codes_of(Clause clause) { return {&arena_[clause + 1], arena_[clause]}; }
  std::uint32_t level() const { return static_cast<std::uint32_t>(level_starts_.size()); }
  std::uint32_t level_of(Code code) const { return variables_[code / 2].level; }

  void add_clause(std::vector<Code>& codes);
  Clause store(const std::vector<Code>& codes);
  void assign(Code code, Clause reason);
  void go_back_to(std::uint32_t level);
  Clause propagate();
  void learn_from(Clause conflict);
  void promote_seen();

  std::vector<Code> arena_{0};
  std::vector<std::vector<Watch>> watches_{2};  // Per code.
  std::vector<std::int8_t> values_{0, 0};       // Per code: 1, -1, or 0 while it is open.
  std::vector<Variable> variables_{1};
  // Guesses are taken from its end, where the variables of each conflict move, leaving a 0 behind.
  // From `open_end_` on, none is open.
  std::vector<std::uint32_t> queue_;
  std::size_t open_end_ = 0;
  std::vector<Code> trail_;
  std::vector<std::size_t> level_starts_;
  std::size_t propagated_ = 0;
  Literals assumed_;  // Each has a level of its own.
  std::vector<Code> codes_;
  std::vector<std::uint32_t> seen_;
  bool has_preferred_ = false, is_refuted_ = false;
  std::uint64_t conflicts_ = 0;
  Work work_ = 0;
};

}  // namespace pzl::sat

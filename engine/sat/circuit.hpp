// Logic gates as clauses.
//
// Every gate's variable is tied to its inputs in both directions (Tseitin's encoding). The inputs
// then fix all other variables, which is what makes one model per solution.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <utility>
#include <vector>

#include "base/stop.hpp"

namespace pzl::sat {

// As in DIMACS: a variable from 1, or its negation.
using Literal = std::int32_t;
using Literals = std::vector<Literal>;
// Constants are folded away, and never written.
inline constexpr Literal kTrue = INT32_MAX, kFalse = -kTrue;

// Whether a literal is true in a model.
using Holds = std::function<bool(Literal)>;

inline bool is_constant(Literal literal) { return literal == kTrue || literal == kFalse; }
Literals negated(Literals literals);

// What a literal that stands for a claim must imply. One direction is often all that its readers
// need, but only both make one model per solution.
struct Needs {
  bool true_is_sure = false, false_is_sure = false;

  Needs reversed() const { return {false_is_sure, true_is_sure}; }
  void operator|=(Needs more) {
    true_is_sure |= more.true_is_sure;
    false_is_sure |= more.false_is_sure;
  }
};
inline constexpr Needs kExact{true, true};

// A claim must be true if `holds` is, and false if `fails` is.
struct Guards {
  Literal holds = kFalse, fails = kFalse;

  Guards reversed() const { return {fails, holds}; }
};

// Thrown once a circuit passes a limit on its size.
struct CircuitTooLarge {
  bool for_memory = false;
};

class Circuit {
 public:
  struct Limits {
    std::size_t effort;
    std::size_t bytes = SIZE_MAX;
  };

  Circuit(const Stop& stop, Limits limits) : stop_(stop), limits_(limits) {}

  Literal input();
  void require_any(std::span<const Literal> clause);
  void require_any(std::initializer_list<Literal> clause) {
    require_any(std::span(clause.begin(), clause.size()));
  }
  void require(Literal literal) { require_any({literal}); }
  // Each holds only where the guard does.
  void require_some(Literals literals, Literal guard);
  void require_at_most_one(Literals literals, Literal guard = kTrue);

  void tie(Literal claim, Guards guards) {
    require_any({-guards.holds, claim});
    require_any({-guards.fails, -claim});
  }

  Literal all(Literals literals);
  Literal any(Literals literals) { return -all(negated(std::move(literals))); }
  Literal both(Literal a, Literal b);
  Literal either(Literal a, Literal b) { return -both(-a, -b); }
  Literal differ(Literal a, Literal b);
  Literal majority(Literal a, Literal b, Literal c);
  Literal choose(Literal condition, Literal if_true, Literal if_false);
  Literal at_most_one(const Literals& literals);

  // A new literal for a claim, which `post` is given the Guards to tie it to.
  template <class Post>
  Literal claim(Needs needs, Post post) {
    const Literal literal = input();
    post(Guards{needs.true_is_sure ? literal : kFalse, needs.false_is_sure ? -literal : kFalse});
    return literal;
  }

  // Counts steps of about the cost of writing a literal, and memory that stays in use.
  void charge(std::size_t effort, std::size_t bytes = 0);
  std::size_t effort() const { return effort_; }
  // With what a solver needs to hold the clauses.
  std::size_t bytes() const { return bytes_; }
  // Once it is, encodings should be small rather than strong.
  bool is_crowded() const { return effort_ > limits_.effort / 8 || bytes_ > limits_.bytes / 4; }

  Literal variable_count() const { return variable_count_; }
  // The clauses since the last call. Each ends in 0.
  Literals take_clauses() { return std::exchange(clauses_, {}); }

 private:
  enum class Gate : Literal { All, Differ, Majority, Choose };

  // The gate's variable, and whether it is new.
  std::pair<Literal, bool> find_gate(Gate kind, std::span<const Literal> inputs);
  std::uint32_t& place_of(std::span<const Literal> key);

  const Stop& stop_;
  Limits limits_;
  Literal variable_count_ = 0;
  std::size_t effort_ = 0, bytes_ = 0;
  Literals clauses_, scratch_;
  // Per gate: its variable, and then its key, which is its length, its kind and its inputs.
  Literals gates_;
  std::size_t gate_count_ = 0;
  std::vector<std::uint32_t> index_;  // Where the keys start, by open addressing; 0 is empty.
};

}  // namespace pzl::sat

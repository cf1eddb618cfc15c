// Logic gates as clauses.
//
// Every gate's variable is tied to its inputs in both directions (Tseitin's encoding). The inputs
// then fix all other variables, which is what makes one model per solution.
#pragma once

#include <cstdint>
#include <map>
#include <memory_resource>
#include <string>
#include <utility>
#include <vector>

#include "base/stop.hpp"

namespace pzl {

// As in DIMACS: a variable from 1, or its negation.
using Literal = std::int32_t;
using Literals = std::vector<Literal>;

// Thrown once a circuit passes the limit on its size.
struct CircuitTooLarge {};

class Circuit {
 public:
  // Constants are folded away, and never written.
  static constexpr Literal kTrue = INT32_MAX, kFalse = -kTrue;

  explicit Circuit(const Stop& stop) : stop_(stop) {}

  Literal input();
  void require_any(Literals clause);
  void require(Literal literal) { require_any({literal}); }
  void require_at_most_one(const Literals& literals);

  Literal all(Literals literals);
  Literal any(Literals literals);
  Literal both(Literal a, Literal b) { return all({a, b}); }
  Literal either(Literal a, Literal b) { return any({a, b}); }
  Literal differ(Literal a, Literal b);
  Literal choose(Literal condition, Literal if_true, Literal if_false);
  Literal at_most_one(const Literals& literals);

  Literal variable_count() const { return variable_count_; }
  // The clauses since the last call. Each ends in 0.
  Literals take_clauses() { return std::exchange(clauses_, {}); }
  // The header line and the clauses.
  std::string dimacs() const;

 private:
  void charge(std::size_t size);

  const Stop& stop_;
  Literal variable_count_ = 0;
  std::size_t clause_count_ = 0, effort_ = 0;
  Literals clauses_;  // Each ends in 0.
  // The maps go with their arena, since taking millions of gates apart would outlast a stop.
  using AndGates = std::pmr::map<std::pmr::vector<Literal>, Literal>;
  using XorGates = std::pmr::map<std::pair<Literal, Literal>, Literal>;
  std::pmr::monotonic_buffer_resource arena_;
  AndGates& and_gates_ = *std::pmr::polymorphic_allocator<>(&arena_).new_object<AndGates>();
  XorGates& xor_gates_ = *std::pmr::polymorphic_allocator<>(&arena_).new_object<XorGates>();
};

}  // namespace pzl

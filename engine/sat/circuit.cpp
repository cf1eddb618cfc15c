#include "engine/sat/circuit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.hpp"

namespace pzl {
namespace {

// Sorts the literals and removes those that are `neutral`. Returns false if they hold its negation,
// or a literal together with its own.
bool simplify(Literals& literals, Literal neutral) {
  std::erase(literals, neutral);
  sort_unique(literals);
  return std::ranges::none_of(literals, [&](Literal literal) {
    return literal == -neutral || std::ranges::binary_search(literals, -literal);
  });
}

Literals negated(Literals literals) {
  for (Literal& literal : literals) literal = -literal;
  return literals;
}

}  // namespace

// Gates that fold away are charged too, so the limit bounds the time as well as the file.
void Circuit::charge(std::size_t size) {
  constexpr std::size_t kMostEffort = 100'000'000;
  stop_.throw_if_requested();
  effort_ += size + 1;
  if (effort_ > kMostEffort) throw CircuitTooLarge();
}

Literal Circuit::input() {
  charge(1);
  return ++variable_count_;
}

void Circuit::require_any(Literals clause) {
  charge(clause.size());
  if (!simplify(clause, kFalse)) return;
  // Not every reader takes an empty clause.
  if (clause.empty()) {
    clause = {input()};
    require(-clause[0]);
  }
  clauses_.insert(clauses_.end(), clause.begin(), clause.end());
  clauses_.push_back(0);
  ++clause_count_;
}

void Circuit::require_at_most_one(const Literals& literals) {
  constexpr std::size_t kMostInPairs = 16;
  Literal before = kFalse;
  for (std::size_t at = 0; at < literals.size(); ++at) {
    if (literals.size() <= kMostInPairs) {
      for (std::size_t other = 0; other < at; ++other)
        require_any({-literals[other], -literals[at]});
    } else {
      require_any({-before, -literals[at]});
      before = either(before, literals[at]);
    }
  }
}

Literal Circuit::all(Literals literals) {
  charge(literals.size());
  if (!simplify(literals, kTrue)) return kFalse;
  if (literals.size() <= 1) return literals.empty() ? kTrue : literals[0];
  Literal& gate = and_gates_[AndGates::key_type(literals.begin(), literals.end())];
  if (gate != 0) return gate;
  gate = input();
  for (const Literal literal : literals) require_any({-gate, literal});
  literals.push_back(-gate);
  require_any(negated(std::move(literals)));
  return gate;
}

Literal Circuit::any(Literals literals) { return -all(negated(std::move(literals))); }

Literal Circuit::differ(Literal a, Literal b) {
  if (a < 0) return -differ(-a, b);
  if (b < 0) return -differ(a, -b);
  if (a > b) std::swap(a, b);
  if (a == b) return kFalse;
  if (b == kTrue) return -a;
  Literal& gate = xor_gates_[{a, b}];
  if (gate != 0) return gate;
  gate = input();
  require_any({-gate, a, b});
  require_any({-gate, -a, -b});
  require_any({gate, -a, b});
  require_any({gate, a, -b});
  return gate;
}

Literal Circuit::choose(Literal condition, Literal if_true, Literal if_false) {
  if (if_true == if_false) return if_true;
  const Literal first = both(condition, if_true);
  return either(first, both(-condition, if_false));
}

Literal Circuit::at_most_one(const Literals& literals) {
  Literal before = kFalse;
  Literals repeats;
  for (const Literal literal : literals) {
    repeats.push_back(both(before, literal));
    before = either(before, literal);
  }
  return -any(std::move(repeats));
}

std::string Circuit::dimacs() const {
  std::string text = fmt::format("p cnf {} {}\n", variable_count_, clause_count_);
  for (const Literal literal : clauses_) {
    stop_.throw_if_requested();
    text += std::to_string(literal);
    text += literal == 0 ? '\n' : ' ';
  }
  return text;
}

}  // namespace pzl

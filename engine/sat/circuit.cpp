#include "engine/sat/circuit.hpp"

#include <algorithm>
#include <array>

#include "base/hash.hpp"

namespace pzl::sat {
namespace {

// Measured on CaDiCaL, with the room that its tables take to grow.
constexpr std::size_t kBytesPerVariable = 300, kBytesPerClause = 110, kBytesPerLiteral = 8;

bool by_variable(Literal a, Literal b) { return std::abs(a) < std::abs(b); }

// Sorts the literals and removes those that are `neutral`. Returns false if they hold its negation,
// or a literal together with its own.
bool simplify(Literals& literals, Literal neutral) {
  std::sort(literals.begin(), literals.end(),
            [](Literal a, Literal b) { return by_variable(a, b); });
  std::size_t kept = 0;
  for (const Literal literal : literals) {
    const Literal last = kept > 0 ? literals[kept - 1] : neutral;
    if (literal == -neutral || literal == -last) return false;
    if (literal != neutral && literal != last) literals[kept++] = literal;
  }
  literals.resize(kept);
  return true;
}

}  // namespace

Literals negated(Literals literals) {
  for (Literal& literal : literals) literal = -literal;
  return literals;
}

// Gates that fold away are charged too, so the limit bounds the time as well as the size.
void Circuit::charge(std::size_t effort, std::size_t bytes) {
  stop_.throw_if_requested();
  if ((effort_ += effort + 1) > limits_.effort) throw CircuitTooLarge();
  if ((bytes_ += bytes) > limits_.bytes) throw CircuitTooLarge{.for_memory = true};
}

Literal Circuit::input() {
  charge(1, kBytesPerVariable);
  return ++variable_count_;
}

void Circuit::require_any(std::span<const Literal> clause) {
  scratch_.assign(clause.begin(), clause.end());
  if (!simplify(scratch_, kFalse)) return charge(clause.size() / 4);
  charge(clause.size(), kBytesPerClause + kBytesPerLiteral * scratch_.size());
  // Not every reader takes an empty clause.
  if (scratch_.empty()) {
    scratch_ = {input()};
    clauses_.insert(clauses_.end(), {-scratch_[0], 0});
  }
  scratch_.push_back(0);
  clauses_.insert(clauses_.end(), scratch_.begin(), scratch_.end());
}

void Circuit::require_some(Literals literals, Literal guard) {
  literals.push_back(-guard);
  require_any(literals);
}

// A long list goes in groups, each of which then counts as one literal.
void Circuit::require_at_most_one(Literals literals, Literal guard) {
  constexpr std::size_t kMostInPairs = 9, kGroup = 5;
  std::erase(literals, kFalse);
  for (std::size_t first = 0; first < literals.size();) {
    const bool is_last = literals.size() - first <= kMostInPairs;
    const std::size_t end = is_last ? literals.size() : first + kGroup;
    for (std::size_t at = first; at < end; ++at) {
      for (std::size_t other = first; other < at; ++other)
        require_any({-guard, -literals[other], -literals[at]});
    }
    if (!is_last) literals.push_back(any({&literals[first], &literals[end]}));
    first = end;
  }
}

std::uint32_t& Circuit::place_of(std::span<const Literal> key) {
  std::uint64_t hash = 0;
  for (const Literal word : key) hash = hash_onto(hash, static_cast<std::uint32_t>(word));
  for (;; ++hash) {
    std::uint32_t& start = index_[hash & (index_.size() - 1)];
    if (start == 0) return start;
    if (gates_[start] == key[0] && std::equal(key.begin(), key.end(), &gates_[start])) return start;
  }
}

std::pair<Literal, bool> Circuit::find_gate(Gate kind, std::span<const Literal> inputs) {
  if (2 * gate_count_ >= index_.size()) {
    index_.assign(std::max<std::size_t>(256, 2 * index_.size()), 0);
    for (std::uint32_t start = 1; start < gates_.size(); start += gates_[start] + 1) {
      stop_.throw_if_requested();
      place_of(std::span(gates_).subspan(start, gates_[start])) = start;
    }
  }
  charge(inputs.size());
  scratch_.assign({static_cast<Literal>(inputs.size() + 2), static_cast<Literal>(kind)});
  scratch_.insert(scratch_.end(), inputs.begin(), inputs.end());
  std::uint32_t& start = place_of(scratch_);
  if (start != 0) return {gates_[start - 1], false};
  gates_.push_back(input());
  start = static_cast<std::uint32_t>(gates_.size());
  gates_.insert(gates_.end(), scratch_.begin(), scratch_.end());
  ++gate_count_;
  return {variable_count_, true};
}

Literal Circuit::all(Literals literals) {
  charge(literals.size() / 4);
  if (!simplify(literals, kTrue)) return kFalse;
  if (literals.size() <= 1) return literals.empty() ? kTrue : literals[0];
  const auto [gate, is_new] = find_gate(Gate::All, literals);
  if (!is_new) return gate;
  for (const Literal literal : literals) require_any({-gate, literal});
  require_some(negated(std::move(literals)), -gate);
  return gate;
}

Literal Circuit::both(Literal a, Literal b) {
  if (!is_constant(a) && !is_constant(b)) return all({a, b});
  charge(0);
  return std::min(a, b);
}

Literal Circuit::differ(Literal a, Literal b) {
  if (a < 0) return -differ(-a, b);
  if (b < 0) return -differ(a, -b);
  if (a > b) std::swap(a, b);
  if (a == b) return kFalse;
  if (b == kTrue) return -a;
  const auto [gate, is_new] = find_gate(Gate::Differ, std::array{a, b});
  if (!is_new) return gate;
  require_any({-gate, a, b});
  require_any({-gate, -a, -b});
  require_any({gate, -a, b});
  require_any({gate, a, -b});
  return gate;
}

Literal Circuit::majority(Literal a, Literal b, Literal c) {
  std::array x{a, b, c};
  std::ranges::sort(x, by_variable);
  if (is_constant(x[2])) return x[2] == kTrue ? either(x[0], x[1]) : both(x[0], x[1]);
  const auto [gate, is_new] = find_gate(Gate::Majority, x);
  for (std::size_t at = 0; is_new && at < 3; ++at) {
    require_any({-gate, x[at], x[(at + 1) % 3]});
    require_any({gate, -x[at], -x[(at + 1) % 3]});
  }
  return gate;
}

Literal Circuit::choose(Literal condition, Literal if_true, Literal if_false) {
  if (if_true == if_false) return if_true;
  if (is_constant(condition)) return condition == kTrue ? if_true : if_false;
  if (is_constant(if_true))
    return majority(if_true > 0 ? condition : -condition, if_true, if_false);
  if (is_constant(if_false)) return choose(-condition, if_false, if_true);
  const auto [gate, is_new] = find_gate(Gate::Choose, std::array{condition, if_true, if_false});
  if (!is_new) return gate;
  for (const int sign : {1, -1}) {
    require_any({-condition, -sign * if_true, sign * gate});
    require_any({condition, -sign * if_false, sign * gate});
    require_any({-sign * if_true, -sign * if_false, sign * gate});
  }
  return gate;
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

}  // namespace pzl::sat

// What is left of the rules once some literals are decided.
#pragma once

#include "engine/symmetry/orbits/automorphisms.hpp"
#include "engine/symmetry/orbits/literal_rules.hpp"

namespace pzl::orbits {

class Position {
 public:
  // With what the bounds force from the start. The rules and the effort must outlive it.
  Position(const LiteralRules& rules, Effort& effort);

  // Also decides what the bounds then force.
  void decide(Literal literal, bool truth);
  // If so, it has no solution, and nothing else about it means anything.
  bool has_failed() const { return failed_; }
  bool is_open(Literal literal) const { return truths_[literal] == Truth::Open; }
  bool is_false(Literal literal) const { return truths_[literal] == Truth::No; }

  // The bounds that still say something, on the open literals alone, each once.
  std::vector<Bound> open_bounds() const;
  // Vertex i is `open[i]`, and `bounds` are the open ones. Two positions whose graphs are
  // isomorphic have equally many solutions, and an automorphism carries solutions to solutions.
  ColouredGraph graph(const std::vector<Literal>& open, const std::vector<Bound>& bounds) const;

 private:
  enum class Truth : std::uint8_t { Open, No, Yes };

  void set(Literal literal, Truth truth);
  void propagate();
  // Returns the weight of its true literals, and that of its open ones.
  std::pair<std::int64_t, std::int64_t> weigh(const Bound& bound) const;

  const LiteralRules* rules_;
  Effort* effort_;
  std::vector<Truth> truths_;
  std::vector<std::uint32_t> due_;  // Bounds.
  std::vector<bool> is_due_;
  bool failed_ = false;
};

}  // namespace pzl::orbits

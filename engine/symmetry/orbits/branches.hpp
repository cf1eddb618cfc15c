// Splits a position into branches, and keeps one of each set that its symmetries make alike.
#pragma once

#include <optional>

#include "engine/symmetry/orbits/position.hpp"

namespace pzl::orbits {

struct Branch {
  std::vector<Literal> taken, denied;
  std::uint32_t weight = 1;  // How many it stands for.
  double share = 0;          // A guess at its own part of the position's search.
  bool is_rigid = false;     // None of the position's symmetries is left to it.
};

// A position and its symmetries. The weighted branches of a split have as many solutions as it has.
class Orbits {
 public:
  Orbits(const Position& position, std::size_t literals, bool with_form, Effort& effort);

  double order() const { return group_.order; }
  std::vector<std::int32_t> take_form() { return std::move(group_.canonical_form); }

  // By which one of these open literals is true.
  std::vector<Branch> split_by(const std::vector<Literal>& item) const;
  // The split that promises most; nothing if none would save anything.
  std::optional<std::vector<Branch>> best_split() const;
  // Its branches have a solution if the position has, but their weights are only guesses.
  std::optional<std::vector<Branch>> split_for_any() const;

 private:
  std::size_t vertex(Literal literal) const;
  int orbit_of(Literal literal) const { return group_.orbits[vertex(literal)]; }
  std::vector<Literal> orbit(Literal literal) const;
  std::optional<std::vector<Literal>> best_item() const;
  std::optional<std::vector<Branch>> split_by_subsets(const std::vector<Literal>& members,
                                                      double odds) const;
  std::vector<Branch> with_rigid_ones_joined(std::vector<Branch> branches,
                                             const std::vector<Literal>& item) const;

  const Position& position_;
  Effort& effort_;
  const std::vector<Literal> open_;
  const std::vector<Bound> bounds_;
  Automorphisms group_;
  std::vector<std::uint32_t> orbit_sizes_;  // By least vertex.
};

}  // namespace pzl::orbits

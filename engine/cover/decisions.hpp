// Between the puzzle's terms and the matrix's, in both directions. Both searches use it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/cover/matrix.hpp"

namespace pzl {

// A Part in the terms of a matrix. Each list ascends.
struct Restriction {
  bool impossible = false;
  std::vector<std::uint32_t> ruled_out;  // Options that must not be taken.
  // Options that must be. None is ruled out, but they may clash with each other.
  std::vector<std::uint32_t> forced;
  // Secondary items, never coloured, that must be covered: optional cells that may not stay bare.
  std::vector<std::uint32_t> promoted;

  bool operator==(const Restriction&) const = default;
};

// Finds the options that decide a slot. The matrix must outlive it.
class DecisionIndex {
 public:
  DecisionIndex(const Model& model, const Matrix& matrix);

  // It costs about the size of the result.
  Restriction restriction(const Part& part) const;
  // A choice that holds exactly when the option is taken, if there is one.
  std::optional<Choice> sole_choice(std::uint32_t option) const;

 private:
  struct Decider {
    SlotValue value;
    std::uint32_t option;
  };

  std::span<const Decider> deciders(SlotId slot) const;
  std::span<const Decider> deciders(SlotId slot, SlotValue value) const;
  void restrict_by(const Choice& choice, Restriction& restriction) const;
  void forbid_default(SlotId slot, Restriction& restriction) const;

  const Matrix& matrix_;
  std::vector<std::size_t> starts_;
  std::vector<Decider> deciders_;          // By slot, then by value.
  std::vector<std::uint32_t> cell_items_;  // Per slot; set for cells that are secondary items.
};

// Writes what the option decides. Starting from Matrix::defaults, the options of a solution of the
// matrix give the solution of the puzzle.
inline void apply_option(const Matrix& matrix, std::uint32_t option, Assignment& assignment) {
  for (const Choice& decision : matrix.decisions_of(option)) {
    assignment[decision.slot] = decision.value;
  }
}

}  // namespace pzl

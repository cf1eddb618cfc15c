// A puzzle restated with nothing but unknowns and rules, so that tiles and pieces are reasoned
// about, and switched off, like any rule.
#pragma once

#include <vector>

#include "engine/model/checker.hpp"
#include "engine/model/part.hpp"

namespace pzl::hint {

// Ascending and distinct.
using Rules = std::vector<RuleId>;
Rules united(const Rules& a, const Rules& b);

struct PlainRules {
  enum class Role : std::uint8_t {
    Value,   // One of the puzzle's own unknowns. It is entered once it has one value left.
    Option,  // 1 if a placement is laid, or an optional cell is bare. Only 1 is an entry.
    Hidden,  // No step is about it.
  };
  struct Unknown {
    Role role = Role::Hidden;
    Choice option;  // What an Option stands for.
    Point at;       // Twice its place on the board, if it has one.
  };
  struct Source {
    std::optional<Reason> cited;  // Nothing if it always counts, or has parts.
    Rules parts;                  // Of a `distinct` that follows from these `!=` rules.

    bool is_free() const { return !cited && parts.empty(); }
  };

  PlainRules(const Model& puzzle, const Stop& stop);

  // The unknown that says whether a cover slot holds this value.
  SlotId option(const Model& puzzle, SlotId cover, SlotValue value) const {
    return SlotId(puzzle.unknowns.size() +
                  (value == kBare ? puzzle.placements.size() + puzzle.covered_cell(cover) : value));
  }
  // Whether a person would write it down, if just this bit of the unknown's values were left.
  bool is_entry(SlotId slot, std::uint64_t left) const {
    return unknowns[slot].role == Role::Value || (unknowns[slot].role == Role::Option && left == 2);
  }
  // How many of the rules do not always count.
  std::size_t size_of(const Rules& rules) const;

  // The puzzle's own unknowns come first. Givens of values are left out.
  Model model;
  std::vector<Unknown> unknowns;
  std::vector<Source> sources;  // Per rule.
};

}  // namespace pzl::hint

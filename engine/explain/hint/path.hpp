// A way from a position to the solution with no guess, the easiest step first.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/model/checker.hpp"
#include "engine/solve/solve.hpp"

namespace pzl {

// How a step is found, the easiest first. docs/making.md describes them.
enum class Technique : std::uint8_t { Direct, Cases, Pair, Trial, Search };

constexpr std::string_view technique_name(Technique technique) {
  constexpr std::array<std::string_view, 5> kNames{"direct", "cases", "pair", "trial", "search"};
  return kNames[static_cast<std::size_t>(technique)];
}

// What follows for one slot, which is no helper, from the position and the steps before it.
struct PathStep {
  SlotId slot;
  // On a cover slot, the piece is then laid: that fills its other cells, and the values it puts.
  std::optional<SlotValue> holds;
  std::vector<SlotValue> removed;  // Ascending. Empty if it holds a value.
  // These force it, and no longer do if any one is dropped. Ascending.
  std::vector<Reason> because;
  Technique technique = Technique::Direct;
};

// It grows with difficulty. docs/making.md defines it.
using Grade = unsigned;

// Neither the machine nor the number of threads changes it. All of it throws Stopped on request.
class Path {
 public:
  // The puzzle must outlive it, and have no objective. Some solution agrees with `entries`.
  Path(Compiled& puzzle, const SolveOptions& options, const Part& entries);
  ~Path();

  // The givens, the entries and the steps so far. Helpers and undecided slots are kOpen.
  const Assignment& position() const;
  // Nothing once every value that is left is in some solution.
  std::optional<PathStep> next();

  bool is_solved() const;
  // Of the steps so far. It never falls.
  Grade grade() const;

 private:
  class Walker;
  std::unique_ptr<Walker> walker_;
};

// That of the whole path from the givens. It may end early with any grade that is over `most`.
Grade grade_of(Compiled& puzzle, const SolveOptions& options, Grade most = UINT32_MAX);

}  // namespace pzl

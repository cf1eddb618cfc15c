// BurrTools' .xmpuzzle files, on the grid of cubes.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "dsl/load.hpp"

namespace pzl::lang {

struct Voxel {
  Point at;
  std::uint32_t colour = 0;  // From 1; 0 is neutral.
  bool variable = false;     // It may stay empty.

  friend auto operator<=>(const Voxel&, const Voxel&) = default;
};

// In reading order.
using Voxels = std::vector<Voxel>;

struct BurrProblem {
  struct Part {
    std::size_t shape = 0;  // Its place among the file's shapes.
    std::string name;
    Voxels voxels;
    std::uint32_t fewest = 1, most = 1;
  };

  std::string name;
  Span span;
  std::size_t problems_in_file = 0;
  Voxels result;
  std::vector<Part> parts;
  // Which colour of a piece may lie on which colour of the result, both from 1.
  std::set<std::pair<std::uint32_t, std::uint32_t>> allowed;
  std::optional<std::uint32_t> most_holes;
};

// Reads one problem, from 1. Throws Fault.
BurrProblem read_burrtools(const SourceFile& source, std::size_t problem, const Stop& stop);

// Cells outside the board that leave its shape just the motions that keep its colours.
std::vector<Point> marker_cells(const Voxels& result, const Stop& stop);

// Throws Fault. With no `problem` it takes the first, with a warning if there are more. `up_to` is
// what will replace the model's own.
Loaded load_burrtools(const SourceFile& source, const LoadOptions& options,
                      std::optional<std::size_t> problem, std::optional<UpTo> up_to);

}  // namespace pzl::lang

// From a solution with every given in place to a few givens that still single it out.
#pragma once

#include <variant>
#include <vector>

#include "engine/explain/givens_tester.hpp"

namespace pzl {

// Where a given may stand. It says what the solution has there.
struct Site {
  enum class Kind : std::uint8_t {
    Value,  // What `cell` holds.
    Piece,  // The name of the piece on `cell`, which the solution does not leave bare.
    Clue,   // What `value` is. It also asks that `is_defined` holds, as it does in the solution.
  };
  Kind kind = Kind::Value;
  CellId cell;
  NodeId value, is_defined;
};

// Indices of sites whose givens stay or go together.
using Bundle = std::vector<std::size_t>;

// One per thread. It serves many solutions, and compiles the rules once.
class Thinner {
 public:
  // The puzzle has no objective, and it and the sites must outlive this. Solutions are told apart
  // as `options.up_to` says.
  Thinner(Compiled& puzzle, const std::vector<Site>& sites, const SolveOptions& options);

  // Another solution that agrees with all the bundles.
  struct Twin {
    Assignment solution;
  };
  struct Kept {
    std::size_t bundle;
    Assignment witness;  // Another solution that agrees with the other bundles that stay.
  };
  // Drops each bundle in turn, unless that lets a second solution in, and gives those that stay.
  // Throws Stopped on request.
  std::variant<std::vector<Kept>, Twin> thin(const Assignment& solution,
                                             const std::vector<Bundle>& bundles);

 private:
  std::vector<Given> givens_of(const Assignment& solution,
                               const std::vector<Bundle>& bundles) const;

  const Model& model_;
  const std::vector<Site>& sites_;
  GivensTester tester_;
};

// For a solution of a puzzle with no objective. Throws Stopped on request.
bool is_only_solution(Compiled& puzzle, const Assignment& solution, const SolveOptions& options);

}  // namespace pzl

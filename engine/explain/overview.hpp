// What a file became, arranged for showing: the model, and what the chosen engine makes of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/explain/open_engine.hpp"

namespace pzl {

// Per piece, how many placements it has.
std::vector<std::size_t> placement_counts(const Model& model);

// The logarithm, to base 10, of how many candidates there are to try for someone who heeds no rule:
// every way to fill the unknowns that are not given, to lay out the tiles, and to pick each piece's
// placements. Minus infinity if there is none.
long double log_search_space(const Model& model);

// Unknowns that were declared together: the board's cells, the links, or one name of a `var` line.
// The joins are not shown as unknowns.
struct UnknownGroup {
  std::string name;  // Raw. Empty for the cells and the links.
  SlotId first;
  std::size_t size = 0;
  std::vector<std::uint32_t> lengths;  // As in Variable.
};

// The puzzle must outlive it.
class Overview {
 public:
  // Throws Refusal if the engine does not fit, and Stopped on request.
  Overview(Compiled& puzzle, EngineKind kind);

  const Model& model() const { return engine.model(); }
  std::string engine_name() const { return is_sat ? "sat" : engine.name(); }
  // "a turn that takes A to C and B to F". The text is raw.
  std::string symmetry_text(const Symmetry& symmetry) const;

  bool is_sat;  // If so, `engine` is the backtracker, and serves only for the rules' forms.
  OpenEngine engine;
  std::optional<BacktrackPlan> plan;  // For the backtracker.

  std::vector<UnknownGroup> unknowns;
  std::vector<std::size_t> placements;  // Per piece, how many it has.
  // The rules but the givens, by the `require` that made them.
  std::vector<std::vector<RuleId>> statements;
  // Per rule, its constraints. It has none if it always holds or was gathered into another's.
  std::vector<std::vector<const Constraint*>> forms;
  std::vector<Symmetry> symmetries;  // Mirrors too, whatever the `up to` line says.
  long double log_candidates = 0;    // See `log_search_space`.

 private:
  std::vector<CellId> landmarks_;  // A few cells whose images tell the symmetries apart.
};

}  // namespace pzl

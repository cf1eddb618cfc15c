// One engine with nothing between it and the caller: no symmetry, no schedule and no threads.
#pragma once

#include "engine/solve/compiled.hpp"

namespace pzl {

// The puzzle must outlive it, and its searches.
class OpenEngine {
 public:
  // Throws Refusal if the puzzle does not fit, and Stopped on request.
  OpenEngine(Compiled& puzzle, EngineKind kind)
      : puzzle_(puzzle), method_(puzzle.first_method(kind)), engine_(puzzle.engine(method_)) {}

  const Model& model() const { return problem().model; }
  const Problem& problem() const { return puzzle_.problem(); }
  // Null for the backtracker.
  const Matrix* matrix() const { return reads_matrix(method_) ? &puzzle_.matrix() : nullptr; }
  std::string name() const { return engine_.name(); }
  std::unique_ptr<Search> make_search() const { return engine_.make_search(); }

 private:
  Compiled& puzzle_;
  const Method method_;
  const Engine& engine_;
};

}  // namespace pzl

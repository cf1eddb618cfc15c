// Helpers are slots that a solution needs and does not show. What is left is its visible part.
#pragma once

#include "engine/solve/solve.hpp"

namespace pzl {

// Whether no visible part can be filled in in two ways. Nothing if `effort` does not settle it.
// False may only mean that it cannot be shown. Throws Stopped.
std::optional<bool> helpers_follow(Compiled& puzzle, const SolveOptions& options, Work effort);

// Its searches meet each visible part once. The puzzle must outlive it.
std::unique_ptr<Engine> make_visible_engine(Compiled& puzzle, Method method);

// The motions that count for visible parts. Throws Refusal if the board has none.
std::vector<Symmetry> visible_symmetries(Compiled& puzzle, UpTo up_to);

// Tells whether an assignment's visible part is that of a solution that agrees with `forced`. Any
// thread may call it.
std::function<bool(const Assignment&)> make_visible_checker(Compiled& puzzle, const Part& forced);

}  // namespace pzl

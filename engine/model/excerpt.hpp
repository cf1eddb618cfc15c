// A smaller model made from some of another's unknowns and rules, for counting only: it has no
// source text and its unknowns have lost their names.
#pragma once

#include <functional>
#include <span>

#include "engine/model/model.hpp"

namespace pzl {

// `unknowns` become the new model's, in order, and `renumber` says which of them stands for an
// unknown that the rules read. With `with_board`, the cells, tiles and pieces come along, and any
// unknowns of the board must come first. Links and joins become plain unknowns.
Model excerpt(const Model& model, std::span<const SlotId> unknowns, std::span<const NodeId> rules,
              const std::function<SlotId(SlotId)>& renumber, bool with_board);

}  // namespace pzl

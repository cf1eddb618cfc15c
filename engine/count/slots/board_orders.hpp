// Orders of the slots that the board suggests. `closing_order` judges them beside its own.
#pragma once

#include "engine/count/meter.hpp"
#include "engine/normal/rule_graph.hpp"

namespace pzl::layered {

// Each lists the indices of all these slots.
std::vector<std::vector<SlotId>> board_orders(const Model& model, const std::vector<SlotId>& slots,
                                              Meter& meter);

}  // namespace pzl::layered

#pragma once

#include "engine/backtrack/backtracker.hpp"
#include "engine/backtrack/store/network.hpp"

namespace pzl::backtrack {

// The problem must outlive the network.
Network compile_network(const Problem& problem, const BacktrackOptions& options);

// A slot that has no value to start with, if there is one.
std::optional<SlotId> empty_slot(const SlotCodes& slots);

}  // namespace pzl::backtrack

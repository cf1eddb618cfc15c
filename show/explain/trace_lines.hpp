// The nodes of a search, as `pzl trace` prints them.
#pragma once

#include <string>

#include "engine/explain/trace/trace_words.hpp"

namespace pzl {

// Unless `in_full`, a node shows only its first findings.
std::string trace_node_text(const TraceWords& words, const TraceNode& node, bool in_full);
std::string trace_node_json(const TraceWords& words, const TraceNode& node, bool in_full);

}  // namespace pzl

// What `pzl model` prints.
#pragma once

#include "cli/posix/output.hpp"
#include "engine/explain/overview.hpp"
#include "show/draw/draw.hpp"

namespace pzl {

// Unless `in_full`, each long list is cut short and big drawings are left out.
void write_overview_text(const Overview& overview, TextStyle style, bool in_full, Output& out);

// Always in full. Throws Stopped on request.
void write_overview_json(const Overview& overview, const Stop& stop, Output& out);

}  // namespace pzl

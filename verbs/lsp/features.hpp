// What the server tells of a document. Each gives JSON.
#pragma once

#include "verbs/lsp/workspace.hpp"

namespace pzl::lsp {

// The analysis has read the source.
std::string diagnostics_of(const Source& source, const Analysis& analysis);

}  // namespace pzl::lsp

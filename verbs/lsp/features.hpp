// What the server tells of a document. Each gives JSON.
#pragma once

#include "verbs/lsp/workspace.hpp"

namespace pzl::lsp {

// The analysis has read the source.
std::string diagnostics_of(const Source& source, const Analysis& analysis);

// What a request is about. The analysis is the source's context, and for completion may be old.
struct Question {
  const Workspace& workspace;
  const Analysis& analysis;
  SourcePtr source;
  std::size_t offset;
  bool in_markdown = false;
};

// `is_unasked`: the editor asks because of the last character, not because the user does.
std::string completion(const Question& question, bool is_unasked);
std::string hover(const Question& question);
std::string definition(const Question& question);

}  // namespace pzl::lsp

// One version of a file, under the name by which the editor knows it.
#pragma once

#include <memory>

#include "dsl/syntax/outline.hpp"
#include "verbs/lsp/text.hpp"

namespace pzl::lsp {

struct Source {
  Source(std::string address, Input given, std::string_view typed);
  Source(const Source&) = delete;  // The outline points into the text.

  // A Location, as JSON.
  std::string location(std::size_t begin, std::size_t end) const;

  std::string uri;
  Input input;
  PlacedText text;
  lang::Outline outline;
};
using SourcePtr = std::shared_ptr<const Source>;

// file:///a%20b.pzl is the path "/a b.pzl", and pzl:/std/latin.pzl is a bundled file. Any other URI
// gives no path. There are no bytes yet.
Input input_at(std::string_view uri);
std::string uri_of(std::string_view path, bool bundled);

}  // namespace pzl::lsp

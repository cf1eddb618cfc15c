// The text of a .pzl file, to be edited and loaded again.
#pragma once

#include <string>
#include <vector>

#include "dsl/load.hpp"

namespace pzl::making {

struct Script {
  struct Edit {
    Span span;
    std::string text;
  };

  // As the loader's spans count it.
  const std::string& text() const { return input.bytes; }
  Loaded load(const Stop& stop) const { return pzl::load(input, {{}, &stop, files}); }
  Loaded survey(const Stop& stop, const std::vector<Setting>& settings = {}) const {
    return pzl::load(input, {settings, &stop, files, true});
  }

  // The spans do not overlap.
  Script edited(std::vector<Edit> edits) const;
  // The picture that is typed there, without its quotes.
  std::string_view at(Span span) const {
    return std::string_view(text()).substr(span.begin, span.end - span.begin);
  }
  Span with_quotes(Span picture) const;

  Input input;
  const FileReader* files = &kNoFiles;
};

}  // namespace pzl::making

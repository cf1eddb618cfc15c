#include "verbs/make/script.hpp"

#include <algorithm>

namespace pzl::making {

Script Script::edited(std::vector<Edit> edits) const {
  std::ranges::sort(edits, std::greater(), [](const Edit& edit) { return edit.span.begin; });
  Script script = *this;
  for (const Edit& edit : edits)
    script.input.bytes.replace(edit.span.begin, edit.span.end - edit.span.begin, edit.text);
  return script;
}

Span Script::with_quotes(Span picture) const {
  const bool is_long = std::string_view(text()).substr(0, picture.begin).ends_with(R"(""")");
  const std::uint32_t quotes = is_long ? 3 : 1;
  return {picture.file, picture.begin - quotes, picture.end + quotes};
}

}  // namespace pzl::making

#include "show/pages/markup.hpp"

#include <array>

#include "base/unicode.hpp"

namespace pzl {

std::string markup_text(std::string_view text) {
  // XML has no way to write the last two, which are not characters.
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kEscapes{
      {{"&", "&amp;"},
       {"<", "&lt;"},
       {">", "&gt;"},
       {"\"", "&quot;"},
       {"\xef\xbf\xbe", "\ufffd"},
       {"\xef\xbf\xbf", "\ufffd"}}};
  const std::string shown = printable(text);
  std::string safe;
  for (std::string_view rest = shown; !rest.empty();) {
    std::pair change(rest.substr(0, 1), rest.substr(0, 1));
    for (const auto& escape : kEscapes) {
      if (rest.starts_with(escape.first)) change = escape;
    }
    safe += change.second;
    rest.remove_prefix(change.first.size());
  }
  return safe;
}

std::string page_title(const Model& model) {
  if (!model.title.empty() || model.files.empty()) return model.title;
  const std::string& path = model.files[0].name;
  return path.substr(path.rfind('/') + 1);
}

}  // namespace pzl

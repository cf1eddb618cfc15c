#include "show/pages/templates.hpp"

#include "base/embedded.hpp"
#include "show/pages/markup.hpp"

namespace pzl {

std::span<const EmbeddedFile> page_files();

namespace {

// With no "<" in it, nothing can end or change the element that holds it.
std::string script_data(const JsonObject& data) {
  std::string safe;
  for (const char c : data.str()) c == '<' ? safe += "\\u003c" : safe += c;
  return safe;
}

}  // namespace

std::string filled_page(const std::string& name, std::string_view title, PageParts parts) {
  for (const EmbeddedFile& file : page_files()) {
    parts.emplace(file.path.substr(file.path.rfind('/') + 1), file.text);
  }
  parts["title"] = markup_text(title);
  std::string page;
  std::string_view rest = parts.at(name);
  for (std::size_t open = rest.find("{{"); open != rest.npos; open = rest.find("{{")) {
    const std::size_t close = rest.find("}}", open);
    page += rest.substr(0, open);
    page += parts.at(std::string(rest.substr(open + 2, close - open - 2)));
    rest.remove_prefix(close + 2);
  }
  return page += rest;
}

std::string scripted_page(const std::string& name, const Model& model, std::string_view summary,
                          const JsonObject& data) {
  PageParts parts;
  parts["summary"] = markup_text(summary);
  parts["data"] = script_data(data);
  return filled_page(name, page_title(model), std::move(parts));
}

}  // namespace pzl

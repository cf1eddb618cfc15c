#include "dsl/formats/import.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"

namespace pzl::lang {

Loaded failed_load(Diagnostic error, std::vector<SourceFile> files) {
  Loaded loaded;
  loaded.model.files = std::move(files);
  loaded.diagnostics.push_back(std::move(error));
  return loaded;
}

Diagnostic no_such_problem(const std::string& name, std::size_t wanted, std::size_t held) {
  return error_at({}, fmt::format("there is no problem {}: `{}` holds {}", wanted, name,
                                  counted(held, "problem")));
}

Loaded load_translation(const std::string& name, std::string text, const LoadOptions& options) {
  Loaded loaded = load({name + " (as .pzl)", std::move(text)}, options);
  std::erase_if(loaded.diagnostics, std::not_fn(&Diagnostic::is_error));
  return loaded;
}

std::string pzl_string(std::string_view text) {
  std::string inside = printable(text);
  std::ranges::replace(inside, '"', '\'');
  return '"' + inside + '"';
}

std::string pzl_list(const std::vector<std::string>& entries, std::size_t per_line) {
  const auto entry = [&](std::size_t i) {
    return (i == 0 ? "" : i % per_line == 0 ? "\n  " : " ") + entries[i];
  };
  return '[' + elided(entries.size(), SIZE_MAX, entry, ",") + ']';
}

}  // namespace pzl::lang

// The files of show/pages/web, filled in.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/json.hpp"
#include "engine/model/model.hpp"

namespace pzl {

using PageParts = std::map<std::string, std::string, std::less<>>;

// Replaces each {{name}} by a part, which is markup already, or by another file. It makes one pass,
// so braces in users' text mean nothing. The title is raw.
std::string filled_page(const std::string& name, std::string_view title, PageParts parts);

// A page whose scripts read `data`. The summary is raw.
std::string scripted_page(const std::string& name, const Model& model, std::string_view summary,
                          const JsonObject& data);

}  // namespace pzl

#include "engine/solve/policy.hpp"

#include <cstdlib>
#include <string>

#include "base/refusal.hpp"
#include "base/wording.hpp"

namespace pzl {

Policy::Policy(std::string_view changes) : changes_(split(changes, ',')) {
  if (changes_.empty()) return;
  throw Refusal("PZL_POLICY has " + in_backticks(changes_[0]) +
                ", which is not a threshold's name, `=` and a number from 0 to 1e18");
}

double Policy::named(std::string_view name, double usual) {
  std::erase_if(changes_, [&](std::string_view change) {
    if (!change.starts_with(std::string(name) + '=')) return false;
    const std::string text(change.substr(name.size() + 1));
    char* end = nullptr;
    usual = std::strtod(text.c_str(), &end);
    return !text.empty() && *end == 0 && usual >= 0 && usual <= 1e18;
  });
  return usual;
}

const Policy& Policy::standard() {
  static const char* const changes = std::getenv("PZL_POLICY");
  static const Policy policy(changes ? changes : "");
  return policy;
}

}  // namespace pzl

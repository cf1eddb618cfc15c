#pragma once

#include <string_view>

#include "engine/model/model.hpp"

namespace pzl {

// Throws Refusal: "FILE:LINE: the rule `NAME` PROBLEM".
[[noreturn]] void refuse_rule(const Model& model, RuleId rule, std::string_view problem);

}  // namespace pzl

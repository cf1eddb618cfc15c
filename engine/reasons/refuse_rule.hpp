#pragma once

#include <string_view>

#include "engine/model/model.hpp"

namespace pzl {

// Throws Refusal: "FILE:LINE: the rule `NAME` PROBLEM".
[[noreturn]] void refuse_rule(const Model& model, RuleId rule, std::string_view problem);
// The same for the objective.
[[noreturn]] void refuse_objective(const Model& model, std::string_view problem);
// If there is a helper, throws Refusal: an export in this format would count its fillings.
void refuse_any_helper(const Model& model, std::string_view format);

}  // namespace pzl

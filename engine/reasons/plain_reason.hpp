// Why a puzzle has no solution, where that can be seen without a search.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/stop.hpp"
#include "engine/model/model.hpp"

namespace pzl {

struct PlainReason {
  std::string text;  // One raw sentence, with no capital and no full stop.
  Span span;         // What to look at first.
  // The rules and givens that the sentence rests on; none if it is about pieces or values alone.
  std::vector<RuleId> rules;
};

// Takes near-linear time. If it gives a reason, there is no solution; the converse does not hold.
// Throws Stopped on request.
std::optional<PlainReason> plain_reason(const Model& model, const Stop& stop = Stop::never());

// The plain reasons that concern the pieces and the board alone.
std::optional<PlainReason> plain_packing_reason(const Model& model, const Stop& stop);

}  // namespace pzl

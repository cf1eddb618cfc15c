// Judges a finished assignment straight from the definitions. No search shares this code.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/model/model.hpp"

namespace pzl {

// What a solution must obey, and so what can be blamed for a removal or a dead end.
struct Reason {
  enum class Kind : std::uint8_t {
    Rule,    // `index` is a RuleId.
    Tile,    // A board value, by its index, is used exactly as often as there are tiles of it.
    Cover,   // A cell is covered once, or at most once if optional.
    Copies,  // A piece is used as often as its copies allow.
    Put,     // A cell holds the value that its piece puts there.
    Value,   // An unknown, by its slot, holds exactly one value of its domain.
  };
  Kind kind = Kind::Rule;
  std::uint32_t index = 0;

  friend auto operator<=>(const Reason&, const Reason&) = default;
};

// What is to blame for a slot that is left with no value.
inline Reason emptiness_reason(const Model& model, SlotId slot) {
  return model.is_unknown(slot) ? Reason{Reason::Kind::Value, slot}
                                : Reason{Reason::Kind::Cover, model.covered_cell(slot)};
}

// The value of every node of the graph. Reads only the slots that its leaves name.
std::vector<Integer> node_values(const Model& model, const Assignment& assignment);

// Everything that the assignment breaks.
std::vector<Reason> breaches(const Model& model, const Assignment& assignment);

inline bool is_solution(const Model& model, const Assignment& assignment) {
  return breaches(model, assignment).empty();
}

}  // namespace pzl

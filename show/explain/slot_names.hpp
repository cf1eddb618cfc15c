// From the names that users type back to slots.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "engine/model/grid.hpp"

namespace pzl {

class SlotNames {
 public:
  explicit SlotNames(const Model& model);

  // The slots of "A", "cell(2, 3)", "q[3]" or all of "q", whatever spaces the name holds; none if
  // it names nothing. A cell may have two: its value, and then its cover.
  std::vector<SlotId> find(std::string_view name) const;
  // A `var`, or a row or entry of one. It may have no slots.
  std::optional<Grid> find_var(std::string_view name) const;
  // How to mend a name that names nothing.
  std::string hint(std::string_view name) const;

 private:
  const Model& model_;
  std::unordered_map<std::string, CellId> cells_;
  std::unordered_map<std::string_view, const Variable*> variables_;
};

// The parts of the text between the commas that are outside brackets and quotes, trimmed.
std::vector<std::string_view> comma_separated(std::string_view text);
std::string_view without_margins(std::string_view text);

}  // namespace pzl

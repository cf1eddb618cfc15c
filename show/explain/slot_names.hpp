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

  // The slots of "A", "cell(2, 3)", "link(A, B)", "together(A, B)", "q[3]" or all of "q", whatever
  // spaces the name holds; none if it names nothing. A cell may have two: its value, and then its
  // cover.
  std::vector<SlotId> find(std::string_view name) const;
  // A `var` or `links`, or a row or entry of one. It may have no slots.
  std::optional<Grid> find_var(std::string_view name) const;
  // Whether the name is "links" or "regions", the puzzle has them, and no var or cell hides that.
  bool is_built_in(std::string_view name) const;
  // How to mend a name that names nothing.
  std::string hint(std::string_view name) const;

 private:
  SlotId find_pair(std::string_view name, std::string_view opening, const PairSlots& pairs) const;

  const Model& model_;
  std::vector<std::uint32_t> link_count_;  // The one length of `links`, as a Grid has it.
  std::unordered_map<std::string, CellId> cells_;
  std::unordered_map<std::string_view, const Variable*> variables_;
};

// The parts of the text between the commas that are outside brackets and quotes, trimmed.
std::vector<std::string_view> comma_separated(std::string_view text);
std::string_view without_margins(std::string_view text);

}  // namespace pzl

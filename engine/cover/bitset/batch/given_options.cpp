#include "engine/cover/bitset/batch/given_options.hpp"

#include <algorithm>

#include "engine/cover/bitset/columns.hpp"

namespace pzl::bitset {

bool is_plain(const Matrix& matrix) {
  return matrix.checks.empty() && std::ranges::all_of(matrix.items, [](const Item& item) {
           return item.primary ? item.fewest == 1 && item.most == 1 : !is_optional_cell(item);
         });
}

// The table has only the first values of a slot, as far as they each come down to one option.
GivenOptions::GivenOptions(const Matrix& matrix, const DecisionIndex& index) : index_(index) {
  for (std::size_t slot = 0; slot < matrix.defaults.size(); ++slot) {
    for (SlotValue value = 0;; ++value) {
      const Restriction restriction = index.restriction({{SlotId(slot), value}});
      if (restriction.forced.size() != 1 || !restriction.ruled_out.empty()) break;
      options_.push_back(restriction.forced.front());
    }
    starts_.push_back(static_cast<std::uint32_t>(options_.size()));
  }
}

void GivenOptions::translate(const Part& part, Restriction& restriction) const {
  restriction.impossible = false;
  restriction.ruled_out.clear();
  restriction.forced.resize(part.size());
  std::uint32_t* forced = restriction.forced.data();
  for (const Choice& choice : part) {
    const std::size_t at = std::size_t{starts_[choice.slot]} + choice.value;
    if (choice.denied || at >= starts_[choice.slot + 1]) {
      restriction = index_.restriction(part);
      return;
    }
    *forced++ = options_[at];
  }
}

}  // namespace pzl::bitset

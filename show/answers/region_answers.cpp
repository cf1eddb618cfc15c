// Regions in an answer: a mark on each cell, or lists of cells.
#include <utility>

#include "base/lists.hpp"
#include "show/answers/answer_draft.hpp"

namespace pzl {

void AnswerDraft::set_region_marks(std::span<const std::string_view> marks, Span where) {
  const auto is_open = [&](CellId cell) {
    return marks[cell] == kOpenLabel || marks[cell] == kBareLabel;
  };
  for (std::size_t pair = 0; pair < model_.joins.ends.size(); ++pair) {
    const auto [a, b] = model_.joins.ends[pair];
    const std::string_view word = is_open(a) || is_open(b) ? kOpenLabel
                                  : marks[a] == marks[b]   ? "1"
                                                           : "0";
    set_value(model_.joins.slot(pair), word, where);
  }
  said_something_ = true;
}

void AnswerDraft::set_regions(const std::vector<std::vector<std::string_view>>& regions,
                              Span where) {
  if (regions.empty()) return;
  if (model_.regions == Regions::None)
    lang::fail_at(where, "this solution has regions, but the puzzle has none");
  if (!has_visible_regions(model_)) refuse_helpers(where, "the regions are helpers");
  std::vector<std::size_t> numbers(model_.cells.size());  // From 1.
  for (const std::vector<std::string_view>& indices : regions) {
    if (indices.empty()) lang::fail_at(where, "a region must have a cell");
    std::vector<CellId>& cells = answer_.regions.emplace_back();
    for (const std::string_view word : indices) {
      const Integer index = Integer::parse(word).value_or(-1);
      if (index < 0 || index >= numbers.size())
        lang::fail_at(where, "the board has no cell number " + in_quotes(word));
      const CellId cell = cells.emplace_back(index.small());
      if (std::exchange(numbers[cell], answer_.regions.size()) != 0)
        lang::fail_at(where, "the regions hold " + cell_name(model_, cell) + " twice");
    }
    sort_unique(cells);
  }
  if (model_.regions != Regions::Free) return;
  for (std::size_t pair = 0; pair < model_.joins.ends.size(); ++pair) {
    const auto [a, b] = model_.joins.ends[pair];
    if (numbers[a] != 0 || numbers[b] != 0)
      set_value(model_.joins.slot(pair), numbers[a] == numbers[b] ? "1" : "0", where);
  }
  said_something_ = true;
  if (std::ranges::count(numbers, 0U) > 0) leave_open();
}

}  // namespace pzl

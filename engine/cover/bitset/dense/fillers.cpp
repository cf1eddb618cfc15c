#include "engine/cover/bitset/dense/fillers.hpp"

#include <algorithm>

namespace pzl::bitset {
namespace {

// With room for fewer gaps than this, they are best placed like pieces.
constexpr std::uint32_t kLeastTally = 3;

}  // namespace

Fillers::Fillers(const Columns& columns) {
  const Matrix& matrix = columns.matrix();
  std::vector<bool> has_filler(matrix.primary_count);
  for (std::uint32_t item = 0; item < matrix.primary_count && tally == kNoIndex; ++item) {
    if (matrix.items[item].most < std::max(kLeastTally, matrix.items[item].fewest)) continue;
    bool only_fillers = true;
    for_each_index(columns.options_of(item), [&](std::uint32_t option) {
      const std::span<const Entry> entries = matrix.entries_of(option);
      const std::uint32_t gap = (entries[0].item == item ? entries.back() : entries[0]).item;
      only_fillers = only_fillers && entries.size() == 2 && is_covered_once(matrix.items[gap]) &&
                     !has_filler[gap];
      if (!only_fillers) return;
      has_filler[gap] = true;
      all.push_back({option, gap, true});
    });
    if (only_fillers && !all.empty()) {
      tally = item;
    } else {
      for (const Filler& filler : all) has_filler[filler.gap] = false;
      all.clear();
    }
  }
  for (std::uint32_t option = 0; option < matrix.option_count(); ++option) {
    const std::span<const Entry> entries = matrix.entries_of(option);
    const std::uint32_t gap = entries[0].item;
    if (entries.size() > 1 || !is_covered_once(matrix.items[gap]) || has_filler[gap]) continue;
    has_filler[gap] = true;
    all.push_back({option, gap, false});
  }
}

}  // namespace pzl::bitset

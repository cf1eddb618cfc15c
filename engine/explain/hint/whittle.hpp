#pragma once

#include <algorithm>
#include <vector>

namespace pzl::hint {

// Drops each item in turn if the rest are `enough`. It tries whole stretches at once, which gives
// the same result provided that more items are never less enough.
template <class Item, class Enough>
std::vector<Item> whittled(std::vector<Item> items, const Enough& enough) {
  std::vector<Item> rest;
  std::ptrdiff_t stretch = std::ssize(items) / 4;
  for (std::ptrdiff_t kept = 0; kept < std::ssize(items);) {
    stretch = std::clamp<std::ptrdiff_t>(stretch, 1, std::ssize(items) - kept);
    rest.assign(items.begin(), items.begin() + kept);
    rest.insert(rest.end(), items.begin() + kept + stretch, items.end());
    if (enough(rest)) {
      items.swap(rest);
      stretch += (stretch + 1) / 2;
    } else if ((stretch /= 2) == 0) {
      ++kept;
    }
  }
  return items;
}

}  // namespace pzl::hint

#pragma once

#include <functional>
#include <vector>

namespace pzl {

// What `convert`, a function or a member, gives for each entry of the list, in order.
template <class List, class Convert>
auto mapped(const List& list, const Convert& convert) {
  std::vector<std::decay_t<decltype(std::invoke(convert, *list.begin()))>> results;
  results.reserve(list.size());
  for (const auto& entry : list) results.push_back(std::invoke(convert, entry));
  return results;
}

}  // namespace pzl

// Sorting, sifting and numbering of whole lists.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

namespace pzl {

template <class List>
void sort_unique(List& list) {
  std::sort(list.begin(), list.end());
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

template <class List>
bool has_repeat(List list) {
  std::sort(list.begin(), list.end());
  return std::adjacent_find(list.begin(), list.end()) != list.end();
}

template <class List, class Keep>
auto filtered(const List& list, const Keep& keep) {
  std::vector<typename List::value_type> kept;
  std::copy_if(list.begin(), list.end(), std::back_inserter(kept), keep);
  return kept;
}

// 0, 1, 2, ..., as numbers or as ids.
template <class Index = std::uint32_t>
std::vector<Index> indices(std::size_t count) {
  std::vector<Index> all(count);
  for (std::size_t at = 0; at < count; ++at) all[at] = static_cast<Index>(at);
  return all;
}

// Those of them that `keep` accepts.
template <class Index = std::uint32_t, class Keep>
std::vector<Index> indices_where(std::size_t count, const Keep& keep) {
  std::vector<Index> kept;
  for (std::size_t at = 0; at < count; ++at) {
    if (keep(static_cast<Index>(at))) kept.push_back(static_cast<Index>(at));
  }
  return kept;
}

// The indices of a list, by ascending entry. Equal entries keep their order.
template <class List>
std::vector<std::uint32_t> sorting_order(const List& list) {
  std::vector<std::uint32_t> order = indices(list.size());
  std::ranges::stable_sort(order, [&](auto a, auto b) { return list[a] < list[b]; });
  return order;
}

}  // namespace pzl

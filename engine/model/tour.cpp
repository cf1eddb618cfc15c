#include "engine/model/tour.hpp"

#include <algorithm>

namespace pzl {

std::optional<std::size_t> stray_entry(std::span<const Bounds> next) {
  for (std::size_t at = 0; at < next.size(); ++at) {
    if (next[at].high < 0 || next[at].low >= next.size()) return at;
  }
  return std::nullopt;
}

std::vector<std::size_t> short_loop(std::span<const Bounds> next) {
  std::vector<bool> seen(next.size());
  std::vector<std::size_t> path;
  const auto leads_on = [&](const Bounds& to) {
    return to.low == to.high && to.low >= 0 && to.low < next.size();
  };
  for (std::size_t start = 0; start < next.size(); ++start, path.clear()) {
    std::size_t at = start;
    for (; !seen[at] && leads_on(next[at]); at = next[at].low.small()) {
      seen[at] = true;
      path.push_back(at);
    }
    path.erase(path.begin(), std::ranges::find(path, at));
    if (!path.empty() && path.size() < next.size()) break;
  }
  return path;
}

}  // namespace pzl

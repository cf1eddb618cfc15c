#include "engine/count/items/order.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pzl::bitset {
namespace {

using Order = std::vector<std::uint32_t>;

constexpr int kMostSmoothings = 24;
// An item with so many times the usual number of options has them all over the board.
constexpr std::int64_t kHubFactor = 8;

// The live options as links between the local items. The other items, such as pieces, are on the
// frontier in any order, and would make everything seem close to everything.
class Links {
 public:
  explicit Links(const Residue& residue) : residue_(residue), matrix_(residue.matrix()) {
    list_local_items();
    std::vector<bool> local(matrix_.items.size());
    for (const std::uint32_t item : items_) local[item] = true;
    for (std::uint32_t option = 0; option < matrix_.option_count(); ++option) {
      for (const Entry& entry : matrix_.entries_of(option)) {
        if (residue.is_live(option) && local[entry.item]) members_.push_back(entry.item);
      }
      starts_.push_back(members_.size());
    }
  }

  const Order& items() const { return items_; }
  std::size_t size() const { return members_.size() + items_.size(); }

  bool is_pivot(std::uint32_t item) const {
    return item < matrix_.primary_count || is_optional_cell(matrix_.items[item]);
  }

  // The item farthest from any one is at an end.
  Order by_distance_from_an_end() {
    item_rounds_.assign(matrix_.items.size(), 0);
    option_rounds_.assign(matrix_.option_count(), 0);
    Order order, component;
    for (const std::uint32_t item : items_) {
      if (item_rounds_[item] != 0) continue;
      component.clear();
      spread_from(item, 1, component);
      spread_from(component.back(), 2, order);
    }
    return order;
  }

  // Moves each item to the mean of the centres of its options, which straightens a ragged front.
  Order smoothed(const Order& order) const {
    const std::vector<std::uint32_t> place = places(order);
    std::vector<std::uint64_t> pull(matrix_.items.size());
    for (std::uint32_t option = 0; option < matrix_.option_count(); ++option) {
      std::uint64_t sum = 0;
      for (const std::uint32_t item : members(option)) sum += place[item];
      if (sum == 0) continue;
      const std::uint64_t centre = sum * 256 / members(option).size();
      for (const std::uint32_t item : members(option)) pull[item] += centre;
    }
    for (const std::uint32_t item : order) pull[item] /= residue_.count(item);
    Order result = order;
    std::ranges::stable_sort(result, {}, [&](std::uint32_t item) { return pull[item]; });
    return result;
  }

  // How many local items are on the frontier after each one of the order.
  std::vector<int> widths(const Order& order) const {
    const std::vector<std::uint32_t> place = places(order);
    std::vector<std::uint32_t> enters(place.size(), kNoIndex), leaves(place.size());
    for (std::uint32_t option = 0; option < matrix_.option_count(); ++option) {
      auto stage = static_cast<std::uint32_t>(order.size());
      for (const std::uint32_t item : members(option)) {
        if (is_pivot(item)) stage = std::min(stage, place[item]);
      }
      for (const std::uint32_t item : members(option)) {
        enters[item] = std::min(enters[item], stage);
        leaves[item] = std::max(leaves[item], stage);
      }
    }
    std::vector<int> growth(order.size() + 1);
    for (const std::uint32_t item : order) {
      ++growth[enters[item]];
      --growth[leaves[item]];
    }
    std::partial_sum(growth.begin(), growth.end(), growth.begin());
    return growth;
  }

 private:
  std::span<const std::uint32_t> members(std::uint32_t option) const {
    return {members_.data() + starts_[option], members_.data() + starts_[option + 1]};
  }

  void list_local_items() {
    std::vector<std::int32_t> counts;
    for (std::uint32_t item = 0; item < matrix_.items.size(); ++item) {
      if (residue_.count(item) == 0 || residue_.room(item) > 1) continue;
      if (matrix_.items[item].reason.kind == Reason::Kind::Copies) continue;
      items_.push_back(item);
      counts.push_back(residue_.count(item));
    }
    if (counts.empty()) return;
    const auto median = counts.begin() + counts.size() / 2;
    std::nth_element(counts.begin(), median, counts.end());
    std::erase_if(items_,
                  [&](std::uint32_t item) { return residue_.count(item) > kHubFactor * *median; });
  }

  // Appends the item's connected component, breadth first.
  void spread_from(std::uint32_t item, std::uint32_t round, Order& order) {
    item_rounds_[item] = round;
    order.push_back(item);
    for (std::size_t next = order.size() - 1; next < order.size(); ++next) {
      for_each_index(residue_.columns().options_of(order[next]), [&](std::uint32_t option) {
        if (option_rounds_[option] == round) return;
        option_rounds_[option] = round;
        for (const std::uint32_t member : members(option)) {
          if (item_rounds_[member] != round) order.push_back(member);
          item_rounds_[member] = round;
        }
      });
    }
  }

  std::vector<std::uint32_t> places(const Order& order) const {
    std::vector<std::uint32_t> place(matrix_.items.size());
    for (std::uint32_t at = 0; at < order.size(); ++at) place[order[at]] = at;
    return place;
  }

  const Residue& residue_;
  const Matrix& matrix_;
  Order items_;
  std::vector<std::size_t> starts_{0};  // Per option; one that is not live has no members.
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> item_rounds_, option_rounds_;  // When `spread_from` last came by.
};

// A guess at the number of states, summed over the stages: two items on the frontier double it.
double states_for(const std::vector<int>& widths) {
  double states = 0;
  for (const int width : widths) {
    states += std::ldexp(width % 2 == 0 ? 1 : 1.4, std::min(width / 2, 900));
  }
  return states;
}

}  // namespace

ItemOrder short_frontier_order(const Residue& residue, Work budget, const Stop& stop) {
  Links links(residue);
  ItemOrder result{.work = 20 * links.size()};
  Order best = links.items();
  double least = states_for(links.widths(best));
  Order order = links.by_distance_from_an_end();
  for (int round = 0; round <= kMostSmoothings && !stop.requested(); ++round) {
    const double cost = states_for(links.widths(order));
    if (cost < least) {
      least = cost;
      best = order;
    }
    result.work += 6 * links.size();
    const bool is_cheap_already = least < static_cast<double>(links.size());
    if (is_cheap_already || result.work > budget) break;
    Order next = links.smoothed(order);
    if (next == order) break;
    order = std::move(next);
  }
  const std::vector<int> widths = links.widths(best);
  const double widest = *std::ranges::max_element(widths);
  int so_far = 1;
  for (std::size_t at = 0; at < best.size(); ++at) {
    so_far = std::max(so_far, widths[at]);
    if (!links.is_pivot(best[at])) continue;
    result.items.push_back(best[at]);
    result.widenings.push_back(widest / so_far);
  }
  return result;
}

}  // namespace pzl::bitset

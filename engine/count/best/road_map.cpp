#include "engine/count/best/road_map.hpp"

#include <array>
#include <bit>
#include <utility>

#include "engine/count/best/prices.hpp"

namespace pzl::layered {
namespace {

// The prices are those of leaving each town, and then those of entering it.
Cost town_price(const std::vector<double>& prices, std::size_t at) {
  return static_cast<Cost>(std::clamp(prices[at], -0x1p52, 0x1p52));
}

}  // namespace

// By Prim's method, with the cheapest road to town 0. `join` hears of each road taken.
template <class Join>
Cost RoadMap::cheapest_tree(Towns towns, Join join) const {
  if (towns == 0) return 0;
  struct Outside {
    Cost cost;
    std::uint32_t town, nearest;
  };
  std::array<Outside, kMostTowns> outside;  // NOLINT(*-member-init): set as far as it is read.
  std::size_t count = 0;
  auto last = static_cast<std::uint32_t>(std::countr_zero(towns));
  for (; towns != 0; towns &= towns - 1) {
    const auto town = static_cast<std::uint32_t>(std::countr_zero(towns));
    outside[count++] = {kNoRoad, town, town};
    if (one_way_[town * size_] < one_way_[last * size_]) last = town;
  }
  Cost sum = one_way_[last * size_];
  if (sum == kNoRoad) return kNoRoad;
  join(last, 0);
  for (std::size_t newest = 0; count > 1;) {
    const Cost* row = &either_way_[outside[newest].town * size_];
    const std::uint32_t joined = std::exchange(outside[newest], outside[count - 1]).town;
    --count;
    Cost least = kNoRoad;
    for (std::size_t at = 0; at < count; ++at) {
      Outside& other = outside[at];
      other.nearest = row[other.town] < other.cost ? joined : other.nearest;
      other.cost = std::min(other.cost, row[other.town]);
      newest = other.cost < least ? at : newest;
      least = std::min(least, other.cost);
    }
    if (least == kNoRoad) return kNoRoad;
    sum += least;
    const std::uint32_t a = outside[newest].town, b = outside[newest].nearest;
    one_way_[a * size_ + b] == least ? join(a, b) : join(b, a);
  }
  return sum;
}

Cost RoadMap::least_through(Towns towns) const {
  return cheapest_tree(towns, [](std::size_t, std::size_t) {});
}

void RoadMap::map_roads(const std::vector<Town>& towns, const std::vector<double>& prices) {
  one_way_.assign(size_ * size_, kNoRoad);
  paid_ = 0;
  for (std::size_t from = 0; from < size_; ++from) {
    paid_ += town_price(prices, from) + town_price(prices, size_ + from);
    for (const Town::Road& road : towns[from].roads) {
      Cost& cost = one_way_[from * size_ + road.to];
      cost = std::min(cost,
                      road.cost + town_price(prices, from) + town_price(prices, size_ + road.to));
    }
  }
  either_way_.resize(one_way_.size());
  for (std::size_t a = 0; a < size_; ++a) {
    for (std::size_t b = 0; b < size_; ++b) {
      either_way_[a * size_ + b] = std::min(one_way_[a * size_ + b], one_way_[b * size_ + a]);
    }
  }
}

double RoadMap::bound(const std::vector<Town>& towns, const std::vector<double>& prices,
                      std::vector<double>& slopes) {
  map_roads(towns, prices);
  const auto join = [&](std::size_t from, std::size_t to) {
    ++slopes[from];
    ++slopes[size_ + to];
  };
  std::ranges::fill(slopes, -1);
  const Cost* first = std::min_element(one_way_.data(), one_way_.data() + size_);
  join(0, first - one_way_.data());
  return static_cast<double>(*first + cheapest_tree(all() - only(0), join) - paid_);
}

RoadMap::RoadMap(std::vector<Town>& towns, Meter& meter) : size_(towns.size()) {
  Cost spread = 0;
  for (const Town& town : towns) {
    if (!town.roads.empty()) spread += std::ranges::max(town.roads, {}, &Town::Road::cost).cost;
  }
  const std::vector<double> prices =
      good_prices(2 * size_, std::bind_front(&RoadMap::bound, this, std::cref(towns)),
                  static_cast<double>(spread), 8 * size_ * size_, meter);
  map_roads(towns, prices);
  for (std::size_t from = 0; from < size_; ++from) {
    for (Town::Road& road : towns[from].roads)
      road.cost += town_price(prices, from) + town_price(prices, size_ + road.to);
  }
}

}  // namespace pzl::layered

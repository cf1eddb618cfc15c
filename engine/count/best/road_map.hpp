// A lower bound on the rest of a tour. A path through some towns costs at least their cheapest
// tree, and prices on leaving and entering each town make that tree much like a path.
#pragma once

#include "engine/count/slots/tracker.hpp"

namespace pzl::layered {

using Towns = Word;
inline constexpr std::size_t kMostTowns = 64, kMostRoads = 256;
// Stands for a missing road. It is far above any sum of real ones.
inline constexpr Cost kNoRoad = Cost{1} << 61;

inline Towns only(std::size_t town) { return Towns{1} << town; }

struct Town {
  struct Road {
    std::uint32_t to, option;
    Cost cost;
  };

  SlotId slot;  // kNoSlot if the next town is fixed.
  std::vector<Road> roads;
};

class RoadMap {
 public:
  // Adds the prices to the costs of the roads.
  RoadMap(std::vector<Town>& towns, Meter& meter);

  // What the prices add to every tour.
  Cost paid() const { return paid_; }
  Towns all() const { return ~Towns{0} >> (kMostTowns - size_); }
  // A bound on any path through these towns and on to town 0; or kNoRoad.
  Cost least_through(Towns towns) const;

 private:
  template <class Join>
  Cost cheapest_tree(Towns towns, Join join) const;
  void map_roads(const std::vector<Town>& towns, const std::vector<double>& prices);
  double bound(const std::vector<Town>& towns, const std::vector<double>& prices,
               std::vector<double>& slopes);

  std::size_t size_;
  Cost paid_ = 0;
  std::vector<Cost> one_way_, either_way_;  // Per pair of towns, the cheapest road with its prices.
};

}  // namespace pzl::layered

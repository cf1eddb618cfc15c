// Held and Karp's table: a state is the towns that a path from town 0 has left, and the one it is
// in. The rest of the path spans the other towns, so it costs at least their cheapest tree, with
// prices on leaving and entering each town that make that tree much like a path.
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "base/lists.hpp"
#include "engine/count/best/course.hpp"
#include "engine/count/best/prices.hpp"

namespace pzl::layered {
namespace {

using Towns = Word;
constexpr std::size_t kMostTowns = 64, kMostRoads = 256;
// Stands for a missing road. It is far above any sum of real ones.
constexpr Cost kNoRoad = Cost{1} << 61;

Towns only(std::size_t town) { return Towns{1} << town; }

struct Town {
  struct Road {
    std::uint32_t to, option;
    Cost cost;
  };

  SlotId slot;  // kNoSlot if the next town is fixed.
  std::vector<Road> roads;
};

// Any other rule. It is tested once its towns have been left, and until then a state holds their
// options.
struct SideRule {
  Formula formula;
  Towns towns = 0;
};

class TourCourse final : public Course {
 public:
  TourCourse(std::vector<Town> towns, std::vector<SideRule> rules, Options& options,
             const Costs& costs)
      : towns_(std::move(towns)),
        rules_(std::move(rules)),
        options_(options),
        size_(towns_.size()),
        all_(~Towns{0} >> (kMostTowns - size_)) {
    Towns watched = 0;
    for (const SideRule& rule : rules_) watched |= rule.towns;
    watched_ = indices_where(size_, [&](std::size_t town) { return (watched & only(town)) != 0; });
    depths = size_;
    key_words = 2 + watched_.size() / sizeof(Word);
    unit = costs.unit;
    floor = costs.shares.back().amounts[0];
    set_prices();
  }

  void expand(Cheapest& layer) override {
    for (std::size_t state = 0; state < layer.size(); ++state) {
      Notes notes{};
      std::memcpy(notes.data(), layer.key(state) + 1, (key_words - 1) * sizeof(Word));
      const std::size_t here = notes[0];
      const Towns left = layer.key(state)[0] | only(here), ahead = all_ & ~left;
      const Work count = size_ - layer.depth();
      options_.spend(30 + 3 * count * count + 2 * towns_[here].roads.size());
      const Cost to_come = least_through(ahead);
      if (to_come == kNoRoad) continue;
      const Cost base =
          layer.cost(state) - (here == 0 ? 0 : least_through(ahead | only(here))) + to_come;
      for (const Town::Road& road : towns_[here].roads) {
        const bool open = ((ahead == 0 ? only(0) : ahead) & only(road.to)) != 0;
        if (!open || !layer.admits(base + road.cost)) continue;
        Notes after = notes;
        after[0] = static_cast<std::uint8_t>(road.to);
        if (!rules_.empty() && !obeys_rules(here, road.option, left, after)) continue;
        Word* key = layer.offer(state, static_cast<std::uint32_t>(here * kMostRoads + road.option),
                                base + road.cost);
        key[0] = left;
        std::memcpy(key + 1, after.data(), (key_words - 1) * sizeof(Word));
      }
    }
  }

  void apply(std::size_t /*depth*/, std::uint32_t choice, Assignment& solution) const override {
    const SlotId slot = towns_[choice / kMostRoads].slot;
    if (slot != kNoSlot) solution[slot] = options_.value(slot, choice % kMostRoads);
  }

  void complete(Assignment& solution) const override {
    for (SlotId slot(0); slot < solution.size(); ++slot.index) {
      if (options_.count(slot) == 1) solution[slot] = options_.value(slot, 0);
    }
  }

 private:
  // The rest of a key: the town that it is in, and then an option for each watched town.
  using Notes = std::array<std::uint8_t, kMostTowns + sizeof(Word)>;

  bool obeys_rules(std::size_t here, std::uint32_t option, Towns left, Notes& notes) {
    options_.spend(5 * (watched_.size() + rules_.size()));
    for (std::size_t at = 0; at < watched_.size(); ++at) {
      if (watched_[at] == here) notes[1 + at] = static_cast<std::uint8_t>(option);
      const SlotId slot = towns_[watched_[at]].slot;
      if (slot != kNoSlot) options_.assignment()[slot] = options_.value(slot, notes[1 + at]);
    }
    Towns needed = 0;
    for (SideRule& rule : rules_) {
      if ((rule.towns & ~left) != 0) {
        needed |= rule.towns;
      } else if ((rule.towns & only(here)) != 0) {
        options_.spend(10 + 3 * rule.formula.cost());
        if (!rule.formula.holds(options_.assignment())) return false;
      }
    }
    for (std::size_t at = 0; at < watched_.size(); ++at) {
      if ((needed & only(watched_[at])) == 0) notes[1 + at] = 0;
    }
    return true;
  }

  // A bound on any path through these towns and on to town 0, by Prim's method; or kNoRoad.
  // `join` hears of each pair of towns that it joins.
  template <class Join>
  Cost least_through(Towns towns, Join join) const {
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
  Cost least_through(Towns towns) const {
    return least_through(towns, [](std::size_t, std::size_t) {});
  }

  // The prices are those of leaving each town, and then those of entering it.
  static Cost price(const std::vector<double>& prices, std::size_t at) {
    return static_cast<Cost>(std::clamp(prices[at], -0x1p52, 0x1p52));
  }

  // Returns what every tour pays.
  Cost map_roads(const std::vector<double>& prices) {
    one_way_.assign(size_ * size_, kNoRoad);
    Cost paid = 0;
    for (std::size_t from = 0; from < size_; ++from) {
      paid += price(prices, from) + price(prices, size_ + from);
      for (const Town::Road& road : towns_[from].roads) {
        Cost& cost = one_way_[from * size_ + road.to];
        cost = std::min(cost, road.cost + price(prices, from) + price(prices, size_ + road.to));
      }
    }
    either_way_.resize(one_way_.size());
    for (std::size_t a = 0; a < size_; ++a) {
      for (std::size_t b = 0; b < size_; ++b) {
        either_way_[a * size_ + b] = std::min(one_way_[a * size_ + b], one_way_[b * size_ + a]);
      }
    }
    return paid;
  }

  double bound(const std::vector<double>& prices, std::vector<double>& slopes) {
    const Cost paid = map_roads(prices);
    const auto join = [&](std::size_t from, std::size_t to) {
      ++slopes[from];
      ++slopes[size_ + to];
    };
    std::ranges::fill(slopes, -1);
    const Cost* first = std::min_element(one_way_.data(), one_way_.data() + size_);
    join(0, first - one_way_.data());
    return static_cast<double>(*first + least_through(all_ - 1, join) - paid);
  }

  void set_prices() {
    Cost spread = 0;
    for (const Town& town : towns_) {
      if (!town.roads.empty()) spread += std::ranges::max(town.roads, {}, &Town::Road::cost).cost;
    }
    const std::vector<double> prices =
        good_prices(2 * size_, std::bind_front(&TourCourse::bound, this),
                    static_cast<double>(spread), 8 * size_ * size_, options_.meter());
    floor -= map_roads(prices);
    for (std::size_t from = 0; from < size_; ++from) {
      for (Town::Road& road : towns_[from].roads)
        road.cost += price(prices, from) + price(prices, size_ + road.to);
    }
  }

  std::vector<Town> towns_;
  std::vector<SideRule> rules_;
  Options& options_;
  const std::size_t size_;
  const Towns all_;
  std::vector<std::uint32_t> watched_;
  std::vector<Cost> one_way_, either_way_;  // Per pair of towns, the cheapest road with its prices.
};

Town town_of(std::size_t index, std::span<const NodeId> next, Options& options,
             const Costs& costs) {
  const Share targets = options.share(next[index]);
  const auto paid = std::ranges::find(costs.shares, targets.slot, &Share::slot);
  const bool is_free = targets.slot == kNoSlot || paid == costs.shares.end();
  Town town{targets.slot, {}};
  for (std::uint32_t option = 0; option < targets.amounts.size(); ++option) {
    const Integer& to = targets.amounts[option];
    if (to < 0 || to >= next.size() || to == index) continue;
    town.roads.push_back({static_cast<std::uint32_t>(to.small()), option,
                          is_free ? 0 : paid->amounts[option].small()});
  }
  return town;
}

// Whether each free slot decides just one of the operands.
bool is_whole_puzzle(std::span<const NodeId> next, const Options& options) {
  if (next.size() < 2 || next.size() > kMostTowns || options.any_reads_many_slots(next))
    return false;
  for (SlotId slot(0); slot < options.model().slot_count(); ++slot.index) {
    if (options.count(slot) == 1) continue;
    const auto reads = [&](NodeId node) { return options.sole_slot(node) == slot; };
    if (options.count(slot) > kMostRoads || std::ranges::count_if(next, reads) != 1) return false;
  }
  return true;
}

bool follows_from_tour(const Constraint& rule, NodeId tour, const Graph& graph) {
  const auto is_entry = [&](NodeId term) {
    return std::ranges::count(graph.operands(tour), term) > 0;
  };
  return asserted(rule, Op::Tour, graph) == tour ||
         (rule.kind == Constraint::Kind::Distinct && std::ranges::all_of(rule.terms, is_entry) &&
          !has_repeat(rule.terms));
}

std::unique_ptr<Course> course_along(NodeId tour, const Problem& problem, Options& options,
                                     const Costs& costs) {
  const Graph& graph = problem.model.graph;
  std::vector<Town> towns(graph.operands(tour).size());
  for (std::size_t at = 0; at < towns.size(); ++at)
    towns[at] = town_of(at, graph.operands(tour), options, costs);
  std::vector<SideRule> rules;
  for (const std::uint32_t index : options.rules_left()) {
    const Constraint& constraint = problem.constraints[index];
    if (follows_from_tour(constraint, tour, graph)) continue;
    SideRule rule{Formula(problem.model, constraint)};
    options.spend(100 * rule.formula.cost());
    for (const SlotId slot : options.scope(constraint.terms)) {
      rule.towns |= only(std::ranges::find(towns, slot, &Town::slot) - towns.begin());
    }
    if (rule.towns == 0) rule.towns = only(0);
    rules.push_back(std::move(rule));
  }
  return std::make_unique<TourCourse>(std::move(towns), std::move(rules), options, costs);
}

}  // namespace

std::unique_ptr<Course> tour_course(const Problem& problem, Options& options, const Costs& costs) {
  const Model& model = problem.model;
  if (model.has_pieces() || !model.tiles.empty() || !costs.charges.empty()) return nullptr;
  for (const std::uint32_t index : options.rules_left()) {
    const std::optional<NodeId> tour = asserted(problem.constraints[index], Op::Tour, model.graph);
    if (tour && is_whole_puzzle(model.graph.operands(*tour), options)) {
      return course_along(*tour, problem, options, costs);
    }
  }
  return nullptr;
}

}  // namespace pzl::layered

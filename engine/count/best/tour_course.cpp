// Held and Karp's table: a state is the towns that a path from town 0 has left, and the one it is
// in.
#include <array>
#include <cstring>

#include "base/lists.hpp"
#include "engine/count/best/course.hpp"
#include "engine/count/best/road_map.hpp"

namespace pzl::layered {
namespace {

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
        map_(towns_, options.meter()) {
    Towns watched = 0;
    for (const SideRule& rule : rules_) watched |= rule.towns;
    watched_ =
        indices_where(towns_.size(), [&](std::size_t town) { return (watched & only(town)) != 0; });
    depths = towns_.size();
    key_words = 2 + watched_.size() / sizeof(Word);
    unit = costs.unit;
    floor = costs.shares.back().amounts[0] - map_.paid();
  }

  void expand(Cheapest& layer) override {
    for (std::size_t state = 0; state < layer.size(); ++state) {
      Notes notes{};
      std::memcpy(notes.data(), layer.key(state) + 1, (key_words - 1) * sizeof(Word));
      const std::size_t here = notes[0];
      const Towns left = layer.key(state)[0] | only(here), ahead = map_.all() & ~left;
      const Work count = towns_.size() - layer.depth();
      options_.spend(30 + 3 * count * count + 2 * towns_[here].roads.size());
      const Cost to_come = map_.least_through(ahead);
      if (to_come == kNoRoad) continue;
      const Cost base =
          layer.cost(state) - (here == 0 ? 0 : map_.least_through(ahead | only(here))) + to_come;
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

  std::vector<Town> towns_;
  std::vector<SideRule> rules_;
  Options& options_;
  const RoadMap map_;
  std::vector<std::uint32_t> watched_;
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

// A state has a word for each place, and then a byte for the option of each slot that an edge still
// waits to read. A place names the first of its component. That one also has the component's
// account, and the others that it must stay apart from, unless their accounts see to that.
#include <bit>

#include "base/mapped.hpp"
#include "engine/count/slots/graphs/accounts.hpp"

namespace pzl::layered {
namespace {

class PartitionTracker final : public ListTracker {
 public:
  static constexpr unsigned kMostPlaces = 32;

  // A demand is crossed as an edge from its vertex to itself. They come first in the list.
  PartitionTracker(const Partition& partition, Positions order, Crossings crossings,
                   Options& options)
      : ListTracker(options.meter(), crossings.places),
        partition_(partition),
        options_(options),
        crossings_(std::move(crossings)),
        accounts_(partition, options.meter()),
        places_(crossings_.places),
        last_read_(order.size()),
        chosen_(order.size()) {
    if (places_.size() > kMostPlaces) throw GiveUp();
    for (const Crossing& crossing : crossings_.all) {
      if (const Partition::Edge* edge = edge_of(crossing)) {
        for (const SlotId slot : edge->slots)
          last_read_[position_in(partition.scope, slot)] = crossing.depth;
      }
    }
  }

  Work cost() const override { return 30 + (10 + 3 * places_.size()) * (1 + steps_.size()); }

 private:
  struct Place {
    std::uint32_t leader : 8;  // One more than a place, or 0 if this one is free.
    std::uint32_t account : Accounts::kIdBits;
    std::uint32_t apart;
  };
  struct Step {
    const Crossing* crossing;
    const Partition::Edge* edge;
    std::array<Accounts::Id, 2> entering{};
    std::vector<Accounts::Id> demands;                         // Per option, or just one.
    std::vector<std::pair<std::uint32_t, std::size_t>> reads;  // Positions, and their options.
  };

  const Partition::Edge* edge_of(const Crossing& crossing) const {
    const std::size_t demands = partition_.demands.size();
    return crossing.edge < demands ? nullptr : &partition_.edges[crossing.edge - demands];
  }

  std::size_t prepare(std::uint32_t position, std::uint32_t depth) override {
    position_ = position;
    were_awaited_ = awaited_;
    awaited_.push_back(position);
    std::erase_if(awaited_, [&](std::uint32_t at) { return last_read_[at] <= depth; });
    steps_ = mapped(crossings_.at(depth), [&](const Crossing& one) { return step_for(one); });
    return places_.size() + (awaited_.size() + sizeof(Word) - 1) / sizeof(Word);
  }

  Step step_for(const Crossing& crossing) {
    Step step{&crossing, edge_of(crossing)};
    for (std::size_t end = 0; end < 2; ++end) {
      if (crossing.ends[end].enters)
        step.entering[end] = accounts_.of_vertex(crossing.ends[end].vertex);
    }
    if (step.edge != nullptr) {
      for (const SlotId slot : step.edge->slots)
        step.reads.emplace_back(position_in(partition_.scope, slot), options_.count(slot));
    } else {
      const Partition::Demand& demand = partition_.demands[crossing.edge];
      for (std::size_t option = 0; option < demand.allowed.size(); ++option)
        step.demands.push_back(accounts_.of_demand(demand, option));
    }
    return step;
  }

  bool follow(const Word* before, std::size_t option, Word* after) override {
    const std::size_t size = places_.size();
    for (std::size_t at = 0; at < size; ++at) places_[at] = std::bit_cast<Place>(before[at]);
    for (std::size_t at = 0; at < were_awaited_.size(); ++at)
      chosen_[were_awaited_[at]] = before[size + at / 8] >> at % 8 * 8 & 255;
    chosen_[position_] = option;
    for (const Step& step : steps_) {
      if (!cross(step, option)) return false;
    }
    for (std::size_t at = 0; at < size; ++at) after[at] = std::bit_cast<Word>(places_[at]);
    std::fill_n(after + size, (awaited_.size() + 7) / 8, 0);
    for (std::size_t at = 0; at < awaited_.size(); ++at)
      after[size + at / 8] |= Word{chosen_[awaited_[at]]} << at % 8 * 8;
    return true;
  }

  bool cross(const Step& step, std::size_t option) {
    const std::array<Crossing::End, 2>& ends = step.crossing->ends;
    for (std::size_t end = 0; end < 2; ++end) {
      if (ends[end].enters) set_leader(ends[end].place, step.entering[end], 0);
    }
    const unsigned a = places_[ends[0].place].leader - 1, b = places_[ends[1].place].leader - 1;
    std::size_t tuple = 0;
    for (const auto& [position, options] : step.reads) tuple = tuple * options + chosen_[position];
    const bool may_hold = step.edge == nullptr
                              ? add_to(a, step.demands[step.demands.size() == 1 ? 0 : option])
                          : step.edge->there[tuple] ? join(std::min(a, b), std::max(a, b))
                                                    : !partition_.closed || keep_apart(a, b);
    return may_hold && std::ranges::all_of(ends, [&](const Crossing::End& end) {
             return end.edges_left > 0 || leave(end.place);
           });
  }

  bool add_to(unsigned leader, Accounts::Id more) {
    const Accounts::Id both = accounts_.joined(places_[leader].account, more);
    if (both == Accounts::kBroken) return false;
    set_leader(leader, both, places_[leader].apart);
    for (std::uint32_t left = places_[leader].apart; left != 0; left &= left - 1)
      keep_apart(leader, std::countr_zero(left));
    return true;
  }

  bool join(unsigned first, unsigned second) {
    if (first == second) return true;
    const Place gone = places_[second];
    if ((gone.apart >> first & 1) != 0) return false;
    places_[second] = {gone.leader, 0, 0};
    rename(second, first);
    places_[first].apart |= gone.apart;
    return add_to(first, gone.account);
  }

  bool keep_apart(unsigned a, unsigned b) {
    if (a == b) return false;
    const std::uint32_t could_join =
        accounts_.joined(places_[a].account, places_[b].account) != Accounts::kBroken;
    places_[a].apart = (places_[a].apart & ~(1U << b)) | could_join << b;
    places_[b].apart = (places_[b].apart & ~(1U << a)) | could_join << a;
    return true;
  }

  bool leave(unsigned place) {
    const Place gone = std::exchange(places_[place], {});
    if (gone.leader != place + 1) return true;
    for (unsigned heir = place + 1; heir < places_.size(); ++heir) {
      if (places_[heir].leader != gone.leader) continue;
      rename(place, heir);
      set_leader(heir, gone.account, gone.apart);
      return true;
    }
    for (Place& other : places_) other.apart &= ~(1U << place);
    return accounts_.is_settled(gone.account);
  }

  void rename(unsigned from, unsigned to) {
    for (Place& place : places_) {
      if (place.leader == from + 1) place.leader = (to + 1) & 255;
      place.apart = (place.apart & ~(1U << from)) | (place.apart >> from & 1) << to;
    }
  }

  void set_leader(unsigned place, Accounts::Id account, std::uint32_t apart) {
    places_[place] = {(place + 1) & 255, account & Accounts::kBroken, apart};
  }

  const Partition& partition_;
  const Options& options_;
  Crossings crossings_;
  Accounts accounts_;
  std::vector<Place> places_;
  std::vector<std::uint32_t> last_read_;  // Per position, a depth.
  std::vector<std::size_t> chosen_;       // Per position, an option.
  std::vector<std::uint32_t> were_awaited_, awaited_;
  std::vector<Step> steps_;
  std::uint32_t position_ = 0;
};

Crossings crossings_of(const Partition& partition, Positions order) {
  const std::vector<std::uint32_t> depths = depths_of(order);
  const auto depth_of = [&](SlotId slot) { return depths[position_in(partition.scope, slot)]; };
  std::vector<TimedEdge> timed = mapped(partition.demands, [&](const Partition::Demand& demand) {
    return TimedEdge{{demand.vertex, demand.vertex},
                     demand.slot == kNoSlot ? TimedEdge::kAnyTime : depth_of(demand.slot)};
  });
  for (const auto& [ends, slots, there] : partition.edges) {
    timed.push_back({ends, slots.empty() ? TimedEdge::kAnyTime
                                         : std::max(depth_of(slots[0]), depth_of(slots.back()))});
  }
  return {timed, partition.vertices, Crossings::Places::Apart};
}

}  // namespace

TrackedRule partition_rule(Partition partition, Options& options) {
  if (!partition.closed) {
    std::erase_if(partition.edges,
                  [](const Partition::Edge& edge) { return edge.slots.empty() && !edge.there[0]; });
  }
  TrackedRule rule = list_rule(partition.scope, options);
  rule.weight = 0;
  rule.make = [shared = std::make_shared<const Partition>(std::move(partition)),
               &options](Positions order) {
    options.spend(200 * (shared->edges.size() + shared->demands.size()));
    return std::make_unique<PartitionTracker>(*shared, order, crossings_of(*shared, order),
                                              options);
  };
  return rule;
}

}  // namespace pzl::layered

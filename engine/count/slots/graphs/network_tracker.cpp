// A narrow network's state is its field of the key, as it is. A wide one's states are numbered.
#include "base/mapped.hpp"
#include "engine/count/slots/graphs/network_steps.hpp"

namespace pzl::layered {
namespace {

unsigned packed_width(unsigned places) { return 4 * places + 1; }

template <class Row>
class PackedTracker : public Tracker {
 public:
  explicit PackedTracker(NetworkSteps steps) : steps_(std::move(steps)) {}

  Word enter(std::uint32_t /*position*/) override {
    steps_.advance();
    return Word{1} << packed_width(steps_.places());
  }
  Word next(Word state, std::size_t option) override {
    Row row{{state}};
    return steps_.follow(row, option) ? row.bits : kDead;
  }
  Work cost() const override { return 12 * steps_.steps().size(); }
  bool is_pure() const override { return true; }

 protected:
  NetworkSteps steps_;
};

// For paths. What an edge does to the bits is worked out once for each pair of codes at its ends.
class MateTracker final : public PackedTracker<Mates> {
 public:
  using PackedTracker::PackedTracker;

  Word enter(std::uint32_t position) override {
    const Word bound = PackedTracker::enter(position);
    is_tabled_ = steps_.steps().size() == 1 && !steps_.is_last();
    const NetworkSteps::Step& step = steps_.steps()[0];
    table_ = {changes_.data(), step.a.place, step.b.place, bound / 2, steps_.counts_tips()};
    for (Change& change : changes_) change.store(kUnknown, std::memory_order_relaxed);
    return bound;
  }
  Word next(Word state, std::size_t option) override {
    if (!is_tabled_) return PackedTracker::next(state, option);
    const Word after = look_up(table_, state, steps_.steps()[0].edge->is_drawn(option), option);
    return after < kUnknown ? after : kDead;
  }
  Work cost() const override { return is_tabled_ ? 2 : PackedTracker::cost(); }

  bool takes_batches() const override { return is_tabled_; }
  std::size_t spread(const Batch& batch) override {
    const Table table = table_;
    const Word field = (2 * table.over - 1) << batch.shift;
    const unsigned shift = batch.shift;
    const std::size_t stride = batch.stride;
    Word* keys = batch.keys;
    const Word** counts = batch.counts;
    for (std::size_t option = batch.first_option; option < batch.end_option; ++option) {
      const bool drawn = steps_.steps()[0].edge->is_drawn(option);
      for (const Word* row = batch.first_row; row != batch.end_row; row += stride) {
        const Word key = *row;
        const Word after = look_up(table, (key & field) >> shift, drawn, option);
        *keys = (key & ~field) | after << shift;
        *counts = row + 1;
        keys += after < kUnknown;
        counts += after < kUnknown;
      }
    }
    return keys - batch.keys;
  }

 private:
  // Flags in a change, above the bits that it flips.
  static constexpr Word kUnknown = Word{1} << 61, kEnds = Word{1} << 62, kDies = Word{1} << 63;

  // Threads that work one out at the same time all find the same.
  using Change = std::atomic<Word>;

  struct Table {
    Change* changes;
    unsigned a, b;
    Word over;  // The state of a network that is over.
    bool counts_tips;

    Change& change(Word state, bool drawn) const {
      const Nibbles row{state};
      return changes[(drawn ? 256 : 0) + 16 * row.get(a) + row.get(b)];
    }
  };

  // Some flag is set if the rules can no longer hold. Its branch is seldom taken.
  Word look_up(const Table& table, Word state, bool drawn, std::size_t option) {
    const Word after = state ^ table.change(state, drawn).load(std::memory_order_relaxed);
    const bool may_be_over = (after & (kEnds | Nibbles::kNames)) == kEnds;
    if (!may_be_over && (after & kUnknown) == 0 && state != table.over) [[likely]]
      return table.counts_tips ? after | kDies * Mates{{after}}.has_three_alone(0) : after;
    return work_out(state, drawn, option);
  }

  [[gnu::noinline]] Word work_out(Word state, bool drawn, std::size_t option) {
    using enum NetworkSteps::Outcome;
    if (state != table_.over) {
      Mates row{{state}};
      const NetworkSteps::Outcome outcome = steps_.cross(row, steps_.steps()[0], drawn);
      const Word change =
          outcome == Dies ? kDies : (state ^ row.bits) | (outcome == Ends ? kEnds : 0);
      table_.change(state, drawn).store(change, std::memory_order_relaxed);
    }
    return PackedTracker::next(state, option);
  }

  std::array<Change, 512> changes_{};
  Table table_{};
  bool is_tabled_ = false;
};

class WideNetworkTracker final : public ListTracker {
 public:
  WideNetworkTracker(NetworkSteps steps, Meter& meter)
      : ListTracker(meter, words_for(steps)), steps_(std::move(steps)) {}

  Work cost() const override { return 20 + (20 + steps_.places()) * steps_.steps().size(); }

 private:
  static std::size_t words_for(const NetworkSteps& steps) {
    return steps.places() / sizeof(Word) + 1;
  }

  std::size_t prepare(std::uint32_t /*position*/, std::uint32_t /*depth*/) override {
    steps_.advance();
    return words_for(steps_);
  }
  bool follow(const Word* before, std::size_t option, Word* after) override {
    std::copy_n(before, words_for(steps_), after);
    Leaders<Bytes> row{{{reinterpret_cast<unsigned char*>(after), steps_.places() + 1}}};
    return steps_.follow(row, option);
  }

  NetworkSteps steps_;
};

Crossings crossings_of(const Network& network, Positions order) {
  const std::vector<std::uint32_t> depths = depths_of(order);
  const std::vector<TimedEdge> edges = mapped(network.edges, [&](const Network::Edge& edge) {
    return edge.slot == kNoSlot
               ? TimedEdge{edge.ends}
               : TimedEdge{edge.ends, depths[position_in(network.scope, edge.slot)]};
  });
  return {edges, network.vertices.size(), Crossings::Places::HandedOver};
}

}  // namespace

TrackedRule network_rule(Network network, Meter& meter) {
  const auto shared = std::make_shared<const Network>(std::move(network));
  TrackedRule rule{.scope = shared->scope, .width = StateTable::kNameBits};
  rule.packed_width = [shared](Positions order) {
    const unsigned places = crossings_of(*shared, order).places;
    return places <= Nibbles::kMostPlaces ? std::optional(packed_width(places)) : std::nullopt;
  };
  // A vertex stays in some component, or in none, until an edge of its own is passed.
  rule.steady_triples = [shared](Positions order) {
    const Crossings crossings = crossings_of(*shared, order);
    if (crossings.places > Nibbles::kMostPlaces) return std::vector<Word>();
    std::vector<Word> steady(order.size(),
                             2 * Nibbles::kOnes & ((Word{1} << 4 * crossings.places) - 1));
    for (const Crossing& crossing : crossings.all) {
      for (const Crossing::End& end : crossing.ends)
        steady[order[crossing.depth]] &= ~(Word{2} << 4 * end.place);
    }
    return steady;
  };
  rule.make = [shared, &meter](Positions order) -> std::unique_ptr<Tracker> {
    meter.spend(200 * shared->edges.size());
    NetworkSteps steps(*shared, crossings_of(*shared, order));
    if (steps.places() > Bytes::kMostPlaces) throw GiveUp();
    if (steps.places() > Nibbles::kMostPlaces)
      return std::make_unique<WideNetworkTracker>(std::move(steps), meter);
    if (shared->is_paths) return std::make_unique<MateTracker>(std::move(steps));
    return std::make_unique<PackedTracker<Leaders<Nibbles>>>(std::move(steps));
  };
  return rule;
}

}  // namespace pzl::layered

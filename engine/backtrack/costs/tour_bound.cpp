// Held and Karp's bound. A round trip is a tree on all the stops but the first, and two edges at
// the first, so it costs at least the cheapest such "1-tree". A toll for each edge at a stop adds
// the same to every round trip, so the tolls are tuned to make the tree as dear as possible.
#include "engine/backtrack/costs/costs.hpp"

namespace pzl::backtrack {
namespace {

// Prices are scaled up, so that tolls can be fractions of them.
constexpr std::int64_t kTollScale = 64, kMostToll = std::int64_t{1} << 40;
// A step that is taken gets this rebate, which puts it in the tree.
constexpr std::int64_t kRebate = std::int64_t{1} << 48, kNoEdge = std::int64_t{1} << 52;

class OneTree {
 public:
  explicit OneTree(std::size_t size)
      : size_(size), edges_(size * size, kNoEdge), degrees_(size), links_(size - 1) {}

  void offer(std::size_t a, std::size_t b, std::int64_t weight) {
    edges_[a * size_ + b] = edges_[b * size_ + a] = std::min(edges_[a * size_ + b], weight);
  }

  // Finds the cheapest by Prim's method. Returns its weight, less the tolls of a round trip.
  std::int64_t grow(const std::vector<std::int64_t>& tolls) {
    std::int64_t total = 0;
    std::ranges::fill(degrees_, 0);
    const auto take = [&](const Link& link) {
      total += link.weight;
      ++degrees_[link.stop];
      ++degrees_[link.to];
    };
    std::array<Link, 2> home;
    for (std::size_t stop = 1; stop < size_; ++stop) {
      links_[stop - 1] = {stop};
      const Link link{stop, 0, edges_[stop] + tolls[0] + tolls[stop]};
      if (link.weight < home[1].weight) home[1] = link;
      if (home[1].weight < home[0].weight) std::swap(home[0], home[1]);
    }
    std::ranges::for_each(home, take);
    dearer_home_ = home[1].weight;
    for (std::size_t joined = 1; joined < links_.size(); ++joined) {
      const std::size_t last = links_[joined - 1].stop;
      std::size_t nearest = joined;
      for (std::size_t at = joined; at < links_.size(); ++at) {
        Link& link = links_[at];
        const std::int64_t weight =
            edges_[last * size_ + link.stop] + tolls[last] + tolls[link.stop];
        if (weight < link.weight) link = {link.stop, last, weight};
        if (link.weight < links_[nearest].weight) nearest = at;
      }
      std::swap(links_[joined], links_[nearest]);
      take(links_[joined]);
    }
    for (const std::int64_t toll : tolls) total -= 2 * toll;
    return total;
  }

  // Raises the tolls where more than two edges meet, and lowers them at leaves, by enough to gain
  // about this much. Returns false if the tree is a round trip.
  bool tune(std::vector<std::int64_t>& tolls, std::int64_t gain) const {
    std::int64_t squares = 0;
    for (const std::int64_t degree : degrees_) squares += (degree - 2) * (degree - 2);
    if (squares == 0) return false;
    const std::int64_t step = std::clamp<std::int64_t>(gain / squares, 1, kMostToll);
    for (std::size_t stop = 0; stop < size_; ++stop) {
      tolls[stop] = std::clamp(tolls[stop] + step * (degrees_[stop] - 2), -kMostToll, kMostToll);
    }
    return true;
  }

  // Per pair of stops, the weight of the dearest edge that could make way for an edge between them.
  std::vector<std::int64_t> savings() const {
    std::vector<std::int64_t> saved(size_ * size_, -kNoEdge);
    for (std::size_t joined = 0; joined < links_.size(); ++joined) {
      const Link& link = links_[joined];
      saved[link.stop] = saved[link.stop * size_] = dearer_home_;
      for (std::size_t at = 0; at < joined; ++at) {
        const std::size_t other = links_[at].stop;
        saved[link.stop * size_ + other] = saved[other * size_ + link.stop] =
            std::max(link.weight, saved[link.to * size_ + other]);
      }
    }
    return saved;
  }

 private:
  struct Link {
    std::size_t stop = 0, to = 0;
    std::int64_t weight = INT64_MAX;
  };

  std::size_t size_;
  std::vector<std::int64_t> edges_, degrees_;
  std::vector<Link> links_;  // The stops but the first, in the order that they joined.
  std::int64_t dearer_home_ = 0;
};

class TourBound final : public CostRule {
 public:
  TourBound(Builder& builder, const std::vector<Var>& next)
      : CostRule(builder, next), next_(next), tolls_(builder.cells(next.size())) {}

 private:
  // Returns the rebates.
  std::int64_t offer_steps(const Store& store, OneTree& tree) const {
    std::int64_t rebates = 0;
    for (std::int64_t from = 0; from < std::ssize(next_); ++from) {
      const Term x = store.positions(next_[from]);
      const std::int64_t rebate = store.fixed(x.var) ? kRebate : 0;
      rebates += rebate;
      for (std::int64_t to = store.low(x); to < std::ssize(next_); to = store.next(x, to)) {
        tree.offer(from, to, kTollScale * store.network().cost.prices[x.var][to] - rebate);
      }
    }
    return rebates;
  }

  bool bound(Store& store, std::int64_t room) const override {
    const std::int64_t size = std::ssize(next_);
    const std::int64_t most = kTollScale * room;
    OneTree tree(size);
    const std::int64_t rebates = offer_steps(store, tree);
    const auto relax = [&](const Numbers& trial) {
      store.spend(size * (20 + size));
      return tree.grow(trial) + rebates;
    };
    const auto tune = [&](Numbers& trial, std::int64_t gain) { return tree.tune(trial, gain); };
    const std::pair found = tuned(store, tolls_, size, most + kTollScale, relax, tune);
    const std::int64_t slack = most - found.first;
    const Numbers& best = found.second;
    if (slack < 0) return false;
    tree.grow(best);
    const std::vector<std::int64_t> saved = tree.savings();
    store.spend(6 * size * size);
    for (std::int64_t from = 0; from < size; ++from) {
      const Term x = store.positions(next_[from]);
      const auto is_affordable = [&](std::int64_t to) {
        if (to >= size || to == from) return false;
        const std::int64_t weight = kTollScale * store.network().cost.prices[x.var][to];
        return weight + best[from] + best[to] - saved[from * size + to] <= slack;
      };
      if (!store.fixed(x.var) && !store.filter(x, is_affordable)) return false;
    }
    return true;
  }

  std::vector<Var> next_;
  CellIndex tolls_;
};

}  // namespace

void post_tour_bound(Builder& builder, const std::vector<Var>& next) {
  add_cost_job(builder, builder.make<TourBound>(builder, next), next);
}

}  // namespace pzl::backtrack

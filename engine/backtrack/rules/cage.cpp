// A sum of different values, as in kakuro: only a few sets of values make the total, and the cage
// holds one of them.
#include <array>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

constexpr std::size_t kMostCageMembers = 16;

class CombinationFinder {
 public:
  CombinationFinder(std::int64_t low, std::int64_t high) : low_(low), high_(high) {}

  // Adds `wanted` more of the candidates in every way. Returns false on finding too many.
  bool extend(Mask chosen, std::int64_t sum, Mask candidates, std::uint32_t wanted) {
    constexpr std::size_t kMostFound = 40, kMostSteps = 20'000;
    if (wanted == 0 && sum >= low_ && sum <= high_) found.push_back(chosen);
    while (wanted > 0 && size_of(candidates) >= wanted) {
      const int least = lowest(candidates);
      if (sum + std::int64_t{least} * wanted > high_) break;
      if (sum + std::int64_t{highest(candidates)} * wanted < low_) break;
      candidates &= candidates - 1;
      if (!extend(chosen | bit(least), sum + least, candidates, wanted - 1)) return false;
    }
    return found.size() <= kMostFound && ++steps_ <= kMostSteps;
  }

  std::vector<Mask> found;

 private:
  std::int64_t low_, high_;
  std::size_t steps_ = 0;
};

class CageRule final : public Propagator {
 public:
  CageRule(std::vector<Var> members, std::vector<Mask> combinations, std::vector<Peers> peers)
      : members_(std::move(members)),
        combinations_(std::move(combinations)),
        peers_(std::move(peers)) {}

  // A pass that fixes a member is followed by another, so a full cage is always checked.
  bool run(Store& store, std::uint32_t /*task*/) const override {
    while (true) {
      Open open;
      if (!gather(store, open)) return false;
      Masks supported{};
      Mask needed = kAll;
      for (const Mask combination : combinations_) {
        const Mask rest = combination ^ open.placed;
        if ((rest & ~open.reach) == 0 && fits(open, rest, supported)) needed &= rest;
      }
      store.spend(4 * members_.size() + combinations_.size() * (1 + 2 * open.count));
      if (needed == kAll) return false;
      bool fixed_one = false;
      for (std::size_t at = 0; at < open.count; ++at) {
        if (!store.keep(open.vars[at], supported[at])) return false;
        fixed_one |= at_most_one(supported[at]);
      }
      if (!fixed_one) return needed == 0 || clear_peers(store, needed);
    }
  }

 private:
  using Masks = std::array<Mask, kMostCageMembers>;
  struct Open {
    std::array<Var, kMostCageMembers> vars;
    Masks domains;
    std::size_t count = 0;
    Mask placed = 0;  // The values of the fixed members.
    Mask reach = 0;   // The other values that an open member can take.
  };

  bool gather(const Store& store, Open& open) const {
    for (const Var member : members_) {
      const Mask domain = store.mask(member);
      if (at_most_one(domain)) {
        if ((open.placed & domain) != 0) return false;
        open.placed |= domain;
      } else {
        open.vars[open.count] = member;
        open.domains[open.count++] = domain;
        open.reach |= domain;
      }
    }
    open.reach &= ~open.placed;
    return true;
  }

  // Whether the open members may hold just these values, as far as one round of naked and hidden
  // singles shows. If so, it adds what each would hold to `supported`.
  static bool fits(const Open& open, Mask values, Masks& supported) {
    Mask once = 0, twice = 0, naked = 0;
    for (std::size_t at = 0; at < open.count; ++at) {
      const Mask domain = open.domains[at] & values;
      const Mask single = at_most_one(domain) ? domain : 0;
      if (domain == 0 || (naked & single) != 0) return false;
      naked |= single;
      twice |= once & domain;
      once |= domain;
    }
    Masks held;
    for (std::size_t at = 0; at < open.count; ++at) {
      const Mask domain = open.domains[at] & values;
      const Mask hidden = domain & ~twice;
      held[at] = hidden != 0 ? hidden : at_most_one(domain) ? domain : domain & ~naked;
      if (held[at] == 0 || !at_most_one(hidden)) return false;
    }
    for (std::size_t at = 0; at < open.count; ++at) supported[at] |= held[at];
    return true;
  }

  // A value that the cage needs is lost to whatever differs from all of its places in the cage.
  bool clear_peers(Store& store, Mask needed) const {
    for (const Peers& peers : peers_) {
      Mask confined = needed;
      for (const int other : Bits{~peers.members & ~from_bit(std::ssize(members_))}) {
        confined &= ~store.mask(members_[other]);
      }
      store.spend(confined == 0 ? 4 : 4 + peers.vars.size());
      if (confined == 0) continue;
      for (const Var var : peers.vars) {
        if (!store.keep(var, ~confined)) return false;
      }
    }
    return true;
  }

  std::vector<Var> members_;
  std::vector<Mask> combinations_;
  std::vector<Peers> peers_;
};

}  // namespace

bool post_cage(Builder& builder, const std::vector<Var>& members, std::int64_t low,
               std::int64_t high, std::vector<Peers> peers) {
  if (members.size() > kMostCageMembers) return false;
  Mask candidates = 0;
  for (const Var member : members) candidates |= builder.allowed(member);
  CombinationFinder finder(low, high);
  if (!finder.extend(0, 0, candidates, static_cast<std::uint32_t>(members.size()))) return false;
  builder.add_job(builder.make<CageRule>(members, std::move(finder.found), std::move(peers)),
                  Tier::Middle, Passes::One);
  for (const Var member : members) builder.watch(member);
  return true;
}

}  // namespace pzl::backtrack

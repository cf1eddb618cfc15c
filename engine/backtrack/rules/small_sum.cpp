// Weighted sums of Small variables, in machine words: by bounds, and value by value once only two
// variables of an equation are open.
#include <array>
#include <cassert>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class SmallSumRule final : public Propagator {
 public:
  SmallSumRule(const Addends& addends, std::int64_t low, std::int64_t high)
      : low_(low), high_(high) {
    entries_.reserve(addends.size());
    for (const Addend& addend : addends) {
      entries_.push_back({addend.term.var, addend.weight.small()});
    }
  }

  bool run(Store& store, std::uint32_t /*task*/) const override {
    std::array<const Entry*, kLongestRule + 1> open;
    for (bool changed = true; changed;) {
      std::size_t count = 0;
      std::int64_t least = 0, most = 0, widest = 0;
      for (const Entry& entry : entries_) {
        const Mask domain = store.mask(entry.var);
        const std::int64_t a = entry.weight * lowest(domain), b = entry.weight * highest(domain);
        least += std::min(a, b);
        most += std::max(a, b);
        widest = std::max(widest, std::abs(b - a));
        open[count] = &entry;
        count += a != b;
      }
      store.spend(3 * entries_.size());
      const std::int64_t room = high_ - least, spare = most - low_;
      if (room < 0 || spare < 0) return false;
      if (count == 2 && low_ == high_) return pair_up(store, *open[0], *open[1], room);
      if (widest <= std::min(room, spare)) return true;
      changed = false;
      for (std::size_t at = 0; at < count; ++at) {
        const Mask before = store.mask(open[at]->var);
        const Mask allowed = within(*open[at], before, room, spare);
        changed |= (before & ~allowed) != 0;
        if (!store.keep(open[at]->var, allowed)) return false;
      }
    }
    return true;
  }

 private:
  struct Entry {
    Var var;
    std::int64_t weight;
  };

  // The sum may rise by `room` from its least, and fall by `spare` from its most.
  static Mask within(const Entry& entry, Mask domain, std::int64_t room, std::int64_t spare) {
    if (entry.weight < 0) std::swap(room, spare);
    if (const std::int64_t step = std::abs(entry.weight); step != 1) {
      room /= step;
      spare /= step;
    }
    return to_bit(lowest(domain) + room) & from_bit(highest(domain) - spare);
  }

  static std::int64_t least_of(const Entry& entry, Mask domain) {
    return entry.weight * (entry.weight > 0 ? lowest(domain) : highest(domain));
  }

  static bool pair_up(Store& store, const Entry& a, const Entry& b, std::int64_t room) {
    const Mask first = store.mask(a.var), second = store.mask(b.var);
    const std::int64_t total = room + least_of(a, first) + least_of(b, second);
    const bool unit = std::abs(b.weight) == 1;
    Mask kept = 0, partners = 0;
    for (const int position : Bits{first}) {
      const std::int64_t rest = total - a.weight * position;
      if (!unit && rest % b.weight != 0) continue;
      const auto wanted = static_cast<std::uint64_t>(unit ? rest * b.weight : rest / b.weight);
      const Mask found = (wanted < 64) & (second >> (wanted % 64));
      kept |= found << position;
      partners |= found << (wanted % 64);
    }
    store.spend(15);
    return store.keep(a.var, kept) && store.keep(b.var, partners);
  }

  std::vector<Entry> entries_;
  std::int64_t low_, high_;
};

}  // namespace

void post_small_sum(Builder& builder, const Addends& addends, std::int64_t low, std::int64_t high) {
  assert(addends.size() <= kLongestRule);
  builder.add_job(builder.make<SmallSumRule>(addends, low, high), Tier::Middle, Passes::One);
  for (const Addend& addend : addends) builder.watch(addend.term.var);
}

}  // namespace pzl::backtrack

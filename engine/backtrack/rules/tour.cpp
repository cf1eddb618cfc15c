// The entries form one round trip. The fixed ones make paths, and the end of a path may lead back
// to its start only if it holds every index.
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class TourRule final : public Propagator {
 public:
  TourRule(Literal when, Terms next) : when_(when), next_(std::move(next)) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    if (store.is_false(when_)) return true;
    const std::int64_t size = std::ssize(next_);
    store.spend(4 * next_.size());
    // The index that follows, plus 1, or 0 while it is open; and whether some index leads here.
    const std::span<std::uint32_t> space = store.scratch(2 * next_.size());
    const std::span<std::uint32_t> after = space.first(size), entered = space.last(size);
    for (std::int64_t at = 0; at < size; ++at) {
      if (store.is_true(when_) && !store.narrow(next_[at], 0, size - 1)) return false;
      if (!store.fixed(next_[at].var)) continue;
      const std::int64_t to = store.low(next_[at]);
      if (to < 0 || to >= size || entered[to]++ != 0) return store.require(!when_);
      after[at] = static_cast<std::uint32_t>(to + 1);
    }
    std::int64_t on_paths = 0;
    for (std::int64_t start = 0; start < size; ++start) {
      if (entered[start] != 0) continue;
      std::int64_t end = start, length = 1;
      for (; after[end] != 0; ++length) end = after[end] - 1;
      on_paths += length;
      if (length < size && store.is_true(when_) && !store.remove(next_[end], start)) return false;
    }
    // What lies on no path lies on a loop.
    return on_paths == size || (on_paths == 0 && first_loop(after) == size) ||
           store.require(!when_);
  }

 private:
  // Its length, when every index lies on a loop.
  static std::int64_t first_loop(std::span<const std::uint32_t> after) {
    std::int64_t length = 1;
    for (std::uint32_t at = after[0] - 1; at != 0; at = after[at] - 1) ++length;
    return length;
  }

  Literal when_;
  Terms next_;
};

}  // namespace

void post_tour(Builder& builder, Literal when, const Terms& next) {
  builder.add_job(builder.make<TourRule>(when, next), Tier::Middle);
  builder.watch(when.var);
  builder.watch_each(next);
}

}  // namespace pzl::backtrack

// Intervals of which no two overlap, by edge finding: those that must end by some time cannot take
// longer than there is, and one that would not fit in with them comes after them.
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class IntervalsRule final : public Propagator {
 public:
  explicit IntervalsRule(std::vector<Interval> intervals) : intervals_(std::move(intervals)) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    return push(store, false) && push(store, true);
  }

 private:
  static constexpr std::int64_t kLongAgo = INT64_MIN / 2;

  struct Window {
    Term start;
    std::int64_t length, opens, closes;
    std::int64_t pushed = kLongAgo;  // It starts no sooner.
    std::int64_t done = kLongAgo;    // Of the group, those that open from here on end no sooner.
  };

  // Raises the starts. With time in a mirror, that lowers the ends.
  bool push(Store& store, bool mirrored) const {
    store.spend(intervals_.size() * (20 + 3 * intervals_.size()));
    std::vector<Window> windows = mapped(intervals_, [&](const Interval& one) {
      const std::int64_t opens = store.low(one.start), closes = store.high(one.start) + one.length;
      return Window{one.start, one.length, mirrored ? -closes : opens, mirrored ? -opens : closes};
    });
    std::ranges::sort(windows, {}, [](const Window& w) { return std::pair(w.opens, w.start.var); });
    for (const Window& last : windows) {
      if (!push_past(windows, last.closes)) return false;
    }
    return std::ranges::all_of(windows, [&](const Window& w) {
      if (w.pushed <= w.opens) return true;
      return mirrored ? store.narrow(w.start, store.low(w.start), -w.pushed - w.length)
                      : store.narrow(w.start, w.pushed, store.high(w.start));
    });
  }

  // The group is those that close by the deadline.
  static bool push_past(std::vector<Window>& windows, std::int64_t deadline) {
    std::int64_t load = 0, done = kLongAgo;
    for (std::size_t at = windows.size(); at-- > 0;) {
      Window& window = windows[at];
      if (window.closes <= deadline) {
        load += window.length;
        done = std::max(done, window.opens + load);
      }
      window.done = done;
    }
    if (done > deadline) return false;
    std::int64_t busy_until = kLongAgo;
    for (Window& window : windows) {
      if (window.closes <= deadline) {
        busy_until = std::max(busy_until, window.opens + load);
        load -= window.length;
      } else if (busy_until + window.length > deadline) {
        window.pushed = std::max(window.pushed, done);
      } else if (window.opens + load + window.length > deadline) {
        window.pushed = std::max(window.pushed, window.done);
      }
    }
    return true;
  }

  std::vector<Interval> intervals_;
};

}  // namespace

void post_intervals(Builder& builder, const std::vector<Interval>& intervals) {
  builder.add_job(builder.make<IntervalsRule>(intervals), Tier::Slow);
  for (const Interval& interval : intervals) builder.watch(interval.start.var);
}

}  // namespace pzl::backtrack

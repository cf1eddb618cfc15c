// A nonogram's line. A cell stays filled or blank if some layout of all the runs has it so.
//
// State (j, s) says that the first j runs, each with the blank after it, and s further blanks lie
// behind. A blank or a whole run leads on to the next state. One extra blank ends the line.
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class RunsRule final : public Propagator {
 public:
  RunsRule(Literal when, Literals line, std::vector<std::size_t> starts)
      : when_(when),
        line_(std::move(line)),
        starts_(std::move(starts)),
        shifts_(line_.size() + 2 - starts_.back()) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    if (store.is_false(when_)) return true;
    const std::size_t size = line_.size() + 2, states = starts_.size() * shifts_;
    std::uint32_t* space = store.scratch(4 * size + states).data();
    const Tables tables{space, space + size, space + 2 * size, space + 3 * size, space + 4 * size};
    store.spend(4 * size + 3 * states);
    read_line(store, tables);
    if (!walk_forwards(tables)) return store.require(!when_);
    if (!store.is_true(when_)) return true;
    walk_back(tables);
    std::uint32_t covering = 0;
    for (std::size_t at = 0; at < line_.size(); ++at) {
      covering += tables.run_edges[at];
      if (covering == 0 && !store.require(!line_[at])) return false;
      if (tables.left_blank[at] == 0 && !store.require(line_[at])) return false;
    }
    return true;
  }

 private:
  static constexpr std::uint32_t kReached = 1, kOnLayout = 2;

  struct Tables {
    std::uint32_t* may_be_blank;
    std::uint32_t* fillable;    // How many cells from this one on may all be filled.
    std::uint32_t* left_blank;  // By some layout.
    std::uint32_t* run_edges;   // The runs of layouts that start here, less those that end.
    std::uint32_t* states;
  };

  void read_line(const Store& store, const Tables& tables) const {
    tables.may_be_blank[line_.size()] = 1;
    for (std::size_t at = line_.size(); at-- > 0;) {
      tables.may_be_blank[at] = !store.is_true(line_[at]);
      tables.fillable[at] = store.is_false(line_[at]) ? 0 : tables.fillable[at + 1] + 1;
    }
  }

  std::size_t length(std::size_t run) const { return starts_[run + 1] - starts_[run] - 1; }

  bool fits(const Tables& tables, std::size_t run, std::size_t at) const {
    return run + 1 < starts_.size() && tables.fillable[at] >= length(run) &&
           tables.may_be_blank[at + length(run)] != 0;
  }

  bool walk_forwards(const Tables& tables) const {
    std::uint32_t* state = tables.states;
    *state = kReached;
    for (std::size_t run = 0; run < starts_.size(); ++run) {
      for (std::size_t shift = 0; shift < shifts_; ++shift, ++state) {
        if (*state == 0) continue;
        const std::size_t at = starts_[run] + shift;
        if (shift + 1 < shifts_) state[1] |= tables.may_be_blank[at];
        if (fits(tables, run, at)) state[shifts_] = kReached;
      }
    }
    return state[-1] != 0;
  }

  void walk_back(const Tables& tables) const {
    std::uint32_t* state = tables.states + starts_.size() * shifts_;
    state[-1] = kOnLayout;
    for (std::size_t run = starts_.size(); run-- > 0;) {
      for (std::size_t shift = shifts_; shift-- > 0;) {
        if (*--state == 0) continue;
        const std::size_t at = starts_[run] + shift;
        if (shift + 1 < shifts_ && state[1] == kOnLayout && tables.may_be_blank[at] != 0) {
          *state = kOnLayout;
          tables.left_blank[at] = 1;
        }
        if (fits(tables, run, at) && state[shifts_] == kOnLayout) {
          *state = kOnLayout;
          ++tables.run_edges[at];
          --tables.run_edges[at + length(run)];
          tables.left_blank[at + length(run)] = 1;
        }
      }
    }
  }

  Literal when_;
  Literals line_;
  std::vector<std::size_t>
      starts_;  // Of each run, and of the end, when all are packed to the left.
  std::size_t shifts_;
};

}  // namespace

bool post_runs(Builder& builder, Literal when, Literals line, std::span<const Integer> lengths) {
  constexpr std::size_t kMostStates = 1 << 24;
  std::vector<std::size_t> starts{0};
  for (const Integer& length : lengths) {
    if (length < 1 || length + starts.back() > line.size()) {
      builder.require(!when);
      return true;
    }
    starts.push_back(starts.back() + length.small() + 1);
  }
  if (starts.size() * (line.size() + 2 - starts.back()) > kMostStates) return false;
  builder.add_job(builder.make<RunsRule>(when, line, std::move(starts)), Tier::Slow, Passes::One);
  builder.watch(when.var);
  builder.watch_each(line);
  return true;
}

}  // namespace pzl::backtrack

// No one way of branching suits all puzzles. Most are settled at once by the plain one; for the
// others, each way's tree is sampled, for a small share of the time that the best would take.
#include "engine/backtrack/branching/strategy.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/hash.hpp"

namespace pzl::backtrack {
namespace {

// Knuth's estimate of the work in a tree, in whole numbers.
class Candidate {
 public:
  Candidate(Strategy way, const SearchMaker& make) : strategy(way), search_(make(way)) {}

  // Dives until the search has done this much work in all. A dive may be left for the next call.
  void sample(Work total) {
    while (search_->work() < total) {
      if (weight_ == 0) {
        search_->start({});
        if (dives_ == 0) root_work_ = search_->work();
        // A tree that is only its root has no more to show, and diving again would do no work.
        if (dives_ > 0 && search_->fork().branches == 0) return;
        weight_ = 1;
      }
      step();
    }
  }

  // Nothing until a dive has ended. A tree with no trial moves is the most uneven, so its samples
  // tend to fall short, and it is marked up.
  std::optional<Integer> forecast() const {
    if (dives_ == 0) return std::nullopt;
    return (root_work_ + floor_div(sum_, dives_)) * (strategy.trials == 0 ? 2 : 1);
  }

  bool beats(const Candidate& other) const { return forecast() && forecast() < other.forecast(); }

  Strategy strategy;

 private:
  // Looks at several branches, and follows one that is still open. Following dead ones too would
  // end most dives early, and miss the few deep subtrees that hold nearly all the work.
  void step() {
    constexpr std::uint32_t kMostLooks = 8;
    const std::uint32_t branches = search_->fork().branches;
    const std::uint32_t looks = std::min(branches, kMostLooks);
    const std::uint64_t first = branches == 0 ? 0 : random_.below(branches);
    const Work before = search_->work();
    std::vector<std::uint32_t> open;
    for (std::uint64_t look = 0; look < looks; ++look) {
      const auto branch = static_cast<std::uint32_t>((first + look * branches / looks) % branches);
      search_->descend(branch);
      if (search_->fork().branches > 0) open.push_back(branch);
      search_->ascend();
    }
    if (looks > 0) dive_ += floor_div(weight_ * branches * (search_->work() - before), looks);
    if (open.empty()) {
      sum_ += std::exchange(dive_, 0);
      ++dives_;
      weight_ = 0;
      return;
    }
    weight_ = ceil_div(weight_ * branches * open.size(), looks);
    search_->descend(open[random_.below(open.size())]);
  }

  std::unique_ptr<Search> search_;
  Random random_{1};
  Work root_work_ = 0;
  Integer weight_;  // How many nodes the cursor's stands for; 0 between dives.
  Integer dive_, sum_;
  std::uint64_t dives_ = 0;
};

// Trial moves cannot pay where the tree is small, or where solutions are plentiful.
bool plain_does_well(Search& search, Work budget) {
  constexpr int kPlenty = 8;
  search.start({});
  const Stretch trial = search.explore(budget, nullptr);
  return trial.rest.empty() || trial.solutions >= kPlenty;
}

}  // namespace

std::string describe(Strategy strategy) {
  if (strategy.trials > 0) {
    return "Plain search is slow here, so each step tries out values and branches where they have "
           "the most consequences.";
  }
  return strategy.by_size ? "Each step takes the unknown with the fewest values left; ties go by "
                            "an order that closes rules early."
                          : "The order is fixed, and chosen so that rules close early.";
}

Strategy choose_strategy(const SearchMaker& make_search, const Model& model) {
  constexpr Work kFirstBudget = 2'000'000, kLastBudget = 32'000'000, kWorthMoreSamples = 60;
  constexpr Strategy kFewTrials{.trials = 48}, kManyTrials{.trials = 2000};
  // Trying a placement takes thousands of others away, which costs far more than it shows.
  if (model.has_pieces()) return {};
  if (plain_does_well(*make_search({}), kFirstBudget + 4000 * model.slot_count())) return {};

  Candidate plain({}, make_search), few(kFewTrials, make_search), many(kManyTrials, make_search);
  const Candidate* best = &few;
  for (Work budget = kFirstBudget; budget <= kLastBudget; budget *= 4) {
    plain.sample(budget);
    few.sample(budget);
    best = plain.beats(few) ? &plain : &few;
    if (best == &few && few.forecast() && budget > kFirstBudget) many.sample(budget);
    if (many.beats(*best)) best = &many;
    const Integer quick = kWorthMoreSamples * budget;
    if (best->forecast().value_or(quick) < quick) break;
    // A short forecast for plain search may be far too short, so it is put to the test.
    if (const Integer hoped = plain.forecast().value_or(quick); hoped < quick) {
      return plain_does_well(*make_search({}), hoped.small()) ? Strategy() : kFewTrials;
    }
  }
  return best->strategy;
}

}  // namespace pzl::backtrack

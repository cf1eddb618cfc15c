#include "engine/search/estimator.hpp"

#include <algorithm>

namespace pzl {
namespace {

// Unbiased estimates for the whole subtree, from one path.
struct Dive {
  long double nodes = 1, work = 0;
  long double weight = 1;  // How many nodes the last one on the path stands for.
  bool finished = true;    // If not, the path was given up and the figures are too low.
  Work spent = 0;          // On the dive itself.
};

// Leaves the cursor where it was.
class Diver {
 public:
  Diver(Search& search, Random& random, const DiveOptions& options)
      : search_(search), random_(random), options_(options) {}

  Dive run() {
    std::size_t depth = 0;
    std::uint32_t branches = search_.fork().branches;
    for (bool forced = false; branches > 0; ++depth) {
      // After a forced move the subtree is hardly smaller, so it is not tried again.
      if (options_.small_subtree > 0 && !forced && takes_whole()) break;
      dive_.finished = spent() < options_.budget && !options_.stop->requested();
      forced = branches == 1;
      if (!dive_.finished || !steps_down(branches)) break;
    }
    for (; depth > 0; --depth) search_.ascend();
    dive_.spent = spent();
    return dive_;
  }

 private:
  Work spent() const { return search_.work() - start_ + uncounted_; }

  bool takes_whole() {
    const SolutionVisitor look = [](const Assignment&) { return true; };
    const Stretch all = search_.explore(options_.small_subtree, options_.visits ? &look : nullptr);
    if (!all.rest.empty()) return false;
    dive_.nodes += dive_.weight * (all.nodes - 1);
    dive_.work += dive_.weight * all.work;
    return true;
  }

  // Goes to a child that is alive, and gives its branches. Returns false if it saw none.
  bool steps_down(std::uint32_t& branches) {
    const std::uint32_t looks = std::min(branches, options_.looks);
    const std::uint64_t first = random_.below(branches);
    const Work before = search_.work();
    // A search takes a great many branches in order, and so does not count a jump among them.
    uncounted_ += 1 + branches / 16;
    dive_.weight *= static_cast<long double>(branches) / looks;
    alive_.clear();
    std::uint32_t at = 0;
    for (std::uint64_t look = 0; look < looks; ++look) {
      if (look > 0) search_.ascend();
      at = static_cast<std::uint32_t>((first + look * branches / looks) % branches);
      search_.descend(at);
      if (search_.fork().branches > 0) alive_.push_back(at);
    }
    dive_.nodes += dive_.weight * looks;
    dive_.work += dive_.weight * (search_.work() - before);
    if (alive_.empty()) {
      search_.ascend();
      return false;
    }
    dive_.weight *= alive_.size();
    if (const std::uint32_t chosen = alive_[random_.below(alive_.size())]; chosen != at) {
      search_.ascend();
      search_.descend(chosen);
    }
    branches = search_.fork().branches;
    return true;
  }

  Search& search_;
  Random& random_;
  const DiveOptions& options_;
  const Work start_ = search_.work();
  Work uncounted_ = 1;
  std::vector<std::uint32_t> alive_;
  Dive dive_;
};

}  // namespace

void warm_up(Search& search) { search.explore(3'000'000, nullptr); }

Work Sample::extend(Search& search, Work budget, const DiveOptions& options) {
  Work spent = 0;
  for (bool goes_on = true; goes_on;) {
    const Dive next = Diver(search, random_, options).run();
    options.stop->throw_if_requested();
    spent += next.spent;
    unfinished_work_ = next.finished ? 0 : std::max(unfinished_work_, next.work);
    if (!next.finished) break;
    ++dives_;
    nodes_ += next.nodes;
    work_ += next.work;
    // A tree that was seen whole has no more to show.
    goes_on = spent < budget && next.weight > 1;
  }
  return spent;
}

}  // namespace pzl

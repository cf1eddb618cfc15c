#include "engine/search/survey.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace pzl {

Survey::Survey(Search& search, std::span<const Job> jobs, Options options)
    : search_(search), jobs_(jobs), options_(std::move(options)), random_(options_.seed) {}

Survey::Pass Survey::pass(double width) {
  pass_ = {};
  ++passes_;
  open(static_cast<std::uint32_t>(jobs_.size()), 1, width);
  while (!path_.empty()) {
    options_.stop->throw_if_requested();
    Frame& frame = path_.back();
    if (frame.next < frame.branches) {
      const auto branch = static_cast<std::uint32_t>(frame.next);
      frame.next += frame.stride;
      const long double weight = frame.weight;
      open(enter(levels_[path_.size() - 1], branch, weight), weight, width);
    } else {
      path_.pop_back();
      if (path_.size() > 1) search_.ascend();
    }
  }
  return pass_;
}

// The odds rest only on what was seen before, which keeps the estimates unbiased.
void Survey::open(std::uint32_t branches, long double weight, double width) {
  constexpr double kGuessedNodeWork = 1000;
  if (path_.size() == levels_.size()) levels_.emplace_back();
  Level& level = levels_[path_.size()];
  level.nodes += weight * branches;
  // Variance is least if the nodes kept are in inverse proportion to the root of their cost.
  const double node_work = (level.work + kGuessedNodeWork) / (level.visits + 1);
  // The first pass is one path. With no idea of the levels' sizes, a wide one would take the square
  // of the depth.
  const double kept = passes_ == 1 ? 1 : std::max(2.0, width / std::sqrt(node_work));
  const long double fair_weight = level.nodes / passes_ / kept;
  const auto stride = static_cast<double>(std::clamp(fair_weight / weight, 1.0L, 1e18L));
  const double start = std::ldexp(static_cast<double>(random_.next() >> 11), -53);
  pass_.is_whole = pass_.is_whole && (stride == 1 || branches == 0);
  path_.push_back({branches, stride == 1 ? 0 : start * stride, stride, weight * stride});
}

// Returns the branches that are left to look at under the node.
std::uint32_t Survey::enter(Level& level, std::uint32_t branch, long double weight) {
  const Work before = search_.work();
  if (path_.size() == 1) {
    search_.start(jobs_[branch].part);
    job_weight_ = jobs_[branch].weight.to_double();
  } else {
    search_.descend(branch);
  }
  const Fork node = search_.fork();
  pass_.work += weight * (search_.work() - before);
  if (node.solved) {
    pass_.solutions +=
        weight * job_weight_ * (options_.worth ? options_.worth(search_.solution()) : 1);
  }
  const bool is_done = node.branches == 0 || takes_whole(level, weight);
  // A search takes a great many branches in order, and so does not count a jump among them.
  const Work spent = search_.work() - before + 1 + (path_.back().stride > 16 ? branch / 16 : 0);
  pass_.spent += spent;
  level.visits += 1;
  level.work += static_cast<double>(spent);
  return is_done ? 0 : node.branches;
}

bool Survey::takes_whole(Level& level, long double weight) {
  const auto free_tries = std::bit_width(static_cast<std::uint64_t>(level.visits)) / 2;
  if (level.tries > 2 * level.wholes + free_tries) return false;
  ++level.tries;
  const SolutionVisitor look = [](const Assignment&) { return true; };
  const Stretch all = search_.explore(options_.small_subtree, options_.visits ? &look : nullptr);
  if (!all.rest.empty()) return false;
  ++level.wholes;
  pass_.work += weight * all.work;
  if (all.solutions == 0) return true;
  pass_.solutions += weight * job_weight_ * all.solutions.to_double() * mean_worth();
  return true;
}

// Of the first few solutions under the cursor.
double Survey::mean_worth() {
  constexpr double kMostSeen = 64;
  if (!options_.worth) return 1;
  double seen = 0, sum = 0;
  const SolutionVisitor weigh = [&](const Assignment& solution) {
    sum += options_.worth(solution);
    return ++seen < kMostSeen;
  };
  search_.explore(UINT64_MAX, &weigh);
  return sum / seen;
}

}  // namespace pzl

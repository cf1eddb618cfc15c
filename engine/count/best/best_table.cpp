#include "engine/count/best/best_table.hpp"

#include <cmath>
#include <utility>

#include "engine/count/best/course.hpp"

namespace pzl {
namespace layered {
namespace {

class CheapestWays final : public BestTable {
 public:
  CheapestWays(const Problem& problem, Part part, const CountLimits& limits)
      : problem_(problem), part_(std::move(part)), limits_(limits) {}

  CountProgress step() override {
    CountProgress progress;
    ration_memory();
    try {
      if (!layer_) {
        prepare(progress);
      } else {
        ways_.empty() ? advance(progress) : count_back(progress);
      }
    } catch (const GiveUp& reason) {
      progress.state = reason.wants_budget ? CountState::OverBudget : CountState::GaveUp;
    }
    progress.work = meter_.work();
    progress.bytes = meter_.held();
    return progress;
  }

  double ways_per_state() override { return layer_->ways_per_state(); }

  void limit_cost(const Integer& most) override {
    most_ = most_ ? std::min(*most_, most) : most;
    if (layer_) heed_limit();
  }

  Integer least_cost() const override {
    return floor_div(course_->floor + layer_->cost(0), course_->unit);
  }

  bool visit(const SolutionVisitor& visitor) const override {
    // Per depth, the link taken. Below `known`, each is the first link of its state.
    std::vector<std::uint32_t> path(course_->depths);
    Assignment solution(problem_.model.slot_count());
    for (SlotId slot(0); slot < solution.size(); ++slot.index)
      solution[slot] = options_->value(slot, 0);
    for (std::size_t known = path.size();;) {
      for (std::size_t depth = path.size(); depth-- > 0;) {
        if (depth < known && depth + 1 < path.size())
          path[depth] = layer_->links(depth + 1)[path[depth + 1]].parent;
        course_->apply(depth, layer_->links(depth)[path[depth]].choice, solution);
      }
      course_->complete(solution);
      if (!visitor(solution)) return false;
      known = 0;
      while (known < path.size() && layer_->links(known)[path[known]].is_last) ++known;
      if (known == path.size()) return true;
      ++path[known];
    }
  }

 private:
  static constexpr std::size_t kNarrowest = 16, kWidening = 16, kWidest = 1 << 16;

  // A table that neither merges nor prunes is only a search that needs much memory, so it must earn
  // what it takes.
  void ration_memory() {
    constexpr double kBytesPerWay = 24 << 20;
    if (layer_) most_ways_ = std::max(most_ways_, layer_->ways_per_state());
    ration_ = limits_;
    if (layer_ && most_ways_ * kBytesPerWay < static_cast<double>(limits_.bytes)) {
      ration_.bytes = std::min(
          limits_.bytes, prepared_bytes_ + static_cast<std::size_t>(most_ways_ * kBytesPerWay));
    }
  }

  void prepare(CountProgress& progress) {
    const Model& model = problem_.model;
    meter_.spend(10 * model.graph.size() +
                 100 * (model.slot_count() + model.placement_cells.size()) +
                 300 * problem_.constraints.size());
    options_ = std::make_unique<Options>(problem_, part_, meter_);
    if (!options_->impossible()) {
      starts_ = std::make_unique<Starts>(*options_);
      const Costs costs = costs_of(*options_, *starts_);
      course_ = tour_course(problem_, *options_, costs);
      if (!course_) course_ = slot_course(problem_, *options_, costs, *starts_);
    }
    if (!course_) {
      progress.state = CountState::Finished;
      return;
    }
    layer_ = std::make_unique<Cheapest>(course_->key_words, meter_);
    prepared_bytes_ = meter_.held();
    heed_limit();
  }

  void heed_limit() {
    if (most_) layer_->lower_ceiling((*most_ * course_->unit - course_->floor).small());
  }

  bool has_solution() const { return layer_->size() > 0 && layer_->cost(0) <= layer_->ceiling(); }

  void advance(CountProgress& progress) {
    const Work before = meter_.work();
    const std::size_t parents = layer_->size();
    if (layer_->depth() < course_->depths) {
      course_->expand(*layer_);
      layer_->advance(width_);
    }
    progress.states = layer_->size();
    if (will_outgrow_memory()) throw GiveUp();
    if (layer_->size() == 0 || layer_->depth() == course_->depths) end_pass(progress);
    const std::size_t left = course_->depths - layer_->depth();
    progress.expect(meter_.work() - before, parents, layer_->size(), left + 1);
    // A pass that has dropped states will most likely be followed by a wider one.
    const auto pass = static_cast<double>(meter_.work() - pass_start_);
    if (!is_exact()) progress.remaining += 2 * (progress.remaining + pass);
    if (is_exact())
      progress.share =
          static_cast<double>(layer_->depth()) / static_cast<double>(course_->depths + 1);
  }

  // Whether a wide layer would be too wide if it grew at its recent pace for a third of the way
  // left.
  bool will_outgrow_memory() const {
    constexpr std::size_t kWide = 1 << 18, kRecent = 6;
    const std::size_t depth = layer_->depth();
    if (layer_->size() < kWide || depth <= kRecent) return false;
    const auto links = [&](std::size_t back) {
      return static_cast<double>(layer_->links(depth - 1 - back).size());
    };
    const double times = static_cast<double>(course_->depths - depth) / (3 * kRecent);
    const double growth = std::pow(links(0) / links(kRecent), std::min(times, 2.0));
    return static_cast<double>(meter_.held()) * growth > static_cast<double>(limits_.bytes);
  }

  bool is_exact() const {
    return layer_->least_dropped() == kNoCeiling || layer_->least_dropped() > layer_->ceiling();
  }

  // Narrow passes look for a low ceiling. The first pass that drops nothing below it is the last.
  void end_pass(CountProgress& progress) {
    const bool found = has_solution();
    const bool settled =
        found && layer_->cost(0) == layer_->ceiling() && width_ > kNarrowest * kWidening;
    if (found) layer_->lower_ceiling(layer_->cost(0));
    if (!is_exact()) {
      width_ = settled || width_ >= kWidest ? SIZE_MAX : width_ * kWidening;
      pass_start_ = meter_.work();
      layer_->restart();
    } else if (found) {
      ways_ = {1};
      uncounted_ = course_->depths;
    } else {
      progress.state = CountState::Finished;
    }
  }

  // Follows the links of one depth, from the last back.
  void count_back(CountProgress& progress) {
    if (uncounted_ == 0) {
      progress.state = CountState::Finished;
      if (has_solution()) progress.solutions = ways_[0];
      return;
    }
    const Work before = meter_.work();
    const std::span<const Cheapest::Link> links = layer_->links(--uncounted_);
    std::vector<Integer> earlier(uncounted_ == 0 ? 1 : layer_->links(uncounted_ - 1).size());
    meter_.spend(100 + 4 * earlier.size());
    std::size_t bytes = 0;
    for (std::size_t state = 0; state < ways_.size(); ++state) {
      const Integer& ways = ways_[state];
      bytes += sizeof(Integer) + (ways.is_small() ? 0 : 64 + ways.bits() / 8);
      for (std::size_t at = state; ways.sign() != 0; ++at) {
        meter_.spend(ways.is_small() ? 5 : 100 + ways.bits() / 32);
        earlier[links[at].parent] += ways;
        if (links[at].is_last) break;
      }
    }
    meter_.release(std::exchange(counting_bytes_, 2 * bytes));
    meter_.hold(counting_bytes_);
    ways_ = std::move(earlier);
    progress.expect(meter_.work() - before, 0, 0, uncounted_ + 1);
    progress.share =
        static_cast<double>(course_->depths) / static_cast<double>(course_->depths + 1);
  }

  const Problem& problem_;
  const Part part_;
  const CountLimits& limits_;
  CountLimits ration_;
  Meter meter_{ration_};
  std::size_t prepared_bytes_ = 0;
  double most_ways_ = 1;
  std::optional<Integer> most_;
  std::unique_ptr<Options> options_;
  std::unique_ptr<Starts> starts_;
  std::unique_ptr<Course> course_;
  std::unique_ptr<Cheapest> layer_;
  std::size_t width_ = kNarrowest;  // The most states that this pass keeps at one depth.
  Work pass_start_ = 0;
  // After the last pass: per state at the depth `uncounted_`, its best ways on to the end.
  std::vector<Integer> ways_;
  std::size_t uncounted_ = 0, counting_bytes_ = 0;
};

}  // namespace
}  // namespace layered

std::unique_ptr<BestTable> make_best_table(const Problem& problem, const Part& part,
                                           const CountLimits& limits) {
  return std::make_unique<layered::CheapestWays>(problem, part, limits);
}

}  // namespace pzl

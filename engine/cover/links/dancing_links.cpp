// Dancing links as an Engine.
#include <mutex>
#include <utility>

#include "engine/count/items/item_count.hpp"
#include "engine/cover/cover.hpp"
#include "engine/cover/links/count_cache.hpp"
#include "engine/cover/links/narrator.hpp"
#include "engine/cover/links/plain_count.hpp"

namespace pzl {
namespace {

class LinkEngine final : public Engine {
 public:
  LinkEngine(const Problem& problem, const Matrix& matrix) : problem_(problem), matrix_(matrix) {}

  std::string name() const override { return "dlx"; }
  std::unique_ptr<Search> make_search(std::size_t cache_bytes) const override;
  CachedCount count_cached(const Part& part, const CacheLimits& limits) const override {
    return count_by_frontier(matrix_, restriction(part), limits);
  }

  Restriction restriction(const Part& part) const {
    return part.empty() ? Restriction() : decisions().restriction(part);
  }
  const Problem& problem() const { return problem_; }
  const Matrix& matrix() const { return matrix_; }
  // Made when first needed, since a plain count never is.
  const DecisionIndex& decisions() const {
    std::call_once(indexed_,
                   [&] { decisions_ = std::make_unique<DecisionIndex>(problem_.model, matrix_); });
    return *decisions_;
  }

 private:
  const Problem& problem_;
  const Matrix& matrix_;
  mutable std::once_flag indexed_;
  mutable std::unique_ptr<DecisionIndex> decisions_;
};

class LinkSearch final : public Search {
 public:
  LinkSearch(const LinkEngine& engine, std::size_t cache_bytes)
      : engine_(engine),
        is_plain_(PlainCount::takes(engine.matrix())),
        cursor_(engine.problem(), engine.matrix()),
        cache_(engine.matrix(), cache_bytes) {}

  void start(const Part& part) override {
    cursor_.start(engine_.restriction(part));
    if (part != part_) cache_.clear();
    part_ = part;
  }

  Fork fork() override {
    const Fork fork = cursor_.fork();
    if (observer_) narrator().forked(fork);
    return fork;
  }

  void descend(std::uint32_t branch) override {
    cursor_.descend(branch);
    if (observer_) narrator().descended();
  }

  void ascend() override { cursor_.ascend(); }

  const Assignment& solution() override {
    const Matrix& matrix = engine_.matrix();
    solution_ = matrix.defaults;
    cursor_.for_each_taken([&](std::uint32_t option) { apply_option(matrix, option, solution_); });
    listing_work_ += 2 * solution_.size();
    return solution_;
  }

  Work work() const override { return cursor_.work() + cache_.work() + listing_work_; }

  Stretch explore(Work budget, const SolutionVisitor* visitor) override {
    if (!visitor) {
      const bool is_plain = is_plain_ && !cache_.is_on() && cursor_.fork().branches > 0;
      return is_plain ? PlainCount::run(cursor_.settled_links(), budget) : count(budget);
    }
    Observer* const observer = std::exchange(observer_, nullptr);
    Stretch stretch = Search::explore(budget, visitor);
    observer_ = observer;
    return stretch;
  }

  std::optional<Choice> choice(std::uint32_t branch) override {
    const Links::Index node = cursor_.node_of_branch(branch);
    if (node == LinkCursor::kNone || !cursor_.only_takes(branch)) return std::nullopt;
    return engine_.decisions().sole_choice(cursor_.links().option_of(node));
  }

  void observe(Observer* observer) override { observer_ = observer; }

 private:
  // The totals on arriving at a node of the path, from which its own count is worked out.
  struct Arrival {
    std::size_t depth;
    Integer solutions;
    Work work;
  };

  Narrator narrator() const { return {engine_.matrix(), engine_.decisions(), cursor_, *observer_}; }

  Stretch count(Work budget) {
    const Work before = work();
    Stretch stretch;
    std::vector<Step>& path = stretch.rest;
    arrivals_.clear();
    while (true) {
      const Fork node = cursor_.fork();
      ++stretch.nodes;
      if (node.solved) stretch.solutions += 1;
      if (node.branches > 1 && cache_.is_on() ? !recall(stretch) : node.branches > 0) {
        path.push_back({0, node.branches});
      } else {
        back_up(stretch);
      }
      if (path.empty() || work() - before >= budget) break;
      cursor_.descend(path.back().branch);
    }
    for (std::size_t depth = path.size(); depth > 1; --depth) cursor_.ascend();
    stretch.work = work() - before;
    return stretch;
  }

  // Adds the node's count if it is known.
  bool recall(Stretch& stretch) {
    const std::optional<Integer> known = cache_.find(cursor_.settled_links());
    if (known) {
      stretch.solutions += *known;
    } else {
      arrivals_.push_back({stretch.rest.size(), stretch.solutions, work()});
    }
    return known.has_value();
  }

  // Climbs to the nearest node with a branch left, storing the counts of those that are finished.
  void back_up(Stretch& stretch) {
    for (std::vector<Step>& path = stretch.rest; !path.empty(); path.pop_back()) {
      cursor_.ascend();
      if (++path.back().branch < path.back().branches) return;
      if (arrivals_.empty() || arrivals_.back().depth + 1 != path.size()) continue;
      const Work cost = work() - arrivals_.back().work;
      if (cache_.is_worth_storing(cost)) {
        cache_.store(cursor_.settled_links(), stretch.solutions - arrivals_.back().solutions, cost);
      }
      arrivals_.pop_back();
    }
  }

  const LinkEngine& engine_;
  const bool is_plain_;
  LinkCursor cursor_;
  CountCache cache_;
  std::vector<Arrival> arrivals_;
  Part part_;
  Assignment solution_;
  Work listing_work_ = 0;
  Observer* observer_ = nullptr;
};

std::unique_ptr<Search> LinkEngine::make_search(std::size_t cache_bytes) const {
  return std::make_unique<LinkSearch>(*this, cache_bytes);
}

}  // namespace

std::unique_ptr<Engine> make_dancing_links(const Problem& problem, const Matrix& matrix) {
  return std::make_unique<LinkEngine>(problem, matrix);
}

}  // namespace pzl

#include "engine/make/random_solution.hpp"

#include <algorithm>

#include "engine/make/dive.hpp"
#include "engine/make/scatter.hpp"
#include "engine/make/wander.hpp"
#include "engine/model/checker.hpp"
#include "engine/solve/contender.hpp"
#include "engine/solve/query.hpp"

namespace pzl {
namespace {

// Then its search needs no demands to spread its choices.
bool is_plain_cover(Compiled& puzzle) {
  const auto is_single = [](const Item& item) { return item.most <= 1; };
  return puzzle.first_method(EngineKind::Auto) == Method::Bitset &&
         std::ranges::all_of(puzzle.matrix().items, is_single);
}

}  // namespace

class RandomSolutions::Picker {
 public:
  Picker(Compiled& puzzle, const SolveOptions& options)
      : puzzle_(puzzle), policy_(puzzle.policy()), options_(options) {
    options_.up_to = UpTo::None;
    options_.on_progress = {};
  }

  std::optional<Assignment> pick(std::uint64_t seed) {
    if (puzzle_.plain_reason()) return std::nullopt;
    Random random(seed);
    if (!puzzle_.model().objective) {
      if (Attempt attempt = dive_often(random); !attempt.gave_up)
        return std::move(attempt.solution);
    }
    if (!pool_) pool_ = fill_pool();
    if (pool_->solutions.empty()) return std::nullopt;
    Assignment solution = pool_->solutions[random.below(pool_->solutions.size())];
    if (pool_->is_all) return solution;
    return wander(puzzle_, options_, std::move(solution), random, pool_->price);
  }

 private:
  // The first solutions that a plain search finds.
  struct Pool {
    std::vector<Assignment> solutions;
    bool is_all = false;
    Work price = 0;  // Which was enough to find one.
  };

  // Each dive that fails is followed by one with fewer demands, and then with more patience.
  Attempt dive_often(Random& random) {
    const bool is_cover = is_plain_cover(puzzle_);
    if (!is_cover && !scatter_) scatter_.emplace(puzzle_);
    // A search that has run before may count its work differently.
    const std::unique_ptr<Search> search = is_cover
                                               ? puzzle_.engine(Method::Bitset).make_batch_search()
                                               : puzzle_.backtracker().make_search();
    const Work budget = as_work(policy_.diving * (policy_.first_round + puzzle_.reading_work()));
    Part demands = is_cover ? Part() : scatter_->demands(options_.forced, budget, random);
    for (std::uint64_t patience = 8; search->work() < budget; loosen(demands)) {
      const bool is_whole = demands.empty();
      Part part = options_.forced;
      part.insert(part.end(), demands.begin(), demands.end());
      search->start(part);
      Attempt attempt = dive(puzzle_, *search, patience, budget, random);
      if (attempt.solution || (is_whole && attempt.is_none())) return attempt;
      if (is_whole) patience += patience / 4;
    }
    return {.gave_up = true};
  }

  Pool fill_pool() {
    constexpr double kLongestAlone = 4e9;
    Pool pool;
    const SolutionVisitor keep = [&](const Assignment& solution) {
      return pool.solutions.push_back(solution), true;
    };
    if (puzzle_.model().objective && options_.forced.empty() &&
        !find_best(puzzle_, options_).is_proved)
      throw Stopped();
    SolveOptions listing = options_;
    listing.limit = as_work(policy_.pool);
    listing.threads = 1;
    double effort = policy_.batch_glance + 8 * puzzle_.reading_work();
    for (; effort < kLongestAlone && pool.solutions.empty() && !pool.is_all; effort *= 4) {
      pool.price = listing.effort = as_work(effort);
      pool.is_all = list_solutions(puzzle_, listing, keep).status == Outcome::Status::Complete;
      puzzle_.stop().throw_if_requested();
    }
    if (pool.solutions.empty() && !pool.is_all)
      pool.solutions = first_solutions(puzzle_, options_, 1);
    return pool;
  }

  Compiled& puzzle_;
  const Policy& policy_;
  SolveOptions options_;
  std::optional<Scatter> scatter_;
  std::optional<Pool> pool_;
};

RandomSolutions::RandomSolutions(Compiled& puzzle, const SolveOptions& options)
    : picker_(std::make_unique<Picker>(puzzle, options)) {}

RandomSolutions::~RandomSolutions() = default;

std::optional<Assignment> RandomSolutions::pick(std::uint64_t seed) { return picker_->pick(seed); }

Outcome list_one_at_random(Compiled& puzzle, const SolveOptions& options, std::uint64_t seed,
                           const SolutionVisitor& visit) {
  Query query(options);
  query.options.limit = 1;
  try {
    if (is_plainly_empty(puzzle, query)) return query.outcome(0, 0);
    if (options.engine != EngineKind::Sat)
      query.engine = engine_name(puzzle.first_method(options.engine), options.engine);
    const std::optional<Assignment> solution = RandomSolutions(puzzle, options).pick(seed);
    if (!solution) return query.outcome(0, 0);
    visit(*solution);
    Outcome outcome = query.outcome(1, std::nullopt);
    if (const std::optional<Objective>& goal = puzzle.model().objective) {
      outcome.best = goal->value_of(node_values(puzzle.model(), *solution)[goal->cost]);
      outcome.best_is_proved = true;
    }
    return outcome;
  } catch (const Stopped&) {
    return query.outcome(0, std::nullopt);
  }
}

}  // namespace pzl

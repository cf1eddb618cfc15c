#include "engine/explain/check/completion.hpp"

#include <algorithm>
#include <utility>

namespace pzl {

// Every solution that turns up is a witness for all the open slots at once, so most candidates need
// no question of their own. A search goes through the solutions, and then slot by slot. The learner
// looks for a solution with as much news as it can get.
class Completer::Hunt {
 public:
  Hunt(Completer& completer, const Part& forced, const std::vector<SlotId>& open)
      : completer_(completer),
        rivals_(completer.rivals_),
        demand_{forced, completer.best_cost_},
        open_count_(open.size()),
        openings_(completer.puzzle_.model(), completer.covers_, open) {}

  Completion run() {
    const Work before = rivals_.work();
    try {
      while (!is_over()) {
        rivals_.race([&](Work turn) { return is_listing_ ? list(turn) : search_a_slot(turn); },
                     [&](Work turn) { return learn(turn); });
      }
      if (found_.possible && !found_.ways && is_listing_) count_ways(rivals_.work() - before);
    } catch (const Stopped&) {
      if (!found_.possible) throw;
      found_.complete = is_over();
    }
    if (found_.possible && found_.complete) found_.candidates = openings_.candidates();
    return found_;
  }

 private:
  bool is_over() const { return found_.ways || (found_.possible && !openings_.has_doubts()); }

  std::size_t witness(const Assignment& solution) {
    found_.possible = true;
    return openings_.witness(solution);
  }

  bool visit_all(Part part, const SolutionVisitor& visit, Work budget) {
    part.insert(part.end(), demand_.part.begin(), demand_.part.end());
    return rivals_.list(completer_.batch_, part, visit, budget);
  }

  // Goes through the solutions until too many in a row show nothing new.
  std::size_t list(Work budget, Part sure = {}) {
    const std::uint64_t patience = open_count_ == 0 ? 0 : 200;
    std::uint64_t solutions = 0, stale = 0;
    std::size_t news = 0;
    const SolutionVisitor visit = [&](const Assignment& solution) {
      const std::size_t more = witness(solution);
      ++solutions;
      // What an earlier turn has listed comes again.
      stale = more > 0 || solutions <= listed_ ? 0 : stale + 1;
      news += more;
      return is_listing_ = stale < patience;
    };
    if (visit_all(std::move(sure), visit, budget)) found_.ways = solutions;
    listed_ = std::max(listed_, solutions);
    return found_.ways || !is_listing_ ? news + 1 : 0;
  }

  // The learner was quicker than the listing, but what it has settled may make that easy.
  void count_ways(Work spent) {
    const Part sure = openings_.sure_values();
    if (sure.size() == open_count_ && std::ranges::none_of(demand_.part, &Choice::denied)) {
      found_.ways = 1;
    } else {
      list(std::max(as_work(completer_.puzzle_.policy().batch_glance), spent / 8), sure);
    }
  }

  // Denying all that was seen refutes every other value in one search, but the list of denials
  // grows. For a long one, values are tried singly until enough have failed to pay for it.
  std::size_t search_a_slot(Work budget) {
    constexpr std::size_t kShortList = 32;
    const Part next = openings_.in_doubt(1, true);
    const bool singly = next.size() == 1 && failures_ < openings_.seen_in_first() / kShortList;
    std::size_t news = 0;
    const SolutionVisitor visit = [&](const Assignment& solution) {
      news = witness(solution);
      return false;
    };
    if (visit_all(singly ? next : openings_.unseen_in_first(), visit, budget)) {
      news = openings_.refute(singly ? next : openings_.in_doubt(SIZE_MAX, true));
      if (singly) ++failures_;
    }
    if (!singly && news > 0) failures_ = 0;
    return news;
  }

  std::size_t learn(Work budget) {
    Attempt attempt{.gave_up = true};
    if (!wanted_) {
      constexpr std::size_t kFewestWanted = 64;
      wanted_ = found_.possible ? openings_.in_doubt(open_count_ + kFewestWanted, false) : Part();
      rivals_.learner().want_any(*wanted_);
      if (found_.possible && ++asked_ >= next_guess_) attempt = guess();
    }
    if (attempt.gave_up) attempt = rivals_.decide(demand_, budget);
    if (attempt.gave_up) return 0;
    const Part wanted = *std::exchange(wanted_, std::nullopt);
    if (attempt.solution) return witness(*attempt.solution) + 1;
    if (wanted.empty()) found_.ways = 0;
    return openings_.refute(wanted) + 1;
  }

  // A solution far from the last brings most news. Where that is hard to find, it is seldom tried.
  Attempt guess() {
    const Compiled& puzzle = completer_.puzzle_;
    rivals_.learner().prefer(openings_.guesses());
    Attempt attempt =
        rivals_.decide(demand_, as_work(puzzle.policy().batch_glance + 32 * puzzle.reading_work()));
    rivals_.learner().prefer({});
    if (attempt.gave_up) next_guess_ = 2 * asked_;
    return attempt;
  }

  Completer& completer_;
  Rivals& rivals_;
  const Demand demand_;
  const std::size_t open_count_;
  Openings openings_;
  Completion found_;

  bool is_listing_ = true;
  std::uint64_t listed_ = 0;
  std::size_t failures_ = 0;
  std::optional<Part> wanted_;  // Of the question that the learner has not yet answered.
  std::size_t asked_ = 0, next_guess_ = 0;
};

Completer::Completer(Compiled& puzzle, const SolveOptions& options,
                     std::optional<Integer> best_cost)
    : puzzle_(puzzle),
      best_cost_(std::move(best_cost)),
      covers_(cover_values(puzzle.model())),
      batch_(puzzle, {.engine = options.engine,
                      .memo = options.memo,
                      .memory = options.memory,
                      .forced_moves_best = false}),
      rivals_(puzzle, options.engine,
              make_learner(puzzle.problem(), puzzle.learner_options(options.memory))) {}

Completion Completer::complete(const Part& forced, const std::vector<SlotId>& open) {
  return Hunt(*this, forced, open).run();
}

}  // namespace pzl

#include "engine/solve/total.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/solve/caches.hpp"
#include "engine/solve/components.hpp"

namespace pzl {
namespace {

// Budgets for the stages of a count, in Work. Each stage is tried only if the one before was short.
constexpr long double kGlance = 3e5;
constexpr long double kFirstCacheTry = 2.5e7;
constexpr long double kFirstSearch = 2e7;
constexpr Work kFirstSample = 3'000'000;
constexpr long double kWorthARival = 1.5e8;

// Counts a model that is all one part. Until the engine is settled it works on one thread, so that
// the engine does not depend on their number.
class Race {
 public:
  Race(const Model& model, const TotalRequest& request, Session& session)
      : model_(model),
        request_(request),
        session_(session),
        engines_(model, session.options, session.stats),
        cut_(no_cut(request.forced)) {}

  Total run() {
    try {
      settle();
    } catch (const Stopped&) {
      best_.whole = false;
    }
    return best_;
  }

 private:
  void settle() {
    const auto reading = static_cast<long double>(reading_work(model_));
    if (search(kGlance + reading, 1)) return;
    choose_cut();
    Caches caches(engines_, session_);
    if (try_caches(caches, kFirstCacheTry + 10 * reading)) return caches.credit_winner();
    if (!caches.has_hope() && !engines_.has_rival()) return search_to_the_end();
    if (search(kFirstSearch, 1)) return;

    long double expected = std::max(engines_.expected_work(cut_, kFirstSample), kFirstSearch);
    if (expected < kWorthARival && search(kWorthARival, 1)) return;
    expected = std::max(expected, kWorthARival);
    if (try_caches(caches, expected / 2)) return caches.credit_winner();
    if (engines_.reconsider(cut_, expected)) tree_.reset();

    // The sample may have been far too low. Then the caches deserve more than they got.
    for (; caches.has_hope(); expected *= 4) {
      if (search(2 * expected, session_.options.threads)) return;
      if (try_caches(caches, 2 * expected)) return;
    }
    search_to_the_end();
  }

  void search_to_the_end() { search(HUGE_VALL, session_.options.threads); }

  void choose_cut() {
    std::optional<Cut> cut;
    if (session_.options.memo && request_.forced.empty()) cut = cut_by_renaming(engines_.problem());
    if (!cut && request_.cut) cut = *request_.cut;
    if (!cut && session_.options.memo && request_.forced.empty()) {
      symmetries_ = board_symmetries(model_, UpTo::Symmetry, *session_.options.stop);
      cut = cut_by_anchors(model_, respected_of(symmetries_));
    }
    if (!cut || cut->method.empty()) return;
    cut_ = std::move(*cut);
    tree_.reset();
    session_.note("search cut by " + cut_.method);
  }

  // These two return whether the count is over, finished or not.
  bool search(long double budget, unsigned threads) {
    if (!tree_) {
      const auto watch = [this] {
        best_.solutions = std::max(best_.solutions, weighted_total(cut_, tree_->tallies()));
        return request_.watch(tree_->share_done(), best_.solutions);
      };
      tree_.emplace(engines_.current(), jobs_of(cut_),
                    Exploration::Options{session_.cache_bytes(), {}, watch, session_.options.stop});
    }
    const Exploration::Status status = session_.explore(*tree_, budget, threads);
    best_ = {std::max(best_.solutions, weighted_total(cut_, tree_->tallies())),
             status == Exploration::Status::Finished};
    return status != Exploration::Status::Paused;
  }

  bool try_caches(Caches& caches, long double budget) {
    // Sectors would each fill the cache with much the same states.
    const Sector sector = cut_.sectors.size() == 1 ? cut_.sectors[0] : Sector{request_.forced};
    const std::optional<Integer> count = caches.count(sector.part, budget);
    if (count) best_ = {*count * sector.weight, true};
    return count.has_value();
  }

  const Model& model_;
  const TotalRequest& request_;
  Session& session_;
  Engines engines_;
  std::vector<Symmetry> symmetries_;
  Cut cut_;
  std::optional<Exploration> tree_;
  Total best_;
};

// Multiplies out the parts that are quick to count, and looks for one solution of each of the
// others, which go to `large`. Nothing if stopped.
std::optional<Integer> first_factors(IndependentParts& parts, std::vector<std::size_t>& large,
                                     Session& session) {
  std::vector<Integer> factors;
  std::vector<std::size_t> unknown;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (session.is_over()) return std::nullopt;
    const std::optional<Integer> count = parts.count_directly(part);
    if (count == 0) return 0;
    count ? factors.push_back(*count) : unknown.push_back(part);
  }
  const TotalRequest any{.watch = [](double, const Integer& found) { return found == 0; }};
  for (const std::size_t part : unknown) {
    const Total total = Race(parts.model_of(part), any, session).run();
    if (total.solutions == 0) return total.whole ? std::optional<Integer>(0) : std::nullopt;
    total.whole ? factors.push_back(total.solutions) : large.push_back(part);
  }
  return product_of(factors);
}

Total multiply(IndependentParts& parts, const TotalRequest& request, Session& session) {
  session.note(fmt::format("{} independent parts multiplied", parts.size()));
  std::vector<std::size_t> large;
  std::optional<Integer> product = first_factors(parts, large, session);
  if (!product || *product == 0) return {0, product.has_value()};
  for (std::size_t done = 0; done < large.size(); ++done) {
    const TotalRequest scaled{.watch = [&](double share, const Integer& found) {
      return request.watch((static_cast<double>(done) + share) / static_cast<double>(large.size()),
                           *product * std::max<Integer>(found, 1));
    }};
    const Total total = Race(parts.model_of(large[done]), scaled, session).run();
    *product *= std::max<Integer>(total.solutions, 1);
    if (!total.whole) return {*product, false};
  }
  return {*product, true};
}

bool may_split(const Part& forced, const SolveOptions& options) {
  return options.memo && forced.empty();
}

}  // namespace

Total count_total(const Model& model, const TotalRequest& request, Session& session) {
  if (may_split(request.forced, session.options)) {
    IndependentParts parts(model, *session.options.stop);
    if (parts.size() > 1) return multiply(parts, request, session);
  }
  return Race(model, request, session).run();
}

bool is_provably_empty(Engines& engines, const Part& forced, long double budget, Session& session) {
  if (may_split(forced, session.options)) {
    IndependentParts parts(engines.problem().model, *session.options.stop);
    std::vector<std::size_t> large;
    Session aside(session.options);
    if (parts.size() > 1) return first_factors(parts, large, aside) == 0;
  }
  return Caches(engines, session).count(forced, budget) == 0;
}

std::vector<Job> jobs_of(const Cut& cut) {
  std::vector<Job> jobs;
  jobs.reserve(cut.sectors.size());
  for (const Sector& sector : cut.sectors) jobs.push_back({sector.part, {}});
  return jobs;
}

Integer weighted_total(const Cut& cut, const std::vector<Tally>& tallies) {
  Integer total;
  for (std::size_t at = 0; at < tallies.size(); ++at) {
    total += cut.sectors[at].weight * tallies[at].found;
  }
  return total;
}

}  // namespace pzl

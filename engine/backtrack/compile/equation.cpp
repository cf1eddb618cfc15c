// A best-first search. One step adds or subtracts a given equation so that a variable cancels, and
// then takes away whichever others shorten the result.

#include <algorithm>
#include <numeric>
#include <queue>
#include <unordered_set>
#include <utility>

#include "base/hash.hpp"
#include "engine/backtrack/compile/inferences.hpp"

namespace pzl::backtrack {
namespace {

// a + sign * b, in lowest terms and with a positive first weight.
Equation combined(const Equation& a, const Equation& b, int sign) {
  Equation sum{{}, a.total + sign * b.total, a.rule.valid() ? a.rule : b.rule};
  sum.entries.reserve(a.entries.size() + b.entries.size());
  auto next = a.entries.begin();
  for (const auto& [var, weight] : b.entries) {
    for (; next != a.entries.end() && next->var < var; ++next) sum.entries.push_back(*next);
    const bool shared = next != a.entries.end() && next->var == var;
    const std::int32_t joint = sign * weight + (shared ? next++->weight : 0);
    if (joint != 0) sum.entries.push_back({var, joint});
  }
  sum.entries.insert(sum.entries.end(), next, a.entries.end());
  if (sum.entries.empty()) return sum;
  std::int64_t unit = sum.total;
  for (const Equation::Entry& entry : sum.entries) {
    if (unit != 1) unit = std::gcd(std::int64_t{entry.weight}, unit);
  }
  if (sum.entries[0].weight < 0) unit = -unit;
  if (unit == 1) return sum;
  for (Equation::Entry& entry : sum.entries) entry.weight /= static_cast<std::int32_t>(unit);
  sum.total /= unit;
  return sum;
}

class Eliminator {
 public:
  Eliminator(const std::vector<Equation>& given, std::size_t var_count)
      : given_(given), uses_(var_count), overlaps_(given.size()) {
    for (std::uint32_t index = 0; index < given.size(); ++index) {
      for (const auto& [var, weight] : given[index].entries) uses_[var].push_back({index, weight});
      offer(combined(given[index], {}, 1));
    }
    given_count_ = found_.size();
  }

  std::vector<Equation> search(std::int64_t effort) {
    effort_ = effort;
    while (!frontier_.empty() && effort_ > 0) {
      const Equation from = found_[frontier_.top().second];
      frontier_.pop();
      for (const Move& move : moves(from)) {
        offer(reduced(combined(from, given_[move.equation], move.sign), move.equation));
      }
    }
    found_.erase(found_.begin(), found_.begin() + given_count_);
    return std::move(found_);
  }

 private:
  struct Use {
    std::uint32_t equation;
    std::int32_t weight;
  };
  struct Overlap {
    int shared = 0, equal = 0, opposite = 0;
  };
  struct Move {
    std::uint32_t equation;
    int sign;
    std::int64_t growth;  // In the number of entries.
  };
  using Rank = std::pair<std::size_t, std::size_t>;  // Length and index.

  // The ways to cancel a variable.
  std::vector<Move> moves(const Equation& from) {
    touched_.clear();
    for (const auto& [var, weight] : from.entries) {
      effort_ -= std::ssize(uses_[var]);
      for (const Use& use : uses_[var]) {
        Overlap& overlap = overlaps_[use.equation];
        if (overlap.shared++ == 0) touched_.push_back(use.equation);
        overlap.equal += use.weight == weight;
        overlap.opposite += use.weight == -weight;
      }
    }
    std::vector<Move> found;
    found.reserve(touched_.size());
    for (const std::uint32_t index : touched_) {
      const Overlap overlap = std::exchange(overlaps_[index], {});
      const int cancelled = std::max(overlap.equal, overlap.opposite);
      if (cancelled == 0) continue;
      found.push_back({index, overlap.equal == cancelled ? -1 : 1,
                       std::ssize(given_[index].entries) - overlap.shared - cancelled});
    }
    effort_ -= 20;
    return found;
  }

  // Never by `last`, which would only undo the step.
  Equation reduced(Equation equation, std::uint32_t last) {
    while (effort_ > 0) {
      Move best{last, 0, 0};
      for (const Move& move : moves(equation)) {
        if (move.equation != last && move.growth < best.growth) best = move;
      }
      if (best.growth == 0) break;
      equation = combined(equation, given_[best.equation], best.sign);
    }
    return equation;
  }

  void offer(Equation equation) {
    constexpr std::int32_t kMostWeight = 1000;
    if (equation.entries.empty() && equation.total == 0) return;
    std::uint64_t hash = equation.total;
    for (const auto& [var, weight] : equation.entries) {
      if (std::abs(weight) > kMostWeight) return;
      hash = hash_onto(hash, std::uint64_t{var} << 32 | static_cast<std::uint32_t>(weight));
    }
    if (!seen_.insert(hash).second) return;
    frontier_.emplace(equation.entries.size(), found_.size());
    found_.push_back(std::move(equation));
  }

  const std::vector<Equation>& given_;
  std::vector<std::vector<Use>> uses_;  // Per variable.
  std::vector<Overlap> overlaps_;       // Per given equation; zero between calls of `moves`.
  std::vector<std::uint32_t> touched_;
  std::vector<Equation> found_;  // The given ones come first.
  std::size_t given_count_ = 0;
  std::unordered_set<std::uint64_t> seen_;
  std::priority_queue<Rank, std::vector<Rank>, std::greater<>> frontier_;
  std::int64_t effort_ = 0;
};

}  // namespace

std::vector<Equation> short_consequences(const std::vector<Equation>& given,
                                         std::size_t var_count) {
  constexpr std::int64_t kEffortPerEquation = 10'000;
  const std::int64_t effort = kEffortPerEquation * std::min<std::int64_t>(std::ssize(given), 200);
  std::vector<Equation> found = Eliminator(given, var_count).search(effort);
  std::ranges::stable_sort(found, {}, [](const Equation& one) { return one.entries.size(); });
  return found;
}

}  // namespace pzl::backtrack

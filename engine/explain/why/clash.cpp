#include <algorithm>

#include "engine/explain/why/diagnosis.hpp"
#include "engine/explain/why/rule_subsets.hpp"

namespace pzl {
namespace {

// Deletion by halves: try to drop a stretch of the suspects, and halve the stretch if that lets a
// solution in. What is kept clashes at every moment, so the work can be stopped at any time, and k
// members are found among n suspects with about 2 k log(n / k) searches.
class ClashFinder {
 public:
  ClashFinder(const Model& model, std::vector<RuleId> suspects, RuleSubsets& subsets)
      : model_(model),
        subsets_(subsets),
        suspects_(std::move(suspects)),
        fates_(suspects_.size(), Fate::Undecided) {}

  // A stretch whose search outruns the budget is kept for a later pass.
  void pass(Work budget) {
    std::vector<Range> pending{{0, suspects_.size()}};
    while (!pending.empty()) {
      const Range range = pending.back();
      pending.pop_back();
      const std::vector<std::size_t> tried = undecided_in(range);
      if (tried.empty() || try_dropping(tried, budget) || tried.size() == 1) continue;
      const std::size_t middle = tried[tried.size() / 2];
      pending.push_back({middle, range.end});
      pending.push_back({range.begin, middle});
    }
  }

  Clash clash() const {
    Clash clash;
    for (std::size_t i = 0; i < suspects_.size(); ++i) {
      if (fates_[i] != Fate::Dropped) clash.rules.push_back(suspects_[i]);
      if (fates_[i] == Fate::Undecided) clash.minimal = false;
    }
    std::ranges::sort(clash.rules);
    return clash;
  }

 private:
  enum class Fate : std::uint8_t { Undecided, Needed, Dropped };
  struct Range {
    std::size_t begin, end;
  };

  std::vector<std::size_t> undecided_in(Range range) const {
    std::vector<std::size_t> found;
    for (std::size_t i = range.begin; i < range.end; ++i) {
      if (fates_[i] == Fate::Undecided) found.push_back(i);
    }
    return found;
  }

  bool try_dropping(const std::vector<std::size_t>& tried, Work budget) {
    std::vector<bool> on(model_.rules.size());
    for (std::size_t i = 0; i < suspects_.size(); ++i) {
      on[suspects_[i]] = fates_[i] != Fate::Dropped && !std::ranges::binary_search(tried, i);
    }
    const Attempt attempt = subsets_.attempt(on, budget);
    if (attempt.solution) learn_from(*attempt.solution, tried);
    if (!attempt.is_none()) return false;
    for (const std::size_t i : tried) fates_[i] = Fate::Dropped;
    return true;
  }

  // An assignment that breaks just one of the rules still kept shows that rule to be needed.
  void learn_from(const Assignment& witness, const std::vector<std::size_t>& tried) {
    const std::vector<Integer> values = node_values(model_, witness);
    const auto is_broken = [&](std::size_t i) {
      return values[model_.rules[suspects_[i]].holds] == 0;
    };
    if (std::ranges::count_if(tried, is_broken) == 1) {
      fates_[*std::ranges::find_if(tried, is_broken)] = Fate::Needed;
    }
  }

  const Model& model_;
  RuleSubsets& subsets_;
  std::vector<RuleId> suspects_;
  std::vector<Fate> fates_;
};

Clash shrink(const Model& model, std::vector<RuleId> suspects, RuleSubsets& subsets,
             std::initializer_list<Work> budgets) {
  // Givens go first: with all the rules in place, searches are short.
  std::stable_partition(suspects.begin(), suspects.end(),
                        [&](RuleId rule) { return model.rules[rule].kind == Rule::Kind::Given; });
  ClashFinder finder(model, std::move(suspects), subsets);
  try {
    for (const Work budget : budgets) finder.pass(budget);
  } catch (const Stopped&) {
    return finder.clash();
  }
  return finder.clash();
}

}  // namespace

Clash minimal_clash(Compiled& puzzle, std::vector<RuleId> suspects, const SolveOptions& options) {
  if (suspects.empty()) return {};
  const Model& model = puzzle.model();
  std::unique_ptr<RuleSubsets> subsets;
  try {
    subsets = std::make_unique<RuleSubsets>(puzzle, suspects, options);
  } catch (const Stopped&) {
    std::ranges::sort(suspects);
    return {std::move(suspects), false};
  }
  // Some subsets are far harder to refute than the whole. A quick pass steers round them.
  constexpr Work kQuick = 10'000'000;
  Clash clash = shrink(model, suspects, *subsets, {kQuick, kNoBudget});
  if (clash.rules.size() <= 2 || clash.rules.size() == suspects.size()) return clash;
  // Which clash is found depends on the order, and a shorter one is easier to read.
  std::ranges::reverse(suspects);
  Clash other = shrink(model, std::move(suspects), *subsets, {kQuick});
  if (other.minimal && other.rules.size() < clash.rules.size()) return other;
  return clash;
}

}  // namespace pzl

// Turns a short chain into a table.
#include <algorithm>
#include <cassert>

#include "engine/cover/compile/chain.hpp"

namespace pzl {
namespace {

// Walks the paths of a chain in depth, keeping track of the values that they claim.
class PathWalk {
 public:
  PathWalk(const Draft& draft, const std::vector<ChainStep>& steps)
      : steps_(steps), claims_(steps.size()), picks_(steps.size()) {
    std::vector<std::uint32_t> items;
    for (std::size_t at = 0; at < steps.size(); ++at) {
      assert(steps[at].inputs.size() == 1);
      const Classes& input = steps[at].inputs[0];
      claims_[at].resize(input.members.size());
      for (std::uint32_t pick = 0; pick < input.members.size(); ++pick) {
        const std::optional<AtomId> atom = pinned_atom(draft, input, pick);
        if (!atom) continue;
        draft.for_each_mark(*atom, [&](Entry mark) {
          if (!draft.is_claim(mark.item)) return;
          claims_[at][pick].push_back(mark.item);
          items.push_back(mark.item);
        });
      }
    }
    renumber_claims(items);
    enter(0);
  }

  // Tries one more move. Returns whether that completes a path.
  bool advance() {
    std::span<const Move>& rest = untried_.back();
    const std::size_t depth = untried_.size() - 1;
    if (rest.empty()) {
      untried_.pop_back();
      if (depth > 0) set_claims(depth - 1, false);
      return false;
    }
    const Move move = rest.front();
    rest = rest.subspan(1);
    picks_[depth] = steps_[depth].tuple(move)[0];
    const auto is_claimed = [&](std::uint32_t claim) -> bool { return claimed_[claim]; };
    if (std::ranges::any_of(claims_[depth][picks_[depth]], is_claimed)) return false;
    if (depth + 1 == steps_.size()) return true;
    set_claims(depth, true);
    enter(move.to);
    return false;
  }

  bool done() const { return untried_.empty(); }
  std::span<const std::uint32_t> picks() const { return picks_; }

 private:
  void renumber_claims(std::vector<std::uint32_t>& items) {
    std::ranges::sort(items);
    claimed_.resize(items.size());
    for (auto& of_step : claims_) {
      for (std::vector<std::uint32_t>& of_class : of_step) {
        for (std::uint32_t& claim : of_class) {
          claim =
              static_cast<std::uint32_t>(std::ranges::lower_bound(items, claim) - items.begin());
        }
      }
    }
  }

  void enter(std::uint32_t state) {
    const std::vector<Move>& moves = steps_[untried_.size()].moves;
    untried_.emplace_back(std::ranges::lower_bound(moves, state, {}, &Move::from),
                          std::ranges::upper_bound(moves, state, {}, &Move::from));
  }

  void set_claims(std::size_t depth, bool claimed) {
    for (const std::uint32_t claim : claims_[depth][picks_[depth]]) claimed_[claim] = claimed;
  }

  const std::vector<ChainStep>& steps_;
  std::vector<std::vector<std::vector<std::uint32_t>>> claims_;  // Per step, per class.
  std::vector<bool> claimed_;
  std::vector<std::span<const Move>> untried_;  // Per step entered.
  std::vector<std::uint32_t> picks_;
};

}  // namespace

ChainStep free_step(Classes input) {
  ChainStep step;
  for (std::uint32_t pick = 0; pick < input.members.size(); ++pick) {
    step.tuples.push_back(pick);
    step.moves.push_back({.tuple = pick});
  }
  step.inputs.push_back(std::move(input));
  return step;
}

std::optional<ChainStep> list_paths(
    Draft& draft, const std::vector<ChainStep>& steps, TableLimits& limits,
    const std::function<bool(std::span<const std::uint32_t>)>& keep) {
  ChainStep table;
  for (PathWalk walk(draft, steps); !walk.done(); --limits.tries) {
    if (limits.tries == 0 || table.moves.size() > limits.tuples) return std::nullopt;
    draft.spend(limits.work_per_try);
    if (!walk.advance() || !keep(walk.picks())) continue;
    draft.spend(kWorkPerMove);
    table.moves.push_back({.tuple = static_cast<std::uint32_t>(table.moves.size())});
    table.tuples.insert(table.tuples.end(), walk.picks().begin(), walk.picks().end());
  }
  for (const ChainStep& step : steps) table.inputs.push_back(step.inputs[0]);
  return table;
}

}  // namespace pzl

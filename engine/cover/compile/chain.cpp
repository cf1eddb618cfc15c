#include "engine/cover/compile/chain.hpp"

#include <algorithm>

#include "base/mapped.hpp"

namespace pzl {
namespace {

// Per input, per class.
using ClassFlags = std::vector<std::vector<bool>>;

ClassFlags live_classes(const Draft& draft, const ChainStep& step) {
  return mapped(step.inputs, [&](const Classes& input) {
    const auto is_live = [&](SlotValue value) {
      return draft.is_live(draft.atom(input.slot, value));
    };
    return mapped(input.members,
                  [&](auto& values) { return std::ranges::any_of(values, is_live); });
  });
}

// Keeps the moves whose `near` state is in `states`, and returns their `far` states.
std::vector<bool> follow(std::vector<Move>& moves, const std::vector<bool>& states,
                         std::uint32_t Move::*near, std::uint32_t Move::*far) {
  std::erase_if(moves, [&](const Move& m) { return m.*near >= states.size() || !states[m.*near]; });
  std::vector<bool> reached;
  for (const Move& move : moves) {
    if (move.*far >= reached.size()) reached.resize(move.*far + 1);
    reached[move.*far] = true;
  }
  return reached;
}

void drop_dead_moves(const Draft& draft, ChainStep& step) {
  const ClassFlags live = live_classes(draft, step);
  std::erase_if(step.moves, [&](const Move& move) {
    const std::span<const std::uint32_t> tuple = step.tuple(move);
    for (std::size_t input = 0; input < tuple.size(); ++input) {
      if (!live[input][tuple[input]]) return true;
    }
    return false;
  });
}

// Returns whether there were any.
bool drop_unused_values(Draft& draft, const ChainStep& step) {
  ClassFlags unused = live_classes(draft, step);
  for (const Move& move : step.moves) {
    const std::span<const std::uint32_t> tuple = step.tuple(move);
    for (std::size_t input = 0; input < tuple.size(); ++input) unused[input][tuple[input]] = false;
  }
  bool dropped = false;
  for (std::size_t input = 0; input < unused.size(); ++input) {
    const Classes& classes = step.inputs[input];
    for (std::size_t pick = 0; pick < classes.members.size(); ++pick) {
      if (!unused[input][pick]) continue;
      dropped = true;
      for (const SlotValue value : classes.members[pick])
        draft.drop(draft.atom(classes.slot, value));
    }
  }
  return dropped;
}

bool prune_chain(Draft& draft, Chain& chain) {
  std::vector<bool> states{true};
  for (ChainStep& step : chain.steps) {
    drop_dead_moves(draft, step);
    states = follow(step.moves, states, &Move::from, &Move::to);
  }
  for (auto step = chain.steps.rbegin(); step != chain.steps.rend(); ++step) {
    states = follow(step->moves, states, &Move::to, &Move::from);
  }
  // With no path at all, the chain's own item shows it and names the rule.
  if (states.empty()) return false;
  bool dropped = false;
  for (const ChainStep& step : chain.steps) dropped |= drop_unused_values(draft, step);
  return dropped;
}

}  // namespace

double ChainStep::combinations() const {
  double product = 1;
  for (const Classes& input : inputs) product *= static_cast<double>(input.members.size());
  return product;
}

std::size_t Chain::move_count() const {
  std::size_t count = 0;
  for (const ChainStep& step : steps) count += step.moves.size();
  return count;
}

std::optional<AtomId> pinned_atom(const Draft& draft, const Classes& input, std::uint32_t pick) {
  if (!draft.model().is_unknown(input.slot) || input.members[pick].size() != 1) return std::nullopt;
  return draft.atom(input.slot, input.members[pick][0]);
}

void prune_chains(Draft& draft, std::vector<Chain>& chains) {
  constexpr std::size_t kMostEffort = 20'000'000, kEffortPerStep = 64;
  std::size_t effort = 0;
  for (bool dropped = true; dropped && effort < kMostEffort;) {
    dropped = false;
    for (Chain& chain : chains) {
      draft.throw_if_stopped();
      dropped |= prune_chain(draft, chain);
      effort += chain.move_count() + kEffortPerStep * chain.steps.size();
    }
  }
}

}  // namespace pzl

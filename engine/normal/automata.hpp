// The rules that can be read term by term with a small state: sums, remainders and runs.
//
// A state is a number from 0 up. `next` gives kRejected once the rule can no longer hold, so any
// other state after the last term accepts. A Number is an Integer, or a signed word where every
// number is below 2^62.
#pragma once

#include <algorithm>
#include <cassert>
#include <optional>
#include <vector>

#include "engine/model/graph.hpp"

namespace pzl {

inline constexpr std::int64_t kRejected = -1;

// Addends from 0 up come to at most `room`, and at most `slack` less. The state is the room left.
template <class Number>
struct SumAutomaton {
  Number room, slack;
  Number reach;  // The most that the addends to come can add.

  Number start() const { return room; }
  // Turns to the next addend. Returns a number above every state before it.
  Number enter(const Number& greatest) {
    reach -= greatest;
    assert(reach >= 0);
    return std::min<Number>(room, reach + greatest + slack) + 1;
  }
  // The least and the greatest addend that a state does not reject.
  std::pair<Number, Number> window(const Number& state) const {
    return {state - reach - slack, state};
  }
  Number next(const Number& state, const Number& addend) const {
    const Number left = state - addend;
    if (left < 0 || left > reach + slack) return kRejected;
    // All the states in which neither bound can be passed any more are one.
    return left <= slack ? std::min(left, reach) : left;
  }
};

// Addends below `modulus` leave `remainder`. The state is what is still owed.
template <class Number>
struct RemainderAutomaton {
  Number remainder, modulus;
  std::size_t addends_left;

  Number start() const { return remainder; }
  Number enter(const Number& /*greatest*/) {
    --addends_left;
    return modulus;
  }
  Number next(const Number& state, const Number& addend) const {
    assert(addend >= 0 && addend < modulus);
    const Number owed = state - addend + (state < addend ? modulus : 0);
    return addends_left == 0 && owed != 0 ? kRejected : owed;
  }
};

// The lengths of an Op::Runs, if they are all constant.
inline std::optional<std::vector<Integer>> run_lengths(const Graph& graph, NodeId runs) {
  std::vector<Integer> lengths;
  for (const NodeId length : graph.operands(runs).subspan(graph.data(runs)[0].small())) {
    if (!graph.is_constant(length)) return std::nullopt;
    lengths.push_back(graph.low(length));
  }
  return lengths;
}

// The state is a position in a pattern with a gap before, between and after the runs: 0 1 1 0 1 0
// for lengths 2 and 1. Each 0 may repeat. It starts at 0, and must end in one of the last two.
class RunsAutomaton {
 public:
  // Nothing unless the lengths are positive and fit a line of so many cells.
  static std::optional<RunsAutomaton> of(std::span<const Integer> lengths, std::size_t cells) {
    RunsAutomaton runs;
    for (const Integer& length : lengths) {
      if (length < 1 || length + runs.size() > cells + 1) return std::nullopt;
      runs.pattern_.insert(runs.pattern_.end(), length.small(), true);
      runs.pattern_.push_back(false);
    }
    return runs;
  }
  static std::optional<RunsAutomaton> of(const Graph& graph, NodeId runs) {
    const std::optional<std::vector<Integer>> lengths = run_lengths(graph, runs);
    return lengths ? of(*lengths, graph.data(runs)[0].small()) : std::nullopt;
  }

  std::size_t size() const { return pattern_.size(); }
  // To read the line from its other end.
  void reverse() { std::reverse(pattern_.begin(), pattern_.end()); }

  std::int64_t next(std::size_t state, bool filled, std::size_t cells_after) const {
    if (filled || pattern_[state]) {
      if (++state == size() || pattern_[state] != filled) return kRejected;
    }
    return state + cells_after + 2 >= size() ? static_cast<std::int64_t>(state) : kRejected;
  }

 private:
  std::vector<bool> pattern_{false};
};

}  // namespace pzl

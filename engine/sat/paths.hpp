// Short ways along the edges that a model has. All the vertices are there.
#pragma once

#include "engine/sat/network.hpp"
#include "engine/search/search.hpp"

namespace pzl::sat {

class Paths {
 public:
  static constexpr std::uint32_t kNowhere = UINT32_MAX;

  // It adds its work to `work`.
  Paths(const Network& network, const Holds& holds, Work& work)
      : network_(network), holds_(holds), work_(work), back_(network.arcs.size(), {kNowhere}) {}

  // The edges of a tree from `start` to the `count` nearest goals, negated: a clause that says that
  // not all are there. There must be so many. It takes no step from the start to `barred`.
  template <class IsGoal>
  Literals against_tree(std::uint32_t start, IsGoal is_goal, std::size_t count,
                        std::uint32_t barred = kNowhere) {
    constexpr Work kWorkPerVertex = 60;
    seen_.assign({start});
    back_[start].to = start;
    tree_.clear();
    for (std::size_t next = 0; tree_.size() < count; ++next) {
      const std::uint32_t at = seen_.at(next);
      if (is_goal(at)) tree_.push_back(at);
      for (const Network::Arc& arc : network_.arcs[at]) {
        if (back_[arc.to].to != kNowhere || (at == start && arc.to == barred)) continue;
        if (!holds_(arc.is_there)) continue;
        back_[arc.to] = {at, arc.is_there};
        seen_.push_back(arc.to);
      }
    }
    Literals clause;
    for (std::uint32_t at : std::exchange(tree_, {start})) {
      while (at != start && back_[at].to != kNowhere) {
        tree_.push_back(at);
        clause.push_back(-back_[at].is_there);
        at = std::exchange(back_[at].to, kNowhere);
      }
    }
    for (const std::uint32_t at : seen_) back_[at].to = kNowhere;
    work_ += kWorkPerVertex * seen_.size();
    return clause;
  }
  // The vertices of the last tree.
  const std::vector<std::uint32_t>& tree() const { return tree_; }

  // For the shortest way between two vertices but for their own edge.
  Literals against_detour(std::uint32_t from, std::uint32_t to) {
    return against_tree(
        from, [to](std::uint32_t at) { return at == to; }, 1, to);
  }

 private:
  const Network& network_;
  const Holds& holds_;
  Work& work_;
  std::vector<Network::Arc> back_;  // Per vertex. They lead nowhere between calls.
  std::vector<std::uint32_t> seen_, tree_;
};

}  // namespace pzl::sat

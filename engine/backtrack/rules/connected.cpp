// The members hang together. From one sure member, a depth-first search goes through all that may
// be members. What it does not reach is no member, and what lies on every path to a sure member is
// one.
#include <algorithm>
#include <numeric>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class ConnectedRule final : public Propagator {
 public:
  ConnectedRule(Literal when, Literals members, std::span<const Integer> edges)
      : when_(when),
        members_(std::move(members)),
        starts_(members_.size() + 2),
        neighbours_(edges.size()) {
    for (const Integer& end : edges) ++starts_[end.small() + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t at = 0; at < edges.size(); ++at) {
      neighbours_[starts_[edges[at].small() + 1]++] =
          static_cast<std::uint32_t>(edges[at ^ 1].small());
    }
  }

  bool run(Store& store, std::uint32_t /*task*/) const override {
    if (store.is_false(when_)) return true;
    const std::size_t size = members_.size();
    const auto is_sure = [&](Literal member) { return store.is_true(member); };
    const std::size_t root = std::ranges::find_if(members_, is_sure) - members_.begin();
    store.spend(root);
    if (root == size) return true;
    store.spend(6 * size);
    std::uint32_t* space = store.scratch(5 * size).data();
    const Walk walk{space, space + size, space + 2 * size, space + 3 * size, space + 4 * size};
    explore(store, static_cast<std::uint32_t>(root), walk);
    for (std::size_t at = 0; at < size; ++at) {
      if (walk.order[at] == 0 && is_sure(members_[at])) return store.require(!when_);
    }
    if (!store.is_true(when_)) return true;
    for (std::size_t at = 0; at < size; ++at) {
      if (walk.order[at] == 0 && !store.require(!members_[at])) return false;
      if ((walk.flags[at] & kNeeded) != 0 && !store.require(members_[at])) return false;
    }
    return true;
  }

 private:
  static constexpr std::uint32_t kHasSureBelow = 1, kNeeded = 2;

  struct Walk {
    std::uint32_t* order;     // When a vertex was reached, from 1.
    std::uint32_t* earliest;  // The least order that one edge leads to from its subtree.
    std::uint32_t* next_edge;
    std::uint32_t* flags;
    std::uint32_t* path;
  };

  // Hopcroft and Tarjan's search for articulation points.
  void explore(Store& store, std::uint32_t root, const Walk& walk) const {
    std::uint32_t reached = 0;
    std::size_t depth = 0;
    const auto enter = [&](std::uint32_t vertex) {
      walk.order[vertex] = walk.earliest[vertex] = ++reached;
      walk.next_edge[vertex] = starts_[vertex];
      walk.flags[vertex] = store.is_true(members_[vertex]) ? kHasSureBelow : 0;
      walk.path[depth++] = vertex;
    };
    for (enter(root); depth > 0;) {
      const std::uint32_t vertex = walk.path[depth - 1];
      if (walk.next_edge[vertex] < starts_[vertex + 1]) {
        const std::uint32_t other = neighbours_[walk.next_edge[vertex]++];
        if (walk.order[other] != 0) {
          walk.earliest[vertex] = std::min(walk.earliest[vertex], walk.order[other]);
        } else if (!store.is_false(members_[other])) {
          enter(other);
        }
      } else if (--depth > 0) {
        const std::uint32_t parent = walk.path[depth - 1];
        walk.earliest[parent] = std::min(walk.earliest[parent], walk.earliest[vertex]);
        if ((walk.flags[vertex] & kHasSureBelow) == 0) continue;
        const bool cuts = walk.earliest[vertex] >= walk.order[parent];
        walk.flags[parent] |= kHasSureBelow | (cuts ? kNeeded : 0);
      }
    }
    store.spend(15 * Work{reached});
  }

  Literal when_;
  Literals members_;
  std::vector<std::uint32_t> starts_, neighbours_;
};

}  // namespace

void post_connected(Builder& builder, Literal when, Literals members,
                    std::span<const Integer> edges) {
  builder.add_job(builder.make<ConnectedRule>(when, members, edges), Tier::Slow, Passes::One);
  builder.watch(when.var);
  builder.watch_each(members);
}

}  // namespace pzl::backtrack

// The edges form one network. A depth-first search from a vertex that is surely on it goes along
// all the edges that may be there. What it does not reach is not there, and a bridge to a sure
// vertex is. Known degrees add two things: no edge may shut a network that leaves a sure vertex
// out, as an early loop does, and where all degrees are even no bridge can be crossed.
#include "engine/backtrack/rules/edge_graph.hpp"

namespace pzl::backtrack {
namespace {

class LinkedRule final : public Propagator {
 public:
  LinkedRule(Literal holds, EdgeGraph graph, std::vector<Degree> degrees)
      : holds_(holds),
        graph_(std::move(graph)),
        degrees_(std::move(degrees)),
        all_even_(std::ranges::all_of(degrees_, &Degree::even)) {}

  const EdgeGraph& graph() const { return graph_; }

  bool run(Store& store, std::uint32_t /*task*/) const override {
    const Vertex size = graph_.size();
    ScratchArrays arrays(store, 8 * std::size_t{size});
    const auto array = [&] { return arrays.take(size); };
    const Walk walk{array(), array(), array(), array(), array(), array(), array(), array()};
    const bool any_open = graph_.find_leaders(store, walk.leaders);
    const std::uint32_t networks = find_sure(store, walk);
    if (!any_open) return store.require(networks <= 1 ? holds_ : !holds_);
    if (networks == 0 || store.is_false(holds_)) return true;
    if (store.is_true(holds_) && networks > 1) {
      const std::size_t before = store.mark().words;
      keep_open(store, walk, networks);
      // Quicker rules go first, and the change brings this one back.
      if (store.mark().words != before) return true;
    }
    explore(store, static_cast<Vertex>(std::find(walk.sure, walk.sure + size, 1) - walk.sure),
            walk);
    for (Vertex vertex = 0; vertex < size; ++vertex) {
      if (walk.order[vertex] == 0 && walk.sure[vertex] != 0) return store.require(!holds_);
    }
    return !store.is_true(holds_) || settle_edges(store, walk);
  }

 private:
  static constexpr std::uint32_t kAmpleRoom = 3;

  struct Walk {
    Vertex* leaders;
    std::uint32_t* room;      // Per leader, how many more ends its network can take, if few.
    std::uint32_t* sure;      // 1 if it is on the network; after the search, if any below it is.
    std::uint32_t* order;     // When a vertex was reached, from 1.
    std::uint32_t* earliest;  // The least order that one edge leads back to from its subtree.
    std::uint32_t* next_arc;
    Vertex* parents;
    std::uint32_t* ends;  // Of the edges that are surely there.
  };

  // Returns into how many networks the sure vertices fall.
  std::uint32_t find_sure(Store& store, const Walk& walk) const {
    for (const auto& [a, b, there] : graph_.edges()) {
      walk.ends[a] += store.is_true(there);
      walk.ends[b] += store.is_true(there);
    }
    std::uint32_t networks = 0;
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
      const Degree& degree = degrees_[vertex];
      walk.sure[vertex] = walk.ends[vertex] + degree.least > 0;
      networks += walk.sure[vertex] != 0 && walk.leaders[vertex] == vertex;
      walk.room[walk.leaders[vertex]] += std::min(degree.most - walk.ends[vertex], kAmpleRoom);
    }
    store.spend(3 * Work{graph_.size()} + 3 * graph_.edges().size());
    return networks;
  }

  void keep_open(Store& store, const Walk& walk, std::uint32_t networks) const {
    for (const auto& [from, to, there] : graph_.edges()) {
      const Vertex a = walk.leaders[from], b = walk.leaders[to];
      const bool shuts =
          a == b ? walk.room[a] == 2
                 : walk.room[a] + walk.room[b] == 2 && networks > walk.sure[a] + walk.sure[b];
      if (shuts && !store.is_true(there)) store.require(!there);
    }
  }

  // Tarjan's search for bridges.
  void explore(Store& store, Vertex root, const Walk& walk) const {
    std::uint32_t reached = 1;
    walk.order[root] = walk.earliest[root] = 1;
    walk.parents[root] = root;
    for (Vertex at = root;;) {
      const std::span<const EdgeGraph::Arc> arcs = graph_.arcs_of(at);
      const Vertex parent = walk.parents[at];
      if (walk.next_arc[at] == arcs.size()) {
        if (at == root) break;
        walk.earliest[parent] = std::min(walk.earliest[parent], walk.earliest[at]);
        walk.sure[parent] |= walk.sure[at];
        at = parent;
        continue;
      }
      const auto& [to, there] = arcs[walk.next_arc[at]++];
      if (to == parent || store.is_false(there)) continue;
      if (walk.order[to] != 0) {
        walk.earliest[at] = std::min(walk.earliest[at], walk.order[to]);
      } else {
        walk.order[to] = walk.earliest[to] = ++reached;
        walk.parents[to] = std::exchange(at, to);
      }
    }
    store.spend(25 * Work{reached});
  }

  bool settle_edges(Store& store, const Walk& walk) const {
    for (const auto& [a, b, there] : graph_.edges()) {
      if (walk.order[a] == 0 || walk.order[b] == 0) {
        if (!store.require(!there)) return false;
        continue;
      }
      const auto [above, below] = walk.order[a] < walk.order[b] ? std::pair(a, b) : std::pair(b, a);
      if (walk.parents[below] != above || walk.earliest[below] != walk.order[below]) continue;
      if (walk.sure[below] != 0 && !store.require(there)) return false;
      if (all_even_ && !store.require(!there)) return false;
    }
    return true;
  }

  Literal holds_;
  EdgeGraph graph_;
  std::vector<Degree> degrees_;
  bool all_even_;
};

}  // namespace

void post_linked(Builder& builder, Literal holds, EdgeGraph graph, std::vector<Degree> degrees) {
  const LinkedRule& rule = builder.make<LinkedRule>(holds, std::move(graph), std::move(degrees));
  builder.add_job(rule, Tier::Slow);
  builder.watch(holds.var);
  rule.graph().watch(builder);
}

}  // namespace pzl::backtrack

// The edges close no loop, so none may join two vertices that are joined already.
#include "engine/backtrack/rules/edge_graph.hpp"

namespace pzl::backtrack {
namespace {

class AcyclicRule final : public Propagator {
 public:
  AcyclicRule(Literal holds, EdgeGraph graph) : holds_(holds), graph_(std::move(graph)) {}

  const EdgeGraph& graph() const { return graph_; }

  bool run(Store& store, std::uint32_t /*task*/) const override {
    Vertex* const leaders = store.scratch(graph_.size()).data();
    const bool any_open = graph_.find_leaders(store, leaders);
    store.spend(3 * graph_.edges().size());
    // A forest has one edge for each vertex that is no leader.
    std::int64_t loops = 0;
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) loops -= leaders[vertex] != vertex;
    for (const EdgeGraph::Edge& edge : graph_.edges()) loops += store.is_true(edge.there);
    if (loops > 0) return store.require(!holds_);
    if (!any_open) return store.require(holds_);
    if (!store.is_true(holds_)) return true;
    for (const auto& [a, b, there] : graph_.edges()) {
      if (leaders[a] == leaders[b] && !store.is_true(there)) store.require(!there);
    }
    return true;
  }

 private:
  Literal holds_;
  EdgeGraph graph_;
};

}  // namespace

void post_acyclic(Builder& builder, Literal holds, EdgeGraph graph) {
  const AcyclicRule& rule = builder.make<AcyclicRule>(holds, std::move(graph));
  builder.add_job(rule, Tier::Slow, Builder::Passes::One);
  builder.watch(holds.var);
  rule.graph().watch(builder);
}

}  // namespace pzl::backtrack

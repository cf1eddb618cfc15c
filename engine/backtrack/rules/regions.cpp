// The sizes of regions, which cells share one, and that no border lies inside one. One rule answers
// all these questions about a network, so that each answer can sharpen the others.
#include "engine/backtrack/rules/region_survey.hpp"

namespace pzl::backtrack {
namespace {

class RegionRule final : public Propagator {
 public:
  explicit RegionRule(RegionPlan plan) : plan_(std::move(plan)) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    return RegionSurvey(plan_, store).run();
  }

 private:
  RegionPlan plan_;
};

void post_plan(Builder& builder, const RegionPlan& plan) {
  builder.add_job(builder.make<RegionRule>(plan), Tier::Slow);
  plan.graph->watch(builder);
  for (const RegionPlan::Count& count : plan.counts) builder.watch(count.result.var);
  for (const RegionQuestions::Pair& pair : plan.pairs) builder.watch(pair.together.var);
  if (plan.closed) builder.watch(plan.closed->holds.var);
  if (!plan.by_value) return;
  for (const std::uint32_t cell : plan.graph->cells()) builder.watch(cell);
}

std::vector<std::uint32_t> cells_asked_about(const RegionQuestions& questions) {
  std::vector<std::uint32_t> cells;
  for (const auto& [counted, counts] : questions.counts) {
    for (const RegionQuestions::Count& count : counts) cells.push_back(count.start);
  }
  for (const RegionQuestions::Pair& pair : questions.pairs)
    cells.insert(cells.end(), {pair.a, pair.b});
  return cells;
}

// Only an edge shows that a cell is a slot with a value.
bool all_have_edges(const EdgeGraph& graph) {
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    if (graph.arcs_of(vertex).empty()) return false;
  }
  return true;
}

// The end with more pairs comes first, so that few searches serve them all.
std::vector<RegionQuestions::Pair> pairs_by_vertex(const EdgeGraph& graph,
                                                   std::vector<RegionQuestions::Pair> pairs) {
  std::vector<std::size_t> uses(graph.size());
  for (RegionQuestions::Pair& pair : pairs) {
    ++uses[pair.a = graph.vertex_of(pair.a)];
    ++uses[pair.b = graph.vertex_of(pair.b)];
  }
  for (RegionQuestions::Pair& pair : pairs) {
    if (uses[pair.a] < uses[pair.b]) std::swap(pair.a, pair.b);
  }
  return pairs;
}

}  // namespace

// A rule takes a few measures. If there are more, further rules take the rest.
void post_regions(Builder& builder, const Edges& edges, std::span<const Literal> there,
                  const RegionQuestions& questions) {
  const auto graph = std::make_shared<const EdgeGraph>(edges, there, cells_asked_about(questions));
  const RegionPlan blank{.graph = graph,
                         .counted_by = std::vector<std::uint8_t>(graph->size(), 1),
                         .closed = questions.closed,
                         .by_value = questions.by_value && all_have_edges(*graph)};
  RegionPlan plan = blank;
  plan.pairs = pairs_by_vertex(*graph, questions.pairs);
  for (const auto& [counted, counts] : questions.counts) {
    if (plan.measures == RegionPlan::kMostMeasures) post_plan(builder, std::exchange(plan, blank));
    const auto measure = static_cast<std::uint32_t>(counted.empty() ? 0 : plan.measures++);
    for (const std::uint32_t cell : counted) {
      if (std::ranges::binary_search(graph->cells(), cell))
        plan.counted_by[graph->vertex_of(cell)] |= static_cast<std::uint8_t>(bit(measure));
    }
    for (const auto& [start, result, reason] : counts)
      plan.counts.push_back({graph->vertex_of(start), measure, result, reason});
  }
  post_plan(builder, plan);
}

}  // namespace pzl::backtrack

#include "engine/symmetry/orbits/automorphisms.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/lists.hpp"

// nauty's header is C, and has many macros, so this file is compiled by itself.
#include <nauty/nausparse.h>

namespace pzl::orbits {
namespace {

// nauty's callbacks take no context.
struct Call {
  Automorphisms& found;
  Effort& effort;
  double work_per_node;
};
thread_local Call* current_call = nullptr;

// nauty has no limit of its own, and holds nothing that an exception would lose.
void on_node(::graph* /*g*/, int* /*lab*/, int* /*ptn*/, int level, int /*cells*/, int /*target*/,
             int /*code*/, int /*m*/, int /*n*/) {
  constexpr int kDeepest = 1000;  // It recurses.
  if (level > kDeepest) throw Exhausted();
  current_call->effort.spend(current_call->work_per_node);
}

void on_generator(int /*count*/, int* images, int* /*orbits*/, int /*cells*/, int /*fixed*/,
                  int n) {
  current_call->effort.has_met_symmetry = true;
  constexpr std::size_t kMostEntries = 1 << 22;
  std::vector<std::vector<int>>& generators = current_call->found.generators;
  if (generators.size() * n < kMostEntries) generators.emplace_back(images, images + n);
}

struct Workspace {
  Workspace() = default;
  Workspace(const Workspace&) = delete;
  ~Workspace() {
    SG_FREE(canonical);
    nauty_freedyn();
    nausparse_freedyn();
    nautil_freedyn();
  }

  sparsegraph canonical{};
};

struct Adjacency {
  explicit Adjacency(const ColouredGraph& coloured)
      : starts(coloured.colours.size()), degrees(starts.size()), ends(2 * coloured.edges.size()) {
    for (const auto& [a, b] : coloured.edges) ++degrees[a], ++degrees[b];
    std::partial_sum(degrees.begin(), degrees.end(), starts.begin());
    for (const auto& [a, b] : coloured.edges) {
      ends[--starts[a]] = static_cast<int>(b);
      ends[--starts[b]] = static_cast<int>(a);
    }
  }

  std::vector<std::size_t> starts;
  std::vector<int> degrees, ends;
};

// Per vertex: its colour if that is new, and its later neighbours.
std::vector<std::int32_t> form_of(const ColouredGraph& graph, const std::vector<int>& order) {
  std::vector<std::int32_t> form;
  std::vector<int> places(order.size());
  for (std::size_t at = 0; at < order.size(); ++at) places[order[at]] = static_cast<int>(at);
  const Adjacency next(graph);
  for (std::size_t at = 0; at < order.size(); ++at) {
    const ColouredGraph::Colour& colour = graph.colours[order[at]];
    const bool is_new = at == 0 || colour != graph.colours[order[at - 1]];
    form.push_back(is_new ? -2 : -1);
    for (std::size_t part = 0; is_new && part < 2 * colour.size(); ++part) {
      form.push_back(static_cast<std::int32_t>(colour[part / 2] >> (part % 2 * 32)));
    }
    const auto first = std::ssize(form);
    for (int edge = 0; edge < next.degrees[order[at]]; ++edge) {
      const int place = places[next.ends[next.starts[order[at]] + edge]];
      if (place > static_cast<int>(at)) form.push_back(place);
    }
    std::sort(form.begin() + first, form.end());
  }
  return form;
}

}  // namespace

Automorphisms automorphisms_of(const ColouredGraph& graph, bool with_form, Effort& effort) {
  constexpr double kWorkPerEntry = 40, kNodeWorkPerEntry = 5;
  const std::size_t size = graph.colours.size();
  Automorphisms found{.orbits = std::vector<int>(size)};
  if (size == 0) return found;
  const auto entries = static_cast<double>(size + graph.edges.size());
  effort.spend(kWorkPerEntry * entries);

  const std::vector<std::uint32_t> by_colour = sorting_order(graph.colours);
  std::vector<int> order(by_colour.begin(), by_colour.end());
  std::vector<int> cell_goes_on(size);
  for (std::size_t at = 0; at + 1 < size; ++at) {
    cell_goes_on[at] = graph.colours[order[at]] == graph.colours[order[at + 1]];
  }
  Adjacency next(graph);
  sparsegraph sparse{.nde = next.ends.size(),
                     .v = next.starts.data(),
                     .nv = static_cast<int>(size),
                     .d = next.degrees.data(),
                     .e = next.ends.data()};
  DEFAULTOPTIONS_SPARSEGRAPH(options);
  options.defaultptn = FALSE;
  options.getcanon = with_form;
  options.usernodeproc = on_node;
  options.userautomproc = on_generator;
  Call call{found, effort, kNodeWorkPerEntry * entries};
  current_call = &call;
  Workspace workspace;
  statsblk stats{};
  sparsenauty(&sparse, order.data(), cell_goes_on.data(), found.orbits.data(), &options, &stats,
              &workspace.canonical);
  if (stats.errstatus != 0) throw Exhausted();
  found.order = stats.grpsize1 * std::pow(10.0, stats.grpsize2);
  if (with_form) found.canonical_form = form_of(graph, order);
  return found;
}

}  // namespace pzl::orbits

// What is wrong with the links or the borders of a position, in which some may still be open.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/disjoint_sets.hpp"
#include "base/lists.hpp"
#include "engine/model/edges.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/known_values.hpp"
#include "engine/reasons/link_words.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {
namespace {

// Each public function gives its fault in words, or "" if that is not yet sure.
class KnownEdges {
 public:
  KnownEdges(const Model& model, const KnownValues& known, NodeId node)
      : model_(model), cells_(model.cells.size()) {
    const Edges edges(model.graph, node);
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      const NodeId truth = edges.truths()[edge];
      const auto [a, b] = edges.ends(edge);
      (known.is_false(truth)   ? absent_
       : known.is_known(truth) ? there_
                               : open_)
          .push_back({CellId(a), CellId(b)});
    }
  }

  std::string separate_networks() const {
    DisjointSets sets = joined(there_);
    for (const auto& [a, b] : open_) sets.join(a, b);
    std::map<std::size_t, std::size_t> sizes;
    const Pairs firsts =
        filtered(there_, [&](const Ends& ends) { return sizes[sets.leader(ends[0])]++ == 0; });
    if (firsts.size() < 2) return "";
    const auto network = [&](std::size_t i) {
      const std::size_t more = sizes[sets.leader(firsts[i][0])] - 1;
      return fmt::format("{} holds link({}, {}){}", i == 0 ? "one" : "another", name(firsts[i][0]),
                         name(firsts[i][1]), more == 0 ? "" : fmt::format(" and {} more", more));
    };
    return fmt::format("the links form {} separate networks{}: {}", firsts.size(),
                       open_.empty() ? "" : ", whichever open ones are drawn",
                       elided(firsts.size(), kMostFaults, network, "; "));
  }

  std::string closed_loop() const {
    const std::vector<CellId> loop = first_loop();
    return loop.empty() ? "" : "these links close a loop: " + route(loop);
  }

  std::string no_single_loop() const {
    if (there_.empty()) return open_.empty() ? "no link is drawn" : "";
    std::string forks = forks_and_loose_ends(), networks = separate_networks();
    if (!forks.empty()) return networks.empty() ? forks : forks + "; " + networks;
    if (!networks.empty()) return networks;
    const std::vector<CellId> loop = first_loop();
    if (loop.empty() || loop.size() > there_.size()) return "";
    return "these links close a loop that leaves out other drawn links: " + route(loop);
  }

  std::string inner_border() const {
    DisjointSets sets = joined(there_);
    const Pairs inner = filtered(
        absent_, [&](const Ends& ends) { return sets.leader(ends[0]) == sets.leader(ends[1]); });
    if (inner.empty()) return "";
    return fmt::format(
        "there is a border between {}, but they lie in one region: {}{}",
        cells_in_prose(model_, inner[0]), route(path(there_, inner[0])),
        inner.size() == 1 ? "" : fmt::format("; there are {} such borders", inner.size()));
  }

 private:
  using Ends = PairSlots::Ends;
  using Pairs = std::vector<Ends>;
  static constexpr std::size_t kMostFaults = 6;

  std::string name(CellId cell) const { return cell_name(model_, cell); }

  std::string route(const std::vector<CellId>& cells) const {
    return elided(
        cells.size(), 12, [&](std::size_t i) { return name(cells[i]); }, " - ");
  }

  DisjointSets joined(const Pairs& pairs) const {
    DisjointSets sets(cells_);
    for (const auto& [a, b] : pairs) sets.join(a, b);
    return sets;
  }

  // A shortest one from the first end to the second, which these pairs do join.
  std::vector<CellId> path(std::span<const Ends> pairs, Ends ends) const {
    std::vector<std::vector<CellId>> beside(cells_);
    for (const auto& [a, b] : pairs) {
      beside[a].push_back(b);
      beside[b].push_back(a);
    }
    std::vector<CellId> onward(cells_), reached{ends[1]};
    for (std::size_t at = 0; !onward[ends[0]].valid(); ++at) {
      for (const CellId next : beside[reached[at]]) {
        if (onward[next].valid()) continue;
        onward[next] = reached[at];
        reached.push_back(next);
      }
    }
    std::vector<CellId> cells{ends[0]};
    while (cells.back() != ends[1]) cells.push_back(onward[cells.back()]);
    return cells;
  }

  // Its first cell is also its last. Empty if there is none.
  std::vector<CellId> first_loop() const {
    DisjointSets sets(cells_);
    for (std::size_t edge = 0; edge < there_.size(); ++edge) {
      if (sets.join(there_[edge][0], there_[edge][1])) continue;
      std::vector<CellId> cells = path(std::span(there_).first(edge), there_[edge]);
      cells.push_back(there_[edge][0]);
      return cells;
    }
    return {};
  }

  std::vector<std::size_t> degrees(const Pairs& pairs) const {
    std::vector<std::size_t> counts(cells_);
    for (const Ends& ends : pairs) {
      for (const CellId end : ends) ++counts[end];
    }
    return counts;
  }

  std::string forks_and_loose_ends() const {
    const std::vector<std::size_t> drawn = degrees(there_), open = degrees(open_);
    const std::vector<CellId> cells = indices_where<CellId>(cells_, [&](CellId cell) {
      return drawn[cell] > 2 || (drawn[cell] == 1 && open[cell] == 0);
    });
    const auto fault = [&](std::size_t i) {
      return name(cells[i]) + " touches " + counted(drawn[cells[i]], "drawn link");
    };
    return elided(cells.size(), kMostFaults, fault, "; ");
  }

  const Model& model_;
  std::size_t cells_;
  Pairs there_, absent_, open_;
};

}  // namespace

std::string edge_fault(const Model& model, const KnownValues& known, NodeId node) {
  const Op op = model.graph.op(node);
  if (op == Op::Linked) return KnownEdges(model, known, node).separate_networks();
  if (op == Op::Acyclic) return KnownEdges(model, known, node).closed_loop();
  if (op == Op::Closed) return KnownEdges(model, known, node).inner_border();
  const NodeId network = loop_network(model, node);
  return network.valid() ? KnownEdges(model, known, network).no_single_loop() : "";
}

}  // namespace pzl

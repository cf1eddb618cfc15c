// One run of the rule on regions.
//
// A part is a largest set of vertices that edges surely join. A group is a set of parts that pairs
// say are together, so it lies in one region. Both are named by their least vertex.
#pragma once

#include <memory>

#include "engine/backtrack/rules/edge_graph.hpp"

namespace pzl::backtrack {

// Some of a network's RegionQuestions, by vertex. A measure is a set of vertices that count, and
// measure 0 has them all.
struct RegionPlan {
  static constexpr std::size_t kMostMeasures = 4;

  struct Count {
    Vertex start;
    std::uint32_t measure;
    Term result;
    Reason reason;
  };

  std::shared_ptr<const EdgeGraph> graph;
  std::size_t measures = 1;
  std::vector<std::uint8_t> counted_by;  // Per vertex, a bit for each measure.
  std::vector<Count> counts;
  std::vector<RegionQuestions::Pair> pairs;  // The search for a way between them starts at `a`.
  std::optional<RegionQuestions::Closed> closed;
  bool by_value = false;
};

class RegionSurvey {
 public:
  RegionSurvey(const RegionPlan& plan, Store& store);

  // Returns false at a dead end.
  bool run();

 private:
  using Amounts = std::array<std::uint32_t, RegionPlan::kMostMeasures>;

  std::size_t place(Vertex group, std::size_t measure) const {
    return group * plan_.measures + measure;
  }
  bool find_groups();
  bool keep_closed(bool any_open);
  void read_counts();
  bool narrow_counts();
  bool list_pairs();

  void blame(Vertex group);
  bool decide(Literal edge);
  void mark_apart(Vertex group);
  bool may_join(Vertex group, Vertex other, std::uint32_t between) const;
  bool settle_rim(Vertex group);

  Amounts goals_of(Vertex group) const;
  bool spread(Vertex group, const Amounts& goals, Amounts& reached);
  bool bound_by_spreading(Vertex group);

  const RegionPlan& plan_;
  const EdgeGraph& graph_;
  Store& store_;
  bool is_closed_ = false;  // Neighbours in one region have their edge.
  bool decided_edge_ = false;

  // Lists end with 0, and what is marked for a group holds that group plus 1.
  Vertex *parts_, *groups_, *next_members_;
  std::uint32_t* is_split_;  // Per group, whether it has several parts.
  std::uint32_t* asker_;     // Per group, one of its counts or pairs, numbered from 1.
  // Per group and measure: what it holds, the bounds on its region, and whether a count asks.
  std::uint32_t *held_, *low_, *high_, *is_asked_;
  // Per group, a list of its pairs that are not together. Pair i is 2i + 2 at `a`, 2i + 3 at `b`.
  std::uint32_t *first_pairs_, *next_pairs_;
  std::uint32_t *apart_, *admitted_;                    // Marks on groups.
  std::uint32_t *exit_count_, *exit_from_, *exit_arc_;  // Per part.
  std::uint32_t *seen_, *depths_, *queue_;
};

}  // namespace pzl::backtrack

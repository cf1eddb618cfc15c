// The values that are worth a literal: those that the rules on one slot, the linear rules and a
// bound on the cost leave.
#pragma once

#include "engine/model/bounds.hpp"
#include "engine/normal/problem.hpp"
#include "engine/search/search.hpp"

namespace pzl::sat {

// The live values of a slot.
struct Live {
  SlotValue first = 0, end = 0;                             // In the list; without one, the values.
  std::shared_ptr<const std::vector<SlotValue>> list = {};  // Ascending.

  std::size_t size() const { return end - first; }
  SlotValue operator[](std::size_t at) const {
    return list ? (*list)[first + at] : static_cast<SlotValue>(first + at);
  }
  std::vector<SlotValue> values() const;
  // size() if it is not live.
  std::size_t index_of(SlotValue value) const;
};
using Domains = std::vector<Live>;  // Per slot.

// An unknown with more values than this is binary, unless there are gaps between them.
inline constexpr std::size_t kMostListed = 8192;

Domains whole_domains(const Model& model);

// Unknowns that start tasks, of which no two overlap.
struct Task {
  SlotId start;
  Integer length;
};
std::vector<std::vector<Task>> disjoint_tasks(const Problem& problem, const Stop& stop);
// Whether some of the tasks take longer than the time that their starts leave them.
bool is_overloaded(std::vector<Task> tasks, const std::vector<Bounds>& starts);

class Narrower {
 public:
  // The problem must outlive it. It adds its work to `work`.
  Narrower(const Problem& problem, const Stop& stop, Work& work);

  // The constraints that the domains do not already say, by index.
  const std::vector<std::uint32_t>& others() const { return others_; }
  // Nothing if it finds that there is no solution.
  std::optional<Domains> domains(const std::optional<Integer>& most_cost);

 private:
  bool tighten(const Constraint& sum, std::vector<Bounds>& bounds, bool& changed);
  std::vector<Constraint> cost_sums(const Integer& most_cost) const;

  const Problem& problem_;
  const Model& model_;
  const Stop& stop_;
  Work& work_;
  Domains own_;  // After the rules on one slot.
  std::vector<std::uint32_t> others_;
  std::vector<std::vector<Task>> task_sets_;
};

}  // namespace pzl::sat

#include "engine/sat/planner.hpp"

#include "base/lists.hpp"

namespace pzl::sat {
namespace {

constexpr std::size_t kAlwaysListed = 64;

}  // namespace

Planner::Planner(const Problem& problem, bool has_switches, const Stop& stop, Work& work)
    : problem_(problem),
      model_(problem.model),
      uses_(uses_in(problem)),
      of_unknown_(model_.unknowns.size()) {
  constexpr Work kWorkPerNode = 60;
  work += kWorkPerNode * (uses_.size() + problem.constraints.size());
  for (NodeId node(0); node < uses_.size(); ++node.index) {
    if (model_.graph.op(node) == Op::Unknown) of_unknown_[leaf_slot(model_, node)] = uses_[node];
  }
  if (!has_switches) narrower_.emplace(problem, stop, work);
}

std::optional<Plan> Planner::plan(const std::optional<Integer>& most_cost, double allowed) {
  std::optional<Domains> domains =
      narrower_ ? narrower_->domains(most_cost) : whole_domains(model_);
  if (!domains) return std::nullopt;
  Plan plan{.domains = std::move(*domains),
            .binary = std::vector<bool>(model_.unknowns.size()),
            .constraints = narrower_ ? narrower_->others() : indices(problem_.constraints.size()),
            .has_switches = !narrower_};

  std::vector<bool>& binary = plan.binary;
  for (SlotId slot(0); model_.is_unknown(slot); ++slot.index) {
    const Live& live = plan.domains[slot];
    if (live.size() <= (of_unknown_[slot].by_value ? kMostListed : kAlwaysListed)) continue;
    const std::vector<Integer>& values = model_.domain(slot).values;
    binary[slot] = values[live[live.size() - 1]] - values[live[0]] + 1 == live.size();
  }
  Plan listed = plan;
  for (SlotId slot(0); model_.is_unknown(slot); ++slot.index) {
    if (plan.domains[slot].size() <= kMostListed) listed.binary[slot] = false;
  }
  return weight(listed) - weight(plan) <= allowed ? listed : plan;
}

double Planner::weight(const Plan& plan) const {
  constexpr double kOwnClauses = 10;  // For the variable of each value.
  double sum = 0;
  for (SlotId slot(0); model_.is_unknown(slot); ++slot.index) {
    if (plan.binary[slot]) continue;
    sum += static_cast<double>(plan.domains[slot].size()) * (of_unknown_[slot].reads + kOwnClauses);
  }
  return sum;
}

Work Planner::sweep(const Plan& plan) const {
  Work work = 0;
  for (SlotId slot(0); model_.is_unknown(slot); ++slot.index) {
    const std::size_t size = plan.domains[slot].size();
    if (!plan.binary[slot] && size > kAlwaysListed) work += size * of_unknown_[slot].reads;
  }
  return work;
}

bool Planner::is_better(const Plan& next, const Plan& present) const {
  const auto binaries = [](const Plan& plan) { return std::ranges::count(plan.binary, true); };
  if (binaries(next) != binaries(present)) return binaries(next) < binaries(present);
  return weight(next) < 0.97 * weight(present);
}

}  // namespace pzl::sat

#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "engine/backtrack/compile/inferences.hpp"

namespace pzl::backtrack {

std::optional<std::vector<Var>> plain_unknowns(const Model& model, std::span<const NodeId> nodes) {
  std::vector<Var> vars;
  vars.reserve(nodes.size());
  for (const NodeId node : nodes) {
    if (model.graph.op(node) != Op::Unknown) return std::nullopt;
    vars.push_back(leaf_slot(model, node));
  }
  return vars;
}

std::optional<std::vector<Var>> alike_unknowns(const SlotCodes& slots,
                                               std::span<const NodeId> nodes) {
  std::optional<std::vector<Var>> vars = plain_unknowns(slots.model(), nodes);
  const auto alike = [&](Var var) { return slots.alike(var, vars->front()); };
  return vars && std::ranges::all_of(*vars, alike) ? vars : std::nullopt;
}

Unequal::Unequal(const Problem& problem, const Builder& builder) {
  const Model& model = problem.model;
  for (const Constraint& constraint : problem.constraints) {
    if (constraint.kind != Constraint::Kind::Distinct) continue;
    if (auto vars = alike_unknowns(builder.slots(), constraint.terms)) {
      add_clique(std::move(*vars), builder);
    }
  }
  if (!model.tiles.empty() && std::ranges::max(model.tiles) == 1) {
    add_clique(indices<Var>(model.cells.size()), builder);
  }
}

void Unequal::add_clique(std::vector<Var> clique, const Builder& builder) {
  // Past these, looking things up would cost more than it is likely to save.
  constexpr std::size_t kMostCliquesPerSlot = 64, kMostCliques = 100'000;
  if (clique.size() > 64 || cliques_.size() == kMostCliques) return;
  cliques_of_.resize(builder.slots().size());
  std::erase_if(clique, [&](Var var) {
    return !builder.positions(var).small() || cliques_of_[var].size() == kMostCliquesPerSlot;
  });
  for (const Var var : clique)
    cliques_of_[var].push_back(static_cast<std::uint32_t>(cliques_.size()));
  cliques_.push_back(std::move(clique));
}

bool Unequal::differ(Var a, Var b) const {
  return !cliques_.empty() && a != b && std::ranges::any_of(cliques_of_[a], [&](auto clique) {
    return std::binary_search(cliques_of_[b].begin(), cliques_of_[b].end(), clique);
  });
}

bool Unequal::all_differ(const std::vector<Var>& vars) const {
  if (vars.size() > 64) return false;
  for (std::size_t b = 0; b < vars.size(); ++b) {
    for (std::size_t a = 0; a < b; ++a) {
      if (!differ(vars[a], vars[b])) return false;
    }
  }
  return true;
}

std::vector<Peers> Unequal::peers_of(const std::vector<Var>& cage) const {
  std::map<Var, Mask> seen;
  for (std::int64_t member = 0; member < std::ssize(cage); ++member) {
    for (const std::uint32_t clique : cliques_of_[cage[member]]) {
      for (const Var var : cliques_[clique]) seen[var] |= bit(member);
    }
  }
  for (const Var member : cage) seen.erase(member);
  std::map<Mask, std::vector<Var>> by_members;
  for (const auto& [var, members] : seen) {
    if (!at_most_one(members)) by_members[members].push_back(var);
  }
  std::vector<Peers> peers;
  peers.reserve(by_members.size());
  for (auto& [members, vars] : by_members) peers.push_back({members, std::move(vars)});
  return peers;
}

}  // namespace pzl::backtrack

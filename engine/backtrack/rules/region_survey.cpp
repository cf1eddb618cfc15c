#include "engine/backtrack/rules/region_survey.hpp"

namespace pzl::backtrack {

RegionSurvey::RegionSurvey(const RegionPlan& plan, Store& store)
    : plan_(plan), graph_(*plan.graph), store_(store) {
  const std::size_t size = graph_.size(), pair_ends = 2 * plan.pairs.size() + 2;
  const auto per_vertex = {&parts_,       &groups_, &next_members_, &is_split_,   &asker_,
                           &first_pairs_, &apart_,  &admitted_,     &exit_count_, &exit_from_,
                           &exit_arc_,    &seen_,   &depths_};
  const auto per_measure = {&held_, &low_, &high_, &is_asked_};
  ScratchArrays arrays(
      store, (per_vertex.size() + per_measure.size() * plan.measures + 2) * size + pair_ends);
  for (std::uint32_t** array : per_vertex) *array = arrays.take(size);
  for (std::uint32_t** array : per_measure) *array = arrays.take(size * plan.measures);
  next_pairs_ = arrays.take(pair_ends);
  queue_ = arrays.take(2 * size);
}

bool RegionSurvey::run() {
  store_.spend(10 * (graph_.size() + graph_.edges().size() + plan_.counts.size()) +
               6 * plan_.pairs.size());
  if (!keep_closed(find_groups())) return false;
  read_counts();
  if (!narrow_counts() || !list_pairs()) return false;
  for (Vertex group = 0; group < graph_.size(); ++group) {
    if (groups_[group] == group && !settle_rim(group)) return false;
  }
  // Quicker rules go first, and the change brings this one back.
  if (decided_edge_) return true;
  for (Vertex group = 0; group < graph_.size(); ++group) {
    if (groups_[group] == group && !bound_by_spreading(group)) return false;
  }
  return narrow_counts();
}

// Returns whether an edge is open.
bool RegionSurvey::find_groups() {
  const bool any_open = graph_.find_leaders(store_, parts_);
  std::copy_n(parts_, graph_.size(), groups_);
  for (const RegionQuestions::Pair& pair : plan_.pairs) {
    if (store_.is_true(pair.together)) unite(groups_, pair.a, pair.b);
  }
  flatten(groups_, graph_.size());
  for (Vertex vertex = graph_.size(); vertex-- > 0;) {
    const Vertex group = groups_[vertex];
    if (group != vertex) next_members_[vertex] = std::exchange(next_members_[group], vertex);
    is_split_[group] |= parts_[vertex] != group;
    for (const int measure : Bits{plan_.counted_by[vertex]}) ++held_[place(group, measure)];
  }
  return any_open;
}

bool RegionSurvey::keep_closed(bool any_open) {
  const std::optional<RegionQuestions::Closed>& closed = plan_.closed;
  is_closed_ = plan_.by_value || (closed && store_.is_true(closed->holds));
  if (!is_closed_ && !closed) return true;
  if (closed) store_.blame(closed->reason);
  for (const auto& [a, b, there] : graph_.edges()) {
    if (groups_[a] != groups_[b] || store_.is_true(there)) continue;
    if (is_closed_ && !decide(there)) return false;
    if (closed && store_.is_false(there)) return store_.require(!closed->holds);
  }
  return any_open || !closed || store_.require(closed->holds);
}

void RegionSurvey::read_counts() {
  std::copy_n(held_, graph_.size() * plan_.measures, low_);
  std::fill_n(high_, graph_.size() * plan_.measures, graph_.size());
  std::uint32_t number = 0;
  for (const RegionPlan::Count& count : plan_.counts) {
    const std::size_t at = place(groups_[count.start], count.measure);
    low_[at] = std::max(low_[at], static_cast<std::uint32_t>(store_.low(count.result)));
    high_[at] = std::min(high_[at], static_cast<std::uint32_t>(store_.high(count.result)));
    is_asked_[at] = 1;
    asker_[groups_[count.start]] = ++number;
  }
}

bool RegionSurvey::narrow_counts() {
  return std::ranges::all_of(plan_.counts, [&](const RegionPlan::Count& count) {
    const std::size_t at = place(groups_[count.start], count.measure);
    store_.blame(count.reason);
    return store_.narrow(count.result, low_[at], high_[at]);
  });
}

bool RegionSurvey::list_pairs() {
  for (std::uint32_t index = 0; index < plan_.pairs.size(); ++index) {
    const RegionQuestions::Pair& pair = plan_.pairs[index];
    const Vertex a = groups_[pair.a], b = groups_[pair.b];
    if (asker_[a] == 0) asker_[a] = static_cast<std::uint32_t>(plan_.counts.size()) + index + 1;
    if (a == b) {
      store_.blame(pair.reason);
      if (!store_.require(pair.together)) return false;
      continue;
    }
    next_pairs_[2 * index + 2] = std::exchange(first_pairs_[a], 2 * index + 2);
    if (store_.is_false(pair.together))
      next_pairs_[2 * index + 3] = std::exchange(first_pairs_[b], 2 * index + 3);
  }
  return true;
}

void RegionSurvey::blame(Vertex group) {
  const std::size_t asker = asker_[group], counts = plan_.counts.size();
  if (asker > counts) {
    store_.blame(plan_.pairs[asker - counts - 1].reason);
  } else if (asker > 0) {
    store_.blame(plan_.counts[asker - 1].reason);
  } else if (plan_.closed) {
    store_.blame(plan_.closed->reason);
  }
}

bool RegionSurvey::decide(Literal edge) {
  decided_edge_ |= !store_.is_true(edge);
  return store_.require(edge);
}

void RegionSurvey::mark_apart(Vertex group) {
  for (std::uint32_t end = first_pairs_[group]; end != 0; end = next_pairs_[end]) {
    const RegionQuestions::Pair& pair = plan_.pairs[end / 2 - 1];
    if (store_.is_false(pair.together)) apart_[groups_[end % 2 == 0 ? pair.b : pair.a]] = group + 1;
  }
  if (!is_closed_) return;
  Vertex member = group;
  do {
    for (const auto& [to, there] : graph_.arcs_of(member)) {
      if (store_.is_false(there)) apart_[groups_[to]] = group + 1;
    }
  } while ((member = next_members_[member]) != 0);
}

// Whether two groups may share a region that also holds so many vertices `between` them.
bool RegionSurvey::may_join(Vertex group, Vertex other, std::uint32_t between) const {
  if (apart_[other] == group + 1) return false;
  const std::span<const std::uint32_t> cells = graph_.cells();
  if (plan_.by_value && (store_.mask(cells[group]) & store_.mask(cells[other])) == 0) return false;
  for (std::size_t measure = 0; measure < plan_.measures; ++measure) {
    const std::size_t a = place(group, measure), b = place(other, measure);
    const std::uint32_t held = held_[a] + held_[b] + (measure == 0 ? between : 0);
    if (std::max({held, low_[a], low_[b]}) > std::min(high_[a], high_[b])) return false;
  }
  return true;
}

// Refuses the edges to groups that cannot join this one. A part that must grow, and has one way
// out, takes it.
bool RegionSurvey::settle_rim(Vertex group) {
  mark_apart(group);
  blame(group);
  Vertex member = group;
  do {
    const Vertex part = parts_[member];
    const std::span<const EdgeGraph::Arc> arcs = graph_.arcs_of(member);
    for (std::uint32_t arc = 0; arc < arcs.size(); ++arc) {
      const auto& [to, there] = arcs[arc];
      if (parts_[to] == part || store_.is_false(there)) continue;
      if (groups_[to] != group && !may_join(group, groups_[to], 0)) {
        if (!decide(!there)) return false;
      } else if (exit_count_[part] == 0) {
        exit_count_[part] = 1;
        exit_from_[part] = member;
        exit_arc_[part] = arc;
      } else if (!is_closed_ ||
                 groups_[graph_.arcs_of(exit_from_[part])[exit_arc_[part]].to] != groups_[to]) {
        ++exit_count_[part];
      }
    }
  } while ((member = next_members_[member]) != 0);

  const std::size_t first = place(group, 0), end = first + plan_.measures;
  if (is_split_[group] == 0 && std::equal(held_ + first, held_ + end, low_ + first)) return true;
  member = group;
  do {
    if (parts_[member] != member || exit_count_[member] > 1) continue;
    if (exit_count_[member] == 0 ||
        !decide(graph_.arcs_of(exit_from_[member])[exit_arc_[member]].there))
      return false;
  } while ((member = next_members_[member]) != 0);
  return true;
}

// Per measure, how much a search must find before it is not worth going on.
RegionSurvey::Amounts RegionSurvey::goals_of(Vertex group) const {
  constexpr std::uint32_t kNear = 12;
  Amounts goals{};
  for (std::size_t measure = 0; measure < plan_.measures; ++measure) {
    const std::size_t at = place(group, measure);
    if (is_asked_[at] == 0 || high_[at] == held_[at]) continue;
    goals[measure] = std::max(high_[at] <= held_[at] + kNear ? high_[at] : held_[at] + 1,
                              low_[at] + (measure == 0));
  }
  if (is_split_[group] != 0) goals[0] = UINT32_MAX;
  for (std::uint32_t end = first_pairs_[group]; end != 0; end = next_pairs_[end]) {
    if (!store_.is_false(plan_.pairs[end / 2 - 1].together)) goals[0] = UINT32_MAX;
  }
  return goals;
}

// Goes through the vertices that may be in the group's region, by how few others lie on the way.
// Returns whether it has seen them all, which it does not once it has met the goals.
bool RegionSurvey::spread(Vertex group, const Amounts& goals, Amounts& reached) {
  const std::uint32_t mark = group + 1;
  mark_apart(group);
  admitted_[group] = seen_[group] = mark;
  depths_[group] = 0;
  std::size_t front = graph_.size(), back = front;
  const auto count = [&](Vertex vertex) {
    for (const int measure : Bits{plan_.counted_by[vertex]}) ++reached[measure];
  };
  count(queue_[--front] = group);
  while (front < back) {
    if (std::ranges::equal(goals, reached, std::less_equal())) return false;
    const Vertex from = queue_[front++];
    store_.spend(20);
    for (const auto& [to, there] : graph_.arcs_of(from)) {
      if (seen_[to] == mark || store_.is_false(there)) continue;
      const Vertex other = groups_[to];
      if (admitted_[other] != mark && !may_join(group, other, depths_[from])) continue;
      admitted_[other] = seen_[to] = mark;
      depths_[to] = depths_[from] + (other != group);
      count(queue_[other == group ? --front : back++] = to);
    }
  }
  return true;
}

bool RegionSurvey::bound_by_spreading(Vertex group) {
  const Amounts goals = goals_of(group);
  Amounts reached{};
  if (goals == reached || !spread(group, goals, reached)) return true;
  blame(group);
  for (Vertex member = next_members_[group]; member != 0; member = next_members_[member]) {
    if (seen_[member] != group + 1) return false;
  }
  for (std::size_t measure = 0; measure < plan_.measures; ++measure) {
    const std::size_t at = place(group, measure);
    if ((high_[at] = std::min(high_[at], reached[measure])) < low_[at]) return false;
  }
  if (is_closed_ && reached[0] == low_[place(group, 0)]) {
    for (const auto& [a, b, there] : graph_.edges()) {
      if (seen_[a] == group + 1 && seen_[b] == group + 1 && !decide(there)) return false;
    }
  }
  for (std::uint32_t end = first_pairs_[group]; end != 0; end = next_pairs_[end]) {
    const RegionQuestions::Pair& pair = plan_.pairs[end / 2 - 1];
    store_.blame(pair.reason);
    if (end % 2 == 0 && seen_[pair.b] != group + 1 && !store_.require(!pair.together)) return false;
  }
  return true;
}

}  // namespace pzl::backtrack

#include "engine/symmetry/orbits/position.hpp"

#include <algorithm>
#include <map>

#include "base/lists.hpp"

namespace pzl::orbits {
namespace {

// The first entry of a vertex's colour.
enum VertexKind : std::uint8_t { kOpenLiteral, kTrueLiteral, kBound, kWeight, kGate };

void add_to_graph(ColouredGraph& graph, const Bound& bound,
                  const std::vector<std::uint32_t>& vertices) {
  const auto& terms = bound.terms;
  const bool is_clash = terms.size() == 2 && bound.low == 0 && bound.high == 1 &&
                        bound.modulus == 0 && terms[0].second == 1 && terms[1].second == 1;
  if (is_clash) return graph.join(vertices[terms[0].first], vertices[terms[1].first]);
  const std::uint32_t own = graph.add({kBound, bound.low, bound.high, bound.modulus});
  std::map<std::int64_t, std::uint32_t> by_weight{{1, own}};
  for (const auto& [literal, weight] : terms) {
    if (!by_weight.contains(weight))
      graph.join(own, by_weight[weight] = graph.add({kWeight, weight}));
    graph.join(by_weight[weight], vertices[literal]);
  }
}

}  // namespace

Position::Position(const LiteralRules& rules, Effort& effort)
    : rules_(&rules),
      effort_(&effort),
      truths_(rules.choices.size()),
      due_(indices(rules.bounds.size())),
      is_due_(rules.bounds.size(), true) {
  propagate();
}

void Position::decide(Literal literal, bool truth) {
  const Truth wanted = truth ? Truth::Yes : Truth::No;
  if (is_open(literal)) set(literal, wanted);
  failed_ = failed_ || truths_[literal] != wanted;
  propagate();
}

void Position::set(Literal literal, Truth truth) {
  truths_[literal] = truth;
  for (const std::uint32_t bound : rules_->bounds_with[literal]) {
    if (!is_due_[bound]) due_.push_back(bound);
    is_due_[bound] = true;
  }
}

std::pair<std::int64_t, std::int64_t> Position::weigh(const Bound& bound) const {
  constexpr double kWorkPerBound = 20, kWorkPerTerm = 3;
  effort_->spend(kWorkPerBound + kWorkPerTerm * static_cast<double>(bound.terms.size()));
  std::int64_t sure = 0;
  std::int64_t open = 0;
  for (const auto& [literal, weight] : bound.terms) {
    sure += truths_[literal] == Truth::Yes ? weight : 0;
    open += is_open(literal) ? weight : 0;
  }
  return {sure, open};
}

void Position::propagate() {
  while (!due_.empty() && !failed_) {
    const Bound& bound = rules_->bounds[due_.back()];
    is_due_[due_.back()] = false;
    due_.pop_back();
    const auto [sure, open] = weigh(bound);
    if (bound.modulus != 0) {
      failed_ = open == 0 && sure % bound.modulus != bound.low;
      continue;
    }
    failed_ = sure > bound.high || sure + open < bound.low;
    for (const auto& [literal, weight] : bound.terms) {
      if (is_open(literal) && sure + weight > bound.high) set(literal, Truth::No);
      if (is_open(literal) && sure + open - weight < bound.low) set(literal, Truth::Yes);
    }
  }
}

std::vector<Bound> Position::open_bounds() const {
  constexpr double kWorkPerBound = 250;
  std::vector<Bound> left;
  for (const Bound& bound : rules_->bounds) {
    const auto [sure, open] = weigh(bound);
    Bound rest{{}, std::max<std::int64_t>(bound.low - sure, 0), std::min(bound.high - sure, open)};
    if (bound.modulus != 0) {
      rest = {{}, floor_mod(bound.low - sure, bound.modulus).small(), 0, bound.modulus};
    }
    if (rest.low == 0 && rest.high == open) continue;
    effort_->spend(kWorkPerBound);
    rest.terms = filtered(bound.terms, [&](const auto& term) { return is_open(term.first); });
    left.push_back(std::move(rest));
  }
  sort_unique(left);
  return left;
}

ColouredGraph Position::graph(const std::vector<Literal>& open,
                              const std::vector<Bound>& bounds) const {
  constexpr std::uint32_t kAbsent = UINT32_MAX;
  ColouredGraph graph;
  std::vector<std::uint32_t> vertices(truths_.size(), kAbsent);  // Of literals, and then of gates.
  for (const Literal literal : open) vertices[literal] = graph.add({kOpenLiteral});
  for (const Bound& bound : bounds) add_to_graph(graph, bound, vertices);
  for (const Gate& gate : rules_->gates) {
    vertices.push_back(graph.add({kGate, gate.colour}));
    for (const std::uint32_t input : gate.inputs) {
      if (vertices[input] == kAbsent && !is_false(input))
        vertices[input] = graph.add({kTrueLiteral});
      if (vertices[input] != kAbsent) graph.join(vertices.back(), vertices[input]);
    }
  }
  return graph;
}

}  // namespace pzl::orbits

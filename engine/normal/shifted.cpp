#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "engine/normal/gather.hpp"
#include "engine/normal/linear.hpp"

namespace pzl {
namespace {

// Smaller sets gain nothing over the rules as they stand.
constexpr std::size_t kSmallestSet = 4;

// term + shift.
struct Shifted {
  NodeId term;
  std::int64_t shift = 0;
};

// left != right + shift, with left < right.
struct Gap {
  NodeId left, right;
  std::int64_t shift = 0;

  static Gap between(Shifted a, Shifted b) {
    if (b.term < a.term) std::swap(a, b);
    return {a.term, b.term, b.shift - a.shift};
  }
  friend auto operator<=>(const Gap&, const Gap&) = default;
};

// The gaps that a constraint consists of; none if it says anything else.
std::vector<Gap> gaps_of(const Graph& graph, const Constraint& c) {
  if (c.kind != Constraint::Kind::Distinct || c.terms.size() != 2) return {};
  const bool is_distance = graph.op(c.terms[0]) == Op::Abs && graph.is_constant(c.terms[1]);
  const NodeId first = is_distance ? graph.operands(c.terms[0])[0] : c.terms[0];
  std::vector<Gap> gaps;
  for (int sign = -1; sign <= (is_distance ? 1 : -1); sign += 2) {
    std::int64_t budget = 8;
    const auto form = linear_form(graph, {{first, 1}, {c.terms[1], sign}}, 0, budget);
    if (!form || form->terms.size() != 2 || abs(form->weights[0]) != 1 ||
        form->weights[0] != -form->weights[1] || form->offset.bits() > 32) {
      return {};
    }
    gaps.push_back({form->terms[0], form->terms[1], (form->offset * form->weights[1]).small()});
  }
  return gaps;
}

class GapGraph {
 public:
  void add(const Gap& gap, RuleId rule) {
    gaps_.try_emplace(gap, Standing{rule});
    budget_ += kBudgetPerGap;
  }

  bool is_covered(const Gap& gap) const { return gaps_.at(gap).covered; }

  // A large set, all distinct, through a gap. Its gaps then count as covered.
  std::vector<Shifted> grow(const Gap& gap) {
    std::vector<Shifted> set = {{gap.left, 0}, {gap.right, gap.shift}};
    std::vector<Shifted> candidates;
    for (auto at = gaps_.lower_bound({gap.left, NodeId(0), INT64_MIN});
         budget_ > 0 && at != gaps_.end() && at->first.left == gap.left; ++at) {
      const Shifted other{at->first.right, at->first.shift};
      if (differ(set[1], other)) candidates.push_back(other);
    }
    // Those that get on with most of the others first.
    std::multimap<std::ptrdiff_t, Shifted, std::greater<>> ranked;
    for (const Shifted& one : candidates) {
      if (budget_ <= 0) return {};
      ranked.emplace(
          std::ranges::count_if(candidates, [&](Shifted other) { return differ(one, other); }),
          one);
    }
    for (const auto& entry : ranked) {
      if (std::ranges::all_of(set, [&](Shifted member) { return differ(member, entry.second); })) {
        set.push_back(entry.second);
      }
    }
    if (set.size() < kSmallestSet) return {};
    for (std::size_t a = 0; a < set.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) gaps_[Gap::between(set[a], set[b])].covered = true;
    }
    return set;
  }

  std::vector<RuleId> rules_of(const std::vector<Shifted>& set) const {
    std::vector<RuleId> rules;
    for (std::size_t a = 0; a < set.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b)
        rules.push_back(gaps_.at(Gap::between(set[a], set[b])).rule);
    }
    sort_unique(rules);
    return rules;
  }

 private:
  static constexpr std::int64_t kBudgetPerGap = 16;

  struct Standing {
    RuleId rule;
    bool covered = false;
  };

  bool differ(Shifted a, Shifted b) {
    --budget_;
    return gaps_.contains(Gap::between(a, b));
  }

  std::map<Gap, Standing> gaps_;
  std::int64_t budget_ = 10'000;
};

}  // namespace

Problem gather_shifted(Problem problem, const Stop& stop) {
  const Graph& graph = problem.model.graph;
  const auto is_shifted = [&](const Constraint& c) {
    return std::ranges::any_of(gaps_of(graph, c), [](const Gap& gap) { return gap.shift != 0; });
  };
  if (std::ranges::none_of(problem.constraints, is_shifted)) return problem;
  GapGraph gaps;
  for (const Constraint& constraint : problem.constraints) {
    stop.throw_if_requested();
    for (const Gap& gap : gaps_of(graph, constraint)) gaps.add(gap, constraint.rule);
  }

  std::shared_ptr<Model> model;
  std::vector<Constraint> constraints;
  for (const Constraint& constraint : problem.constraints) {
    stop.throw_if_requested();
    const std::vector<Gap> own = gaps_of(graph, constraint);
    for (const Gap& gap : own) {
      const std::vector<Shifted> set =
          gaps.is_covered(gap) ? std::vector<Shifted>() : gaps.grow(gap);
      if (set.empty()) continue;
      if (!model) model = std::make_shared<Model>(problem.model);
      Constraint& all =
          constraints.emplace_back(Constraint{Constraint::Kind::Distinct, constraint.rule});
      all.gathered_from = gaps.rules_of(set);
      for (const Shifted& one : set)
        all.terms.push_back(model->graph.make(Op::Sum, {one.term}, {1, one.shift}));
    }
    const auto is_covered = [&](const Gap& gap) { return gaps.is_covered(gap); };
    if (own.empty() || !std::ranges::all_of(own, is_covered)) constraints.push_back(constraint);
  }
  return model ? Problem{*model, std::move(constraints), model} : std::move(problem);
}

}  // namespace pzl

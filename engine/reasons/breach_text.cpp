#include <fmt/core.h>

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/model/names.hpp"
#include "engine/model/tour.hpp"
#include "engine/reasons/known_values.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {
namespace {

// Follows `and`, `or` and `not` down to the comparisons that are to blame, and words each of them.
class BreachWriter {
 public:
  BreachWriter(const Model& model, const KnownValues& known)
      : model_(model), graph_(model.graph), known_(known) {}

  // Why a truth value that is known has the value that it has.
  std::string account(NodeId node) {
    const std::span<const NodeId> x = graph_.operands(node);
    const Op op = graph_.op(node);
    if (--nodes_left_ < 0) return "...";
    if (op == Op::Not && known_.is_known(x[0])) return account(x[0]);
    if (op == Op::And || op == Op::Or) return deciding_parts(node);
    if (op == Op::Equal || op == Op::AtMost) return comparison(node);
    if (op == Op::Divides && all_known(x)) return division(x[0], x[1]);
    if (op == Op::Prime) return judged(fact(x[0]), node, "prime");
    if (op == Op::Table && all_known(x)) return judged(facts(x), node, "in the list");
    if (known_.is_false(node)) {
      if (op == Op::Distinct && !known_.repeats(x).empty()) return repeats(x);
      if (op == Op::Runs && all_known(x)) return runs(node);
      if (op == Op::Connected && all_known(x)) return groups(node);
      if (op == Op::Tour) return broken_tour(node);
      if (op == Op::Agree) return disagreement(x);
    }
    return fact(node);
  }

 private:
  static constexpr std::size_t kMostParts = 6;

  std::string text(NodeId node) const { return expression_text(model_, node); }

  std::string value(NodeId node) const {
    if (!known_.is_known(node)) {
      return fmt::format("between {} and {}", known_.low(node).str(), known_.high(node).str());
    }
    const std::string name = value_name(model_, graph_.sort(node), known_.low(node));
    return graph_.sort(node) == Sort::Text ? fmt::format("\"{}\"", name) : name;
  }

  std::string fact(NodeId node) const {
    const bool is_claim = graph_.sort(node) == Sort::Truth && !is_leaf(graph_.op(node));
    return is_claim ? fmt::format("({}) is {}", text(node), value(node))
                    : fmt::format("{} is {}", text(node), value(node));
  }

  std::string facts(std::span<const NodeId> nodes) const {
    if (nodes.size() == 1) return fact(nodes[0]);
    return fmt::format("{} is [{}]", list_text(model_, nodes),
                       elided(nodes.size(), 30, [&](std::size_t i) { return value(nodes[i]); }));
  }

  std::string judged(const std::string& subject, NodeId truth, std::string_view quality) const {
    return fmt::format("{}, which is {}{}", subject, known_.is_false(truth) ? "not " : "", quality);
  }

  bool all_known(std::span<const NodeId> nodes) const {
    return std::ranges::all_of(nodes, [&](NodeId node) { return known_.is_known(node); });
  }

  // The graph gives such a look-up the value 0, which the user's list does not hold.
  bool reads_past_a_list(NodeId part) const {
    return std::ranges::any_of(graph_.cone({&part, 1}), [&](NodeId node) {
      const std::span<const NodeId> x = graph_.operands(node);
      return graph_.op(node) == Op::Element &&
             (known_.high(x[0]) < 0 || known_.low(x[0]) >= x.size() - 1);
    });
  }

  // The operands that share the value of the whole are the ones that gave it that value.
  std::string deciding_parts(NodeId whole) {
    const auto decides = [&](NodeId part) {
      return known_.is_known(part) && known_.low(part) == known_.low(whole);
    };
    std::vector<NodeId> parts = filtered(graph_.operands(whole), decides);
    if (parts.empty()) return fact(whole);
    if (parts.size() <= kMostParts) {
      const auto sound = filtered(parts, [&](NodeId part) { return !reads_past_a_list(part); });
      if (!sound.empty()) parts = sound;
    }
    return elided(
        parts.size(), kMostParts, [&](std::size_t i) { return account(parts[i]); }, "; ");
  }

  std::string comparison(NodeId node) {
    const Spelling* strict = spelling_of(model_, node);
    const std::span<const NodeId> sides = strict ? strict->parts : graph_.operands(node);
    NodeId left = sides[0], right = sides[1];
    const bool holds = !known_.is_false(node);
    const bool is_equality = graph_.op(node) == Op::Equal;
    const bool swapped = graph_.is_constant(left);
    if (swapped) std::swap(left, right);
    if (is_equality && !graph_.is_constant(right)) {
      return holds ? all_equal({left, right}) : fmt::format("{} but {}", fact(left), fact(right));
    }
    if (is_equality) {
      return holds ? fact(left) : fmt::format("{}, not {}", fact(left), value(right));
    }
    constexpr std::string_view kRelations[2][2] = {{"more than", "less than"},
                                                   {"not more than", "not less than"}};
    // `a < b` is `not b <= a`.
    const std::string_view relation =
        strict ? kRelations[!holds][!swapped] : kRelations[holds][swapped];
    return fmt::format("{}, which is {} {}", fact(left), relation,
                       graph_.is_constant(right)
                           ? value(right)
                           : fmt::format("{} ({})", text(right), value(right)));
  }

  std::string division(NodeId divisor, NodeId number) const {
    const std::string by = graph_.is_constant(divisor)
                               ? value(divisor)
                               : fmt::format("{} = {}", text(divisor), value(divisor));
    const std::string subject =
        graph_.is_constant(number) ? value(number) : fact(number) + ", which";
    if (known_.low(divisor) == 0) return fmt::format("{} is divided by {}", subject, by);
    return fmt::format("{} leaves remainder {} when divided by {}", subject,
                       floor_mod(known_.low(number), abs(known_.low(divisor))).str(), by);
  }

  std::string names(const std::vector<NodeId>& nodes) const {
    return in_prose(nodes.size(), [&](std::size_t i) { return text(nodes[i]); });
  }

  std::string all_equal(const std::vector<NodeId>& nodes) const {
    return fmt::format("{} are {} {}", names(nodes), nodes.size() == 2 ? "both" : "all",
                       value(nodes[0]));
  }

  std::string repeats(std::span<const NodeId> terms) const {
    const std::vector<std::vector<NodeId>> sets = known_.repeats(terms);
    return elided(
        sets.size(), 6, [&](std::size_t i) { return all_equal(sets[i]); }, "; ");
  }

  std::string runs(NodeId node) const {
    const std::size_t length = graph_.data(node)[0].small();
    const std::span<const NodeId> line = graph_.operands(node).first(length);
    const std::span<const NodeId> wanted = graph_.operands(node).subspan(length);
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < length; ++i) {
      if (known_.low(line[i]) == 0) continue;
      if (i == 0 || known_.low(line[i - 1]) == 0) found.push_back(0);
      ++found.back();
    }
    return fmt::format(
        "the runs of {} are [{}], not [{}]", list_text(model_, line),
        elided(found.size(), 30, [&](std::size_t i) { return std::to_string(found[i]); }),
        elided(wanted.size(), 30, [&](std::size_t i) { return value(wanted[i]); }));
  }

  std::string groups(NodeId node) const {
    const std::span<const NodeId> members = graph_.operands(node);
    const std::span<const Integer> edges = graph_.data(node);
    boost::disjoint_sets_with_storage<> sets(members.size());
    for (std::size_t i = 0; i < edges.size(); i += 2) {
      const std::size_t a = edges[i].small(), b = edges[i + 1].small();
      if (!known_.is_false(members[a]) && !known_.is_false(members[b])) sets.union_set(a, b);
    }
    std::vector<NodeId> leaders;
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (!known_.is_false(members[i]) && sets.find_set(i) == i) leaders.push_back(members[i]);
    }
    return fmt::format("there are {} separate groups, those with {}", leaders.size(),
                       names(leaders));
  }

  std::string broken_tour(NodeId node) const {
    const std::span<const NodeId> next = graph_.operands(node);
    const auto ranges = mapped(next, [&](NodeId to) {
      return Bounds{known_.low(to), known_.high(to)};
    });
    if (const std::optional<std::size_t> stray = stray_entry(ranges)) {
      return fmt::format("{}, and the indices are 0..{}", fact(next[*stray]), next.size() - 1);
    }
    const std::vector<std::size_t> loop = short_loop(ranges);
    if (loop.empty()) return fact(node);
    const auto stop = [&](std::size_t i) { return std::to_string(loop[i % loop.size()]); };
    return fmt::format("the loop {} visits only {} of the {} indices",
                       elided(loop.size() + 1, 30, stop, " -> "), loop.size(), next.size());
  }

  std::string disagreement(std::span<const NodeId> claims) const {
    const auto is_made = [&](NodeId claim) { return known_.low(claim) != 0; };
    return names(filtered(claims, is_made)) + " do not go together";
  }

  const Model& model_;
  const Graph& graph_;
  const KnownValues& known_;
  int nodes_left_ = 24;  // Also bounds the recursion.
};

}  // namespace

std::string breach_text(const Model& model, const KnownValues& known, NodeId rule) {
  if (model.graph.is_constant(rule)) return "it can never hold";
  return BreachWriter(model, known).account(rule);
}

}  // namespace pzl

#include <fmt/core.h>

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/model/names.hpp"
#include "engine/model/tour.hpp"
#include "engine/reasons/givens.hpp"
#include "engine/reasons/known_values.hpp"
#include "engine/reasons/link_words.hpp"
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
    if (std::string fault = edge_fault(model_, known_, node); !fault.empty()) return fault;
    if (together_cells(model_, node)) return fact(node);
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

  // "the clue 3 at (2, 1): sides gives 2".
  std::string account(const Clue& clue) {
    const std::string lead = fmt::format("the clue {} at {}: {}", one_line(clue.mark, 60),
                                         point_name(model_, clue.at), model_.texts[clue.function]);
    const bool is_text = clue.mark.starts_with('"');
    if (clue.value.valid() && is_text && known_.is_known(clue.value))
      return fmt::format("{} gives \"{}\"", lead, model_.texts[known_.low(clue.value).small()]);
    const std::string found = clue.value.valid() && !is_text ? value(clue.value) : "";
    // If the function is undefined there, what its node holds means nothing.
    const NodeId holds = model_.rules[clue.rule].holds;
    if (!found.empty() && graph_.op(holds) == Op::Equal) return lead + " gives " + found;
    return lead + " does not give that, as " + account(holds);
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

  std::string how_many(NodeId node, std::string_view noun) const {
    return known_.is_known(node) ? counted(known_.low(node), noun)
                                 : fmt::format("{} {}s", value(node), noun);
  }

  std::string region_fact(NodeId reach) const {
    const auto [cell, among] = region_share(model_, reach);
    return fmt::format("the region of {} has {}{}", cell_name(model_, cell),
                       how_many(reach, "cell"),
                       among.empty() ? "" : " among " + cell_list_text(model_, among));
  }

  // The cell, if the node counts its drawn links.
  CellId counted_hub(NodeId node) const {
    if (graph_.op(node) != Op::Sum || graph_.data(node).back() != 0) return {};
    const std::span<const NodeId> terms = graph_.operands(node);
    const std::optional<LinkSet> links = link_sum(model_, terms, graph_.data(node));
    const bool are_bits = graph_.low(terms[0]) == 0 && graph_.high(terms[0]) == 1;
    return links && are_bits ? links->hub(model_) : CellId();
  }

  std::string fact(NodeId node) const {
    if (graph_.op(node) == Op::Reach) return region_fact(node);
    if (const CellId hub = counted_hub(node); hub.valid())
      return cell_name(model_, hub) + " touches " + how_many(node, "drawn link");
    if (const auto cells = together_cells(model_, node); cells && known_.is_known(node)) {
      return cells_in_prose(model_, *cells) +
             (known_.is_false(node) ? " lie in different regions" : " lie in one region");
    }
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

std::string breach_text(const Model& model, const KnownValues& known, RuleId rule) {
  const NodeId holds = model.rules[rule].holds;
  if (model.graph.is_constant(holds)) return "it can never hold";
  BreachWriter writer(model, known);
  const Clue* clue = clue_of(model, rule);
  return clue ? writer.account(*clue) : writer.account(holds);
}

}  // namespace pzl

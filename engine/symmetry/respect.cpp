#include <algorithm>
#include <unordered_map>

#include "base/hash.hpp"
#include "base/lists.hpp"
#include "engine/model/edges.hpp"
#include "engine/normal/problem.hpp"
#include "engine/symmetry/group.hpp"
#include "engine/symmetry/symmetries.hpp"

namespace pzl {
namespace {

// An expression's operation, then its operands and data. Operands appear as the numbers of their
// own forms, in a standard order where order does not matter, so equal forms mean equal functions.
using Form = std::vector<Integer>;

struct FormHash {
  std::size_t operator()(const Form& form) const {
    std::uint64_t hash = 0;
    for (const Integer& part : form) hash = hash_onto(hash, part.hash());
    return hash;
  }
};

void append(Form& form, std::span<const Integer> more) {
  form.insert(form.end(), more.begin(), more.end());
}

// Numbers the forms of the rules as they stand, then looks up those of the moved rules.
class RuleForms {
 public:
  RuleForms(const Model& model, std::span<const Constraint> rules, const Stop& stop)
      : model_(model), graph_(model.graph), stop_(stop), rules_(rules) {
    std::vector<NodeId> roots;
    for (const Constraint& constraint : rules_) {
      roots.insert(roots.end(), constraint.terms.begin(), constraint.terms.end());
    }
    nodes_ = graph_.cone(roots);
    numbers_.resize(graph_.size());
    reads_names_ =
        std::ranges::any_of(nodes_, [&](NodeId node) { return graph_.op(node) == Op::Owner; });
    number_nodes(nodes_);
    for (const Constraint& rule : rules_) original_.push_back(rule_number(rule));
    sort_unique(original_);
  }

  bool survive(const Symmetry& symmetry) {
    if (reads_names_ && !std::ranges::is_sorted(symmetry.pieces->twins)) return false;
    symmetry_ = &symmetry;
    // Forms that only this motion's images have are of no use to the next.
    novel_.clear();
    last_edges_ = {};
    const auto is_lost = [&](const Suspect& suspect) {
      number_nodes(suspect.cone);
      return !std::ranges::binary_search(original_, rule_number(*suspect.rule));
    };
    if (std::ranges::any_of(suspects_, is_lost)) return false;
    number_nodes(nodes_);
    std::vector<std::size_t> images;
    for (const Constraint& rule : rules_) {
      images.push_back(rule_number(rule));
      if (std::ranges::binary_search(original_, images.back())) continue;
      suspects_.insert(suspects_.begin(), {&rule, graph_.cone(rule.terms)});
      if (suspects_.size() > kMostSuspects) suspects_.pop_back();
      return false;
    }
    sort_unique(images);
    return images == original_;
  }

 private:
  // A rule that one motion has lost. The next will most likely lose it too.
  struct Suspect {
    const Constraint* rule;
    std::vector<NodeId> cone;
  };
  static constexpr std::size_t kMostSuspects = 8;

  std::size_t number(Form form) {
    if (const auto at = known_.find(form); at != known_.end()) return at->second;
    const std::size_t next = known_.size() + novel_.size();
    return (symmetry_ ? novel_ : known_).try_emplace(std::move(form), next).first->second;
  }

  void number_nodes(std::span<const NodeId> nodes) {
    for (const NodeId node : nodes) {
      stop_.throw_if_requested();
      Form form = node_form(node);
      form.emplace_back(static_cast<int>(graph_.op(node)));
      numbers_[node] = number(std::move(form));
    }
  }

  std::size_t rule_number(const Constraint& rule) {
    stop_.throw_if_requested();
    Form form = constraint_form(rule);
    form.emplace_back(-1 - static_cast<int>(rule.kind));
    return number(std::move(form));
  }

  Form listed(std::span<const NodeId> nodes) const {
    Form form;
    form.reserve(nodes.size() + 3);
    for (const NodeId node : nodes) form.emplace_back(numbers_[node]);
    return form;
  }

  Form unordered(std::span<const NodeId> nodes) const {
    Form form = listed(nodes);
    std::sort(form.begin(), form.end());
    return form;
  }

  Form weighted(std::span<const NodeId> nodes, std::span<const Integer> weights, int sign,
                const Form& rest) const {
    std::vector<std::pair<std::size_t, Integer>> terms;
    terms.reserve(nodes.size());
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      terms.emplace_back(numbers_[nodes[at]], weights[at] * sign);
    }
    std::sort(terms.begin(), terms.end());
    Form form = rest;
    for (const auto& [term, weight] : terms) form.insert(form.end(), {term, weight});
    return form;
  }

  Form sum_form(NodeId sum, int sign) const {
    return weighted(graph_.operands(sum), graph_.data(sum), sign, {graph_.data(sum).back() * sign});
  }

  Form constraint_form(const Constraint& c) const {
    switch (c.kind) {
      case Constraint::Kind::Sum:
        return std::min(weighted(c.terms, c.weights, 1, {c.low, c.high}),
                        weighted(c.terms, c.weights, -1, {-c.high, -c.low}));
      case Constraint::Kind::Remainder:
        return weighted(c.terms, c.weights, 1, {c.low, c.modulus});
      case Constraint::Kind::Distinct:
        return unordered(c.terms);
      case Constraint::Kind::Other:
        return {numbers_[c.terms[0]], c.low};
    }
    std::abort();
  }

  std::size_t moved_cell(std::size_t cell) const {
    return symmetry_ && cell < model_.cells.size() ? symmetry_->image[cell].index : cell;
  }

  // For a leaf whose data are cells, in any order.
  Form cells_form(NodeId leaf) const {
    Form form;
    for (const Integer& cell : graph_.data(leaf)) form.emplace_back(moved_cell(cell.small()));
    std::sort(form.begin(), form.end());
    return form;
  }

  // A line and its clue may both be read backwards.
  Form runs_form(NodeId runs) const {
    const Integer& cells = graph_.data(runs)[0];
    Form forwards = listed(graph_.operands(runs));
    Form backwards = forwards;
    std::reverse(backwards.begin(), backwards.begin() + cells.small());
    std::reverse(backwards.begin() + cells.small(), backwards.end());
    Form form = std::min(forwards, backwards);
    form.push_back(cells);
    return form;
  }

  // Edges can name their ends by form only if no two members share one.
  Form connected_form(NodeId node) const {
    const std::span<const NodeId> x = graph_.operands(node);
    const std::span<const Integer> d = graph_.data(node);
    Form form = unordered(x);
    const bool nameable = std::adjacent_find(form.begin(), form.end()) == form.end();
    if (nameable) {
      std::vector<std::pair<std::size_t, std::size_t>> edges;
      for (std::size_t at = 0; at < d.size(); at += 2) {
        edges.emplace_back(std::minmax(numbers_[x[d[at].small()]], numbers_[x[d[at + 1].small()]]));
      }
      std::sort(edges.begin(), edges.end());
      for (const auto& [a, b] : edges) form.insert(form.end(), {a, b});
    } else {
      append(form = listed(x), d);
    }
    form.insert(form.end(), {x.size(), nameable});
    return form;
  }

  // Renaming the cells changes nothing that is said of edges. Many nodes have the same ones.
  std::size_t edges_number(NodeId node) {
    const Edges edges(graph_, node);
    if (last_edges_.valid() && graph_.data(node).data() == graph_.data(last_edges_).data() &&
        std::ranges::equal(edges.truths(), Edges(graph_, last_edges_).truths())) {
      return last_edges_number_;
    }
    std::vector<std::array<std::size_t, 3>> moved;
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      const std::size_t a = moved_cell(edges.ends(edge)[0]), b = moved_cell(edges.ends(edge)[1]);
      moved.push_back({std::min(a, b), std::max(a, b), numbers_[edges.truths()[edge]]});
    }
    std::sort(moved.begin(), moved.end());
    Form form;
    for (const auto& edge : moved) form.insert(form.end(), edge.begin(), edge.end());
    last_edges_ = node;
    return last_edges_number_ = number(std::move(form));
  }

  // With one cell to count, it asks whether the two are joined, and either may be the start.
  Form reach_form(NodeId node) {
    const Edges edges(graph_, node);
    Form form{moved_cell(edges.start())};
    for (const std::uint32_t cell : edges.counted()) form.emplace_back(moved_cell(cell));
    std::sort(form.begin() + (form.size() == 2 ? 0 : 1), form.end());
    form.emplace_back(edges_number(node));
    return form;
  }

  Form node_form(NodeId node) {
    const std::span<const Integer> d = graph_.data(node);
    const std::span<const NodeId> x = graph_.operands(node);
    switch (graph_.op(node)) {
      case Op::Unknown: {
        const SlotId slot(d[0].small());
        return {(symmetry_ ? symmetry_->move(model_, slot) : slot).index};
      }
      case Op::Owner:
      case Op::Area:
      case Op::Together:
        return cells_form(node);
      case Op::Taken: {
        const PlacementId placement(d[1].small());
        return {(symmetry_ ? symmetry_->move(model_, placement) : placement).index};
      }
      case Op::Sum:
        return sum_form(node, 1);
      case Op::Abs:
        if (graph_.op(x[0]) != Op::Sum) return listed(x);
        return std::min(sum_form(x[0], 1), sum_form(x[0], -1));
      case Op::Product:
      case Op::Min:
      case Op::Max:
      case Op::Equal:
      case Op::And:
      case Op::Or:
      case Op::Distinct:
        return unordered(x);
      case Op::Runs:
        return runs_form(node);
      case Op::Connected:
        return connected_form(node);
      case Op::Linked:
      case Op::Acyclic:
      case Op::Closed:
        return {edges_number(node)};
      case Op::Reach:
        return reach_form(node);
      case Op::Constant:
      case Op::Digits:
      case Op::Divide:
      case Op::Modulo:
      case Op::Power:
      case Op::If:
      case Op::Element:
      case Op::Index:
      case Op::AtMost:
      case Op::Not:
      case Op::Divides:
      case Op::Prime:
      case Op::Table:
      case Op::Tour:
      case Op::Agree:
        break;
    }
    Form form = listed(x);
    append(form, d);
    form.emplace_back(x.size());
    return form;
  }

  const Model& model_;
  const Graph& graph_;
  const Stop& stop_;
  std::span<const Constraint> rules_;
  std::vector<NodeId> nodes_;
  std::vector<std::size_t> numbers_;  // Per node, under the current motion.
  std::unordered_map<Form, std::size_t, FormHash> known_, novel_;
  std::vector<std::size_t> original_;
  bool reads_names_ = false;
  std::vector<Suspect> suspects_;  // The latest first.
  const Symmetry* symmetry_ = nullptr;
  NodeId last_edges_;
  std::size_t last_edges_number_ = 0;
};

bool keeps_copies(const Model& model, const Symmetry& symmetry) {
  for (std::size_t piece = 0; piece < model.pieces.size(); ++piece) {
    const PieceId twin = symmetry.pieces->twins[piece];
    if (!twin.valid() || model.pieces[twin].fewest != model.pieces[piece].fewest ||
        model.pieces[twin].most != model.pieces[piece].most) {
      return false;
    }
  }
  return true;
}

}  // namespace

void mark_respected(const Model& model, std::span<const Constraint> rules,
                    std::vector<Symmetry>& symmetries, const Stop& stop) {
  if (symmetries.empty()) return;
  RuleForms forms(model, rules, stop);
  const auto is_respected = [&](const Symmetry& symmetry) {
    return keeps_copies(model, symmetry) && forms.survive(symmetry);
  };
  const std::vector<bool> respected = subgroup_passing(symmetries, is_respected, stop);
  for (std::size_t at = 0; at < symmetries.size(); ++at) symmetries[at].respected = respected[at];
}

}  // namespace pzl

#include <algorithm>
#include <unordered_map>

#include "base/hash.hpp"
#include "base/lists.hpp"
#include "engine/normal/problem.hpp"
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
    original_ = rule_numbers();
  }

  bool survive(const Symmetry& symmetry) {
    symmetry_ = &symmetry;
    // Forms that only this motion's images have are of no use to the next.
    novel_.clear();
    const bool renames = !std::is_sorted(symmetry.pieces.begin(), symmetry.pieces.end());
    const auto reads_a_name = [&](NodeId node) { return graph_.op(node) == Op::Owner; };
    return !(renames && std::ranges::any_of(nodes_, reads_a_name)) && rule_numbers() == original_;
  }

 private:
  std::size_t number(Form form) {
    if (const auto at = known_.find(form); at != known_.end()) return at->second;
    const std::size_t next = known_.size() + novel_.size();
    return (symmetry_ ? novel_ : known_).try_emplace(std::move(form), next).first->second;
  }

  std::vector<std::size_t> rule_numbers() {
    for (const NodeId node : nodes_) {
      stop_.throw_if_requested();
      Form form = node_form(node);
      form.emplace_back(static_cast<int>(graph_.op(node)));
      numbers_[node] = number(std::move(form));
    }
    std::vector<std::size_t> rules;
    for (const Constraint& constraint : rules_) {
      stop_.throw_if_requested();
      Form form = constraint_form(constraint);
      form.emplace_back(-1 - static_cast<int>(constraint.kind));
      rules.push_back(number(std::move(form)));
    }
    sort_unique(rules);
    return rules;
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

  // For a leaf whose data are cells, in any order.
  Form cells_form(NodeId leaf) const {
    Form form;
    for (const Integer& cell : graph_.data(leaf)) {
      form.push_back(symmetry_ ? symmetry_->image[cell.small()].index : cell);
    }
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

  Form node_form(NodeId node) const {
    const std::span<const Integer> d = graph_.data(node);
    const std::span<const NodeId> x = graph_.operands(node);
    switch (graph_.op(node)) {
      case Op::Unknown:
        return model_.has_values() && d[0] < model_.cells.size() ? cells_form(node) : Form{d[0]};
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
      case Op::Linked:
      case Op::Acyclic:
      case Op::Closed:
      case Op::Reach:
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
  const Symmetry* symmetry_ = nullptr;
};

bool keeps_copies(const Model& model, const Symmetry& symmetry) {
  for (std::size_t piece = 0; piece < model.pieces.size(); ++piece) {
    const PieceId twin = symmetry.pieces[piece];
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
  for (Symmetry& symmetry : symmetries) {
    symmetry.respected = keeps_copies(model, symmetry) && forms.survive(symmetry);
  }
}

}  // namespace pzl

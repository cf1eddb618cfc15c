#include "engine/solve/compiled.hpp"

#include <algorithm>
#include <cassert>

#include "base/stopwatch.hpp"
#include "engine/cover/cover.hpp"
#include "engine/model/network_rules.hpp"
#include "engine/solve/best.hpp"
#include "engine/solve/helpers.hpp"
#include "engine/symmetry/symmetries.hpp"

namespace pzl {
namespace {

bool is_arithmetic(const Graph& graph, const Constraint& rule) {
  constexpr std::size_t kShortSum = 3;
  const auto is_wide = [&](NodeId term) { return graph.high(term) - graph.low(term) > 1; };
  const auto is_compound = [&](NodeId term) { return !graph.operands(term).empty(); };
  switch (rule.kind) {
    case Constraint::Kind::Sum:
      return rule.terms.size() > kShortSum &&
             (std::ranges::any_of(rule.terms, is_wide) ||
              std::ranges::any_of(rule.weights,
                                  [](const Integer& weight) { return abs(weight) > 1; }));
    case Constraint::Kind::Distinct:
      return rule.terms.size() > 2 && std::ranges::any_of(rule.terms, is_compound);
    case Constraint::Kind::Remainder:
      return true;
    case Constraint::Kind::Other:
      break;
  }
  return false;
}

}  // namespace

Compiled::Compiled(const Model& model, const Stop& stop, const Policy& policy)
    : Compiled(model, BacktrackOptions{.stop = &stop}, policy) {}

Compiled::Compiled(const Model& model, BacktrackOptions steering, const Policy& policy)
    : model_(model), steering_(std::move(steering)), policy_(policy) {
  constexpr double kPerEntry = 200, kPerOperand = 20;
  std::size_t operands = model.placement_cells.size();
  for (NodeId node(0); node < model.graph.size(); ++node.index) {
    operands += model.graph.operands(node).size();
  }
  const std::size_t entries = model.slot_count() + model.placements.size() + model.graph.size();
  reading_work_ =
      kPerEntry * static_cast<double>(entries) + kPerOperand * static_cast<double>(operands);
}

Compiled::Compiled(const Model& model, const Compiled& parent)
    : Compiled(model, parent.stop(), parent.policy_) {
  ledger_ = parent.ledger_;
}

// `make` must not make another form, or its time would count twice.
template <class Make>
auto Compiled::timed(const char* form, Make make) {
  const Stopwatch watch;
  const auto note = [&](const std::string& name) {
    ledger_->write([&](Stats& stats) {
      ++stats.compiled[name].times;
      stats.compiled[name].seconds += watch.seconds();
    });
  };
  try {
    auto made = make();
    note(form);
    return made;
  } catch (...) {
    note(std::string("unfinished ") + form);
    throw;
  }
}

Compiled& Compiled::rules_alone() {
  if (!model_.objective && !model_.has_helpers()) return *this;
  const auto make = [&] {
    Model plain = model_;
    plain.objective.reset();
    plain.helper_unknowns.clear();
    plain.helper_pieces = false;
    auto variant = std::make_shared<Variant>(std::move(plain), *this);
    variant->puzzle.ties = ties;
    return variant;
  };
  return rules_alone_.get(make)->puzzle;
}

const std::optional<PlainReason>& Compiled::plain_reason() {
  return plain_reason_.get(
      [&] { return timed("plain reasons", [&] { return pzl::plain_reason(model_, stop()); }); });
}

const Problem& Compiled::problem() {
  return problem_.get([&] {
    return timed("normal form", [&] {
      Problem plain = normalise(model_, stop(), false);
      if (model_.fills_board()) rule_by_rule_ = plain.constraints;
      return steering_.single_rules ? std::move(plain) : gathered(std::move(plain), stop());
    });
  });
}

const std::vector<Symmetry>& Compiled::symmetries(UpTo up_to) {
  return symmetries_[static_cast<std::size_t>(up_to)].get([&] {
    if (up_to == UpTo::None || !model_.fills_board()) return std::vector<Symmetry>();
    if (model_.has_helpers()) return visible_symmetries(*this, up_to);
    problem();
    return timed("symmetries", [&] {
      std::vector<Symmetry> found = board_symmetries(model_, up_to, stop());
      mark_respected(model_, rule_by_rule_, found, stop());
      return found;
    });
  });
}

const std::variant<Matrix, Refusal>& Compiled::matrix_or_refusal(Work budget) {
  return matrix_.get([&]() -> std::variant<Matrix, Refusal> {
    const Problem& rules = problem();
    try {
      return timed("matrix", [&] { return compile_cover(rules, stop(), budget); });
    } catch (const Refusal& refusal) {
      return refusal;
    }
  });
}

bool Compiled::matrix_fits() { return std::holds_alternative<Matrix>(matrix_or_refusal()); }

std::optional<Work> Compiled::matrix_work(Work budget) {
  try {
    const Matrix* made = std::get_if<Matrix>(&matrix_or_refusal(budget));
    if (!made || made->work <= budget) return made ? made->work : 0;
  } catch (const OverBudget&) {
    return std::nullopt;
  }
  return std::nullopt;
}

const Matrix& Compiled::matrix() {
  if (!matrix_fits()) throw Refusal(std::get<Refusal>(matrix_or_refusal()));
  return std::get<Matrix>(matrix_or_refusal());
}

const Backtracker& Compiled::backtracker() {
  return backtracker_.get([&] {
    const Problem& rules = problem();
    BacktrackOptions options = steering_;
    if (ties) options.limit = {ties->whole.model().objective->cost, ties->cost};
    return timed("backtrack", [&] { return Backtracker(rules, options); });
  });
}

const Engine& Compiled::engine(Method method) {
  assert(is_search(method));
  return *engines_[static_cast<std::size_t>(method)].get([&]() -> std::unique_ptr<Engine> {
    if (!reads_matrix(method)) {
      const double trials = method == Method::Probing ? policy_.probing_trials : 0;
      return std::make_unique<Backtracker>(backtracker().probing(static_cast<std::size_t>(trials)));
    }
    const Matrix& rows = matrix();
    return timed(method_name(method).data(), [&] {
      return method == Method::Dlx ? make_dancing_links(problem(), rows)
                                   : make_bitset(problem(), rows, policy_.dense_from);
    });
  });
}

const Engine& Compiled::visible_engine(Method method) {
  if (!model_.has_helpers()) return engine(method);
  return *visible_engines_[static_cast<std::size_t>(method)].get(
      [&] { return make_visible_engine(*this, method); });
}

bool Compiled::suits_matrix() {
  return suits_matrix_.get([&] {
    // The backtracker keeps a wide domain as a range, where the matrix has an option per value.
    constexpr std::size_t kMostValuesInAll = 1'000'000;
    std::size_t values = 0;
    for (const DomainId domain : model_.unknowns) values += model_.domains[domain].values.size();
    return values <= kMostValuesInAll && !model_.has_helpers() && is_natural_cover(problem());
  });
}

bool Compiled::suits_clauses() {
  return suits_clauses_.get([&] {
    const bool is_packing =
        model_.has_pieces() && !std::ranges::all_of(model_.cells, &Cell::optional);
    if (!is_packing && has_network_rule(model_.graph)) return true;
    if (model_.has_pieces() || suits_matrix()) return false;
    const Graph& graph = problem().model.graph;
    for (NodeId node(0); node < graph.size(); ++node.index) {
      constexpr std::array kHard{Op::Product, Op::Divide, Op::Modulo, Op::Power, Op::Digits};
      if (std::ranges::count(kHard, graph.op(node)) > 0 && graph.high(node) > 1) return false;
    }
    return std::ranges::none_of(problem().constraints,
                                [&](const Constraint& rule) { return is_arithmetic(graph, rule); });
  });
}

Method Compiled::first_method(EngineKind asked) {
  if (asked == EngineKind::Dlx) return Method::Dlx;
  const bool on_matrix =
      asked == EngineKind::Bitset || (asked == EngineKind::Auto && suits_matrix() && matrix_fits());
  return on_matrix ? Method::Bitset : Method::Backtrack;
}

}  // namespace pzl

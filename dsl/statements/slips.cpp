// Warnings for what is valid but hardly ever meant, as far as the syntax shows it.
#include <fmt/core.h>

#include <unordered_set>

#include "base/wording.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/syntax/respelling.hpp"

namespace pzl::lang {
namespace {

// `terms` have `!=` between them.
void warn_of_chain(Session& session, std::span<const Syntax> terms) {
  constexpr std::size_t kMostShown = 30;
  const auto text = [&](const Syntax& term) { return on_one_line(session.source(term.span)); };
  // `a != b != c != a` leaves no pair out.
  if (terms.size() < 3 || (terms.size() <= 4 && text(terms[0]) == text(terms.back()))) return;
  session.warn(
      {terms[0].span.file, terms[0].span.begin, terms.back().span.end},
      "a chain of `!=` compares only neighbours, so the first and the last may be equal",
      fmt::format("to make them all differ write `distinct([{}])`; if only neighbours must, join "
                  "the comparisons with `and`",
                  elided(terms.size(), kMostShown, [&](std::size_t i) { return text(terms[i]); })));
}

void warn_of_chains(Session& session, const Syntax& node) {
  for (std::size_t first = 0, end = 1; node.form == Form::Comparison && first < node.count;
       first = end++) {
    while (end < node.count && node[end].lead == token("!=")) ++end;
    warn_of_chain(session, node.children().subspan(first, end - first));
  }
  for (const Syntax& child : node.children()) warn_of_chains(session, child);
}

// The names that rules, loops, objectives and `show` lines hold, or reach through `let` and `def`.
// A rule that a param switches off counts, and so does one that is always true.
class Mentions {
 public:
  explicit Mentions(std::span<const Syntax* const> files) {
    for (const Syntax* file : files) sort_out(*file);
    while (!unread_.empty()) {
      const Syntax& node = *unread_.back();
      unread_.pop_back();
      read(node);
    }
  }

  bool has(Symbol name) const { return names_.contains(name); }

 private:
  void sort_out(const Syntax& node) {
    if (node.form == Form::Let || node.form == Form::Def) {
      meanings_.emplace(node[0].symbol(), &node.last());
    } else if (node.form == Form::Require || node.form == Form::Clauses ||
               node.form == Form::Objective || node.form == Form::Show ||
               node.form == Form::Givens) {
      unread_.push_back(&node);
    } else if (node.form >= Form::Block) {
      for (const Syntax& child : node.children()) sort_out(child);
    }
  }

  void read(const Syntax& node) {
    if (node.form == Form::Name && node.lead != token(".") && names_.insert(node.symbol()).second) {
      for (auto [meaning, end] = meanings_.equal_range(node.symbol()); meaning != end; ++meaning) {
        unread_.push_back(meaning->second);
      }
    }
    for (const Syntax& child : node.children()) read(child);
  }

  std::unordered_multimap<std::uint32_t, const Syntax*> meanings_;  // By symbol.
  std::unordered_set<std::uint32_t> names_;
  std::vector<const Syntax*> unread_;
};

// Per unknown, whether a rule or the objective reads it. `word` reads unknowns without naming them.
std::vector<bool> unknowns_in_rules(const Model& model) {
  std::vector<bool> nodes(model.graph.size()), unknowns(model.unknowns.size());
  for (const Rule& rule : model.rules) nodes[rule.holds] = true;
  if (model.objective) nodes[model.objective->cost] = true;
  for (NodeId node(nodes.size()); node.index-- > 0;) {
    if (!nodes[node]) continue;
    for (const NodeId operand : model.graph.operands(node)) nodes[operand] = true;
    if (model.graph.op(node) == Op::Unknown) unknowns[leaf_slot(model, node)] = true;
  }
  return unknowns;
}

}  // namespace

void warn_of_slips(Evaluator& evaluator, const Sources& sources) {
  Session& session = evaluator.session;
  const Model& model = session.model;
  const auto is_own = [&](FileId file) { return file == 0 || !sources.is_bundled(file); };
  for (const Syntax* file : evaluator.files) {
    if (is_own(file->span.file)) warn_of_chains(session, *file);
  }
  // A file that only checks constants still needs an unknown.
  if (model.variables.empty() || (model.slot_count() == 1 && !model.rules.empty())) return;
  const Mentions mentions(evaluator.files);
  std::vector<bool> read;
  for (const Variable& variable : model.variables) {
    const std::string_view name =
        std::string_view(variable.name).substr(0, variable.name.find('#'));
    if (mentions.has(evaluator.symbols.intern(name)) || !is_own(variable.span.file)) continue;
    if (variable.size == 0 || model.domain(variable.first).values.size() < 2) continue;
    if (read.empty()) read = unknowns_in_rules(model);
    const auto first = read.begin() + variable.first.index;
    if (std::count(first, first + variable.size, true) > 0) continue;
    session.warn(
        variable.span,
        fmt::format("no rule mentions {}, so {}", in_backticks(name),
                    model.is_helper(variable.first) ? "this helper changes nothing"
                                                    : "each of its values gives another solution"),
        "add its rules with `require`, or remove it");
  }
}

}  // namespace pzl::lang

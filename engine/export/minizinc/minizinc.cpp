#include "engine/export/minizinc/minizinc.hpp"

// A MiniZinc model with the file's names and labels.
#include <fmt/core.h>

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "base/wording.hpp"
#include "engine/export/comments.hpp"
#include "engine/export/export.hpp"
#include "engine/model/names.hpp"

namespace pzl {
namespace {

// {0} is `placed`, {1} `covering`, {2} `piece_name` and {3} `piece_area`.
constexpr std::string_view kPieceFunctions =
    R"(function var int: times_covered(int: c) = sum(p in {1}[c])({0}[p]);
function var int: owner_of(int: c) = sum(p in {1}[c])({2}[p] * {0}[p]);
function var int: area_of(int: c) = sum(p in {1}[c])({3}[p] * {0}[p]);
predicate together(int: a, int: b) = exists(p in {1}[a] intersect {1}[b])({0}[p]);
predicate lies_on(int: c, int: p) = p in {1}[c] /\ {0}[p];
)";

// A sum is negated term by term, which gives back what the file wrote after `maximise`.
NodeId negated(Graph& graph, NodeId node) {
  if (graph.op(node) != Op::Sum) return graph.make(Op::Sum, {node}, {-1, 0});
  const std::span<const NodeId> terms = graph.operands(node);
  return graph.make(Op::Sum, {terms.begin(), terms.end()},
                    mapped(graph.data(node), [](const Integer& weight) { return -weight; }));
}

class MiniZincWriter {
 public:
  // `goal` is the expression to make best, if there is an objective.
  MiniZincWriter(const Model& model, NodeId goal, const Stop& stop)
      : model_(model), goal_(goal), stop_(stop), names_(model) {}

  std::string write() {
    write_unknowns();
    write_tiles();
    if (model_.has_pieces()) {
      write_placements();
      write_covering();
      write_copies_and_puts();
    }
    MiniZincExpressions expressions(model_, names_, helpers_);
    write_rules(expressions);
    write_search(model_.objective ? write_objective(expressions) : "satisfy");
    return export_heading('%', model_) + helpers_.definitions() + '\n' + names_.text_constants() +
           text_;
  }

 private:
  // A range where that is the same, or else a set.
  std::string domain_text(const Domain& domain) {
    const std::vector<Integer>& values = domain.values;
    if (values.empty()) return "0..0";
    if (Identifiers::stores_position(domain)) return fmt::format("0..{}", values.size() - 1);
    if (domain.sort != Sort::Text && values.back() - values.front() + 1 == values.size()) {
      return fmt::format("{}..{}", values.front().str(), values.back().str());
    }
    return '{' + joined(values, [&](const Integer& v) { return names_.value(domain.sort, v); }) +
           '}';
  }

  void declare(std::string_view prefix, const Domain& domain, const std::string& name) {
    stop_.throw_if_requested();
    if (Identifiers::stores_position(domain)) {
      text_ += comment_line('%', "A position, from 0, in " + joined(domain.values, plain_digits));
    }
    text_ += fmt::format("{}var {}: {};\n", prefix, domain_text(domain), name);
    if (domain.values.empty()) text_ += "constraint false;  % It has no possible value.\n";
  }

  void write_unknowns() {
    for (SlotId cell(0); model_.has_values() && cell < model_.cells.size(); ++cell.index) {
      declare("", model_.domain(cell), names_.unknown(cell));
    }
    for (SlotId slot(0); model_.is_unknown(slot); ++slot.index) {
      if (model_.pairs_with(slot) == nullptr) continue;
      text_ += comment_line('%', slot_name(model_, slot));
      declare("", model_.domain(slot), names_.unknown(slot));
    }
    for (std::size_t at = 0; at < model_.variables.size(); ++at) {
      const Variable& variable = model_.variables[at];
      if (variable.size == 0) continue;
      const std::string axes =
          joined(Identifiers::array_of(variable).lengths,
                 [](std::uint32_t length) { return fmt::format("0..{}", length - 1); });
      declare(axes.empty() ? "" : fmt::format("array[{}] of ", axes), model_.domain(variable.first),
              names_.variable(at));
    }
  }

  std::string first_unknowns(std::size_t count) const {
    return joined(indices<SlotId>(count), [&](SlotId slot) { return names_.unknown(slot); });
  }

  void write_tiles() {
    if (model_.tiles.empty()) return;
    const std::string& board = names_.own("board");
    text_ += fmt::format("\n% The tiles\narray[int] of var int: {} = [{}];\n", board,
                         first_unknowns(model_.cells.size()));
    if (std::ranges::all_of(model_.tiles, [](std::uint32_t copies) { return copies == 1; })) {
      text_ += fmt::format("constraint {};\n", helpers_.call("all_different", board));
      return;
    }
    for (SlotValue tile = 0; tile < model_.tiles.size(); ++tile) {
      text_ +=
          fmt::format("constraint sum({0} in {1})({0} = {2}) = {3};\n", names_.own("held"), board,
                      names_.stored(model_.domains[model_.board_domain], tile), model_.tiles[tile]);
    }
  }

  void write_placements() {
    text_ += fmt::format("\n% The placements\narray[1..{}] of var bool: {};\n",
                         model_.placements.size(), names_.own("placed"));
    std::string owners, areas;
    for (PlacementId id(0); id < model_.placements.size(); ++id.index) {
      stop_.throw_if_requested();
      text_ += comment_line('%', fmt::format("{} {}", id + 1, placement_text(model_, id)));
      const TextId name = model_.pieces[model_.placements[id].piece].name;
      owners.append(id == 0 ? "" : ", ").append(names_.value(Sort::Text, name.index));
      areas.append(id == 0 ? "" : ", ").append(std::to_string(model_.cells_of(id).size()));
    }
    text_ += fmt::format("array[int] of int: {} = [{}];\n", names_.own("piece_name"), owners);
    text_ += fmt::format("array[int] of int: {} = [{}];\n", names_.own("piece_area"), areas);
  }

  void write_covering() {
    text_ += fmt::format(
        "\n% Per cell, in reading order, the placements that cover it\n"
        "array[int] of set of int: {} = [\n",
        names_.own("covering"));
    const std::vector<std::vector<PlacementId>> covering = placements_by_cell(model_);
    std::string rules;
    for (CellId cell(0); cell < covering.size(); ++cell.index) {
      const auto number = [](PlacementId id) { return std::to_string(id + 1); };
      text_ += fmt::format("  {{{}}},  {}", joined(covering[cell], number),
                           comment_line('%', cell_name(model_, cell)));
      rules += fmt::format("constraint times_covered({}) {} 1;\n", cell + 1,
                           model_.cells[cell].optional ? "<=" : "=");
    }
    text_ += "];\n";
    // The functions' own parameters are single letters, so they hide none of these names.
    text_ += fmt::format(kPieceFunctions, names_.own("placed"), names_.own("covering"),
                         names_.own("piece_name"), names_.own("piece_area"));
    text_ += rules;
  }

  void write_copies_and_puts() {
    const std::string& placed = names_.own("placed");
    PlacementId id(0);
    for (PieceId index(0); index < model_.pieces.size(); ++index.index) {
      const Piece& piece = model_.pieces[index];
      text_ += '\n' + comment_line('%', "Piece " + model_.texts[piece.name]);
      const std::uint32_t first = id + 1;
      for (; id < model_.placements.size() && model_.placements[id].piece == index; ++id.index) {
        for_each_put(model_, id, [&](SlotId slot, SlotValue value) {
          text_ += fmt::format("constraint {}[{}] -> {} = {};\n", placed, id + 1,
                               names_.unknown(slot), names_.stored(model_.domain(slot), value));
        });
      }
      const std::uint32_t count = id + 1 - first;
      text_ += fmt::format("constraint sum(p in {}..{})({}[p]) in {}..{};\n", first, id.index,
                           placed, std::min(piece.fewest, count + 1), std::min(piece.most, count));
    }
  }

  void write_rules(MiniZincExpressions& expressions) {
    const SourceMap sources(model_.files);
    std::string heading;
    for (RuleId id(0); id < model_.rules.size(); ++id.index) {
      stop_.throw_if_requested();
      const Rule& rule = model_.rules[id];
      std::string name =
          rule.kind == Rule::Kind::Given ? "The givens" : rule_name(model_, sources, id);
      if (name != heading) text_.append("\n").append(comment_line('%', name));
      heading = std::move(name);
      try {
        text_ += expressions.constraints(rule.holds);
      } catch (const TooWideForGecode&) {
        refuse_rule(model_, id, "needs numbers past Gecode's 32 bits; try --to cnf");
      }
    }
  }

  // Gives the end of the `solve` item.
  std::string write_objective(MiniZincExpressions& expressions) {
    const std::string name = names_.own("objective");
    try {
      text_ += "\n% The objective\n" + expressions.named_number(name, goal_);
    } catch (const TooWideForGecode&) {
      refuse_objective(model_, "needs numbers past Gecode's 32 bits");
    }
    return (model_.objective->maximises ? "maximize " : "minimize ") + name;
  }

  // Pieces go on the first empty cell, and then the unknown with the fewest values is tried.
  void write_search(std::string_view aim) {
    std::vector<std::string> phases;
    if (model_.has_pieces()) {
      phases.push_back(
          fmt::format("bool_search([{}[p] | on in {}, p in on], input_order, indomain_max)",
                      names_.own("placed"), names_.own("covering")));
    }
    if (!model_.unknowns.empty()) {
      phases.push_back(fmt::format("int_search([{}], first_fail, indomain_min)",
                                   first_unknowns(model_.unknowns.size())));
    }
    text_ += fmt::format("\nsolve :: seq_search([{}]) {};\n", joined(phases, std::identity()), aim);
  }

  const Model& model_;
  NodeId goal_;
  const Stop& stop_;
  Identifiers names_;
  MiniZincHelpers helpers_;
  std::string text_;
};

}  // namespace

std::string export_minizinc(const Model& model, const Stop& stop) {
  refuse_any_helper(model, "MiniZinc");
  if (!model.objective || !model.objective->maximises)
    return MiniZincWriter(model, model.objective ? model.objective->cost : NodeId(), stop).write();
  Model with_goal = model;
  const NodeId goal = negated(with_goal.graph, model.objective->cost);
  return MiniZincWriter(with_goal, goal, stop).write();
}

}  // namespace pzl

// DIMACS CNF, with one model per solution.
#include <fmt/core.h>

#include "base/refusal.hpp"
#include "engine/export/comments.hpp"
#include "engine/export/export.hpp"
#include "engine/model/names.hpp"
#include "engine/sat/node_gates.hpp"

namespace pzl {
namespace {

// A comment for each variable: "c 12 A = 3".
std::string variable_legend(const Model& model, const SlotVariables& slots) {
  std::string text;
  for (SlotId slot(0); slot < model.unknowns.size(); ++slot.index) {
    const std::string name = slot_name(model, slot);
    for (const SlotVariables::Case& known : slots.cases(slot)) {
      text += comment_line('c', fmt::format("{} {} = {}", known.holds, name,
                                            slot_value_name(model, slot, known.value)));
    }
  }
  for (PlacementId id(0); id < model.placements.size(); ++id.index) {
    text += comment_line('c', fmt::format("{} {}", slots.placed(id), placement_text(model, id)));
  }
  return text;
}

}  // namespace

std::string export_cnf(const Model& model, const Stop& stop) {
  const Problem problem = normalise(model, stop);
  RuleId rule;
  try {
    Circuit circuit(stop);
    const SlotVariables slots(model, circuit);
    NodeGates gates(model, circuit, slots);
    for (const Constraint& constraint : problem.constraints) {
      rule = constraint.rule;
      require_constraint(circuit, gates, model.graph, constraint);
    }
    return export_heading('c', model) +
           comment_line('c',
                        "One model per solution. The variables listed here fix all the others.") +
           variable_legend(model, slots) + circuit.dimacs();
  } catch (const CircuitTooLarge&) {
    const std::string problem_text = "takes the CNF past its limit of 100,000,000 literals";
    if (rule.valid()) refuse_rule(model, rule, problem_text);
    throw Refusal("the size of this puzzle " + problem_text);
  }
}

}  // namespace pzl

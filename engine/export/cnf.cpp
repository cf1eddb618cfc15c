// DIMACS CNF, with one model per solution.
#include <fmt/core.h>

#include <algorithm>

#include "base/lists.hpp"
#include "base/refusal.hpp"
#include "base/wording.hpp"
#include "engine/export/comments.hpp"
#include "engine/export/export.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/refuse_rule.hpp"
#include "engine/sat/encoder.hpp"

namespace pzl {
namespace {

constexpr std::size_t kMostCnfEffort = 100'000'000;

// A comment for each variable that spells a solution: "c 12 A = 3".
std::string variable_legend(const Model& model, const Stop& stop) {
  std::string text, shown;
  sat::Literal variable = 0;
  const auto add = [&](bool is_helper, const auto& meaning) {
    stop.throw_if_requested();
    ++variable;
    if (is_helper) return;
    text += comment_line('c', fmt::format("{} {}", variable, meaning()));
    if (model.has_helpers()) shown += fmt::format("{} ", variable);
  };
  for (SlotId slot(0); model.is_unknown(slot); ++slot.index) {
    const std::string name = slot_name(model, slot);
    for (SlotValue value = 0; value < model.domain(slot).values.size(); ++value)
      add(model.is_helper(slot),
          [&] { return name + " = " + slot_value_name(model, slot, value); });
  }
  for (PlacementId id(0); id < model.placements.size(); ++id.index)
    add(model.helper_pieces, [&] { return placement_text(model, id); });
  if (!model.has_helpers()) {
    return "c One model per solution. The variables listed here fix all the others.\n" + text;
  }
  return "c Models that agree on the variables listed here are one solution.\n" + text +
         "c p show " + shown + "0\n";
}

std::string dimacs(sat::Circuit& circuit, const Stop& stop) {
  const sat::Literals clauses = circuit.take_clauses();
  std::string text =
      fmt::format("p cnf {} {}\n", circuit.variable_count(), std::ranges::count(clauses, 0));
  for (const sat::Literal literal : clauses) {
    stop.throw_if_requested();
    text += std::to_string(literal);
    text += literal == 0 ? '\n' : ' ';
  }
  return text;
}

}  // namespace

std::string export_cnf(const Model& model, const Stop& stop) {
  if (model.objective) refuse_objective(model, "has no place in a CNF file; try --to minizinc");
  const Problem problem = normalise(model, stop);
  const std::vector<sat::Use> uses = sat::uses_in(problem);
  sat::Circuit circuit(stop, {kMostCnfEffort});
  std::optional<sat::Encoder> encoder;
  try {
    encoder.emplace(problem, uses,
                    sat::Plan{.domains = sat::whole_domains(model),
                              .binary = std::vector<bool>(model.unknowns.size()),
                              .constraints = indices(problem.constraints.size()),
                              .is_for_export = true},
                    circuit);
    while (encoder->add_next()) {
    }
  } catch (const sat::CircuitTooLarge&) {
    const std::string excess =
        "takes the CNF past its limit of " + with_commas(kMostCnfEffort) + " literals";
    if (encoder && encoder->rule().valid()) refuse_rule(model, encoder->rule(), excess);
    throw Refusal("the size of this puzzle " + excess);
  }
  return export_heading('c', model) + variable_legend(model, stop) + dimacs(circuit, stop);
}

}  // namespace pzl

#include "engine/model/names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/model/grid.hpp"

namespace pzl {

std::string point_name(const Model& model, Point point) {
  return model.lattice.axes() == 3 ? fmt::format("({}, {}, {})", point.x, point.y, point.z)
                                   : fmt::format("({}, {})", point.x, point.y);
}

std::string cell_name(const Model& model, CellId cell) {
  const Cell& named = model.cells[cell];
  return named.name.empty() ? "cell" + point_name(model, named.at) : named.name;
}

std::string slot_name(const Model& model, SlotId slot) {
  if (!model.is_unknown(slot)) return cell_name(model, model.covered_cell(slot));
  if (model.is_cell_value(slot)) return cell_name(model, CellId(slot));
  if (const PairSlots* pairs = model.pairs_with(slot)) {
    const auto [a, b] = pairs->ends_of(slot);
    return fmt::format("{}({}, {})", pairs == &model.links ? "link" : "together",
                       cell_name(model, a), cell_name(model, b));
  }
  const Variable& variable =
      std::ranges::upper_bound(model.variables, slot, {}, &Variable::first)[-1];
  return variable.name + subscripts_of(grid_of(variable), slot);
}

std::string value_name(const Model& model, Sort sort, const Integer& value) {
  if (sort == Sort::Text) return model.texts[value.small()];
  if (sort == Sort::Truth) return value == 0 ? "false" : "true";
  return value.str();
}

const std::string& piece_name(const Model& model, PieceId piece) {
  return model.texts[model.pieces[piece].name];
}

std::string placement_name(const Model& model, PlacementId placement) {
  std::string name = piece_name(model, model.placements[placement].piece) + " on";
  for (const CellId cell : model.cells_of(placement)) {
    name += ' ' + point_name(model, model.cells[cell].at);
  }
  return name;
}

std::string slot_value_name(const Model& model, SlotId slot, SlotValue value) {
  if (!model.is_unknown(slot)) {
    return value == kBare ? "bare" : placement_name(model, PlacementId(value));
  }
  return value_name(model, model.domain(slot).sort, model.domain(slot).values[value]);
}

std::string bindings_text(const Model& model, ContextId innermost) {
  std::string text;
  for (ContextId at = innermost; at.valid(); at = model.contexts[at].outer) {
    const Context& context = model.contexts[at];
    if (context.kind != Context::Kind::Loop) continue;
    text.insert(0, text.empty() ? context.text : context.text + ", ");
  }
  return text;
}

std::string rule_name(const Model& model, const SourceMap& sources, RuleId id) {
  const Rule& rule = model.rules[id];
  std::string name = model.texts[rule.label];
  if (name.empty()) {
    name = rule.span.file.valid() ? fmt::format("line {}", sources.locate(rule.span).line)
                                  : fmt::format("rule {}", id + 1);
  }
  const std::string bindings = bindings_text(model, rule.context);
  return bindings.empty() ? name : fmt::format("{} ({})", name, bindings);
}

std::string_view up_to_name(UpTo up_to) {
  return up_to == UpTo::None ? "none" : up_to == UpTo::Rotation ? "rotation" : "symmetry";
}

}  // namespace pzl

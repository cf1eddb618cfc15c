#include "show/explain/slot_names.hpp"

#include "base/wording.hpp"
#include "engine/model/names.hpp"

namespace pzl {
namespace {

std::string without_spaces(std::string_view name) {
  std::string text(name);
  std::erase(text, ' ');
  return text;
}

}  // namespace

SlotNames::SlotNames(const Model& model) : model_(model) {
  for (std::size_t cell = 0; cell < model.cells.size(); ++cell) {
    cells_.emplace(without_spaces("cell" + point_name(model, model.cells[cell].at)), CellId(cell));
    if (!model.cells[cell].name.empty()) cells_.emplace(model.cells[cell].name, CellId(cell));
  }
  for (const Variable& variable : model.variables) variables_.emplace(variable.name, &variable);
}

std::vector<SlotId> SlotNames::find(std::string_view name) const {
  std::vector<SlotId> slots;
  if (const std::optional<Grid> grid = find_var(name)) {
    for (std::size_t i = 0; i < grid->size(); ++i) slots.emplace_back(grid->first + i);
  } else if (const auto cell = cells_.find(without_spaces(name)); cell != cells_.end()) {
    if (model_.has_values()) slots.emplace_back(cell->second.index);
    if (model_.has_pieces()) slots.push_back(model_.cover_slot(cell->second));
  }
  return slots;
}

std::optional<Grid> SlotNames::find_var(std::string_view name) const {
  const std::string key = without_spaces(name);
  const std::string_view stem = std::string_view(key).substr(0, key.find('['));
  const auto named = variables_.find(stem);
  if (named == variables_.end()) return std::nullopt;
  return subscripted(grid_of(*named->second), std::string_view(key).substr(stem.size()));
}

std::string SlotNames::hint(std::string_view name) const {
  std::vector<std::string_view> known;
  for (const Variable& variable : model_.variables) known.emplace_back(variable.name);
  for (const Cell& cell : model_.cells) {
    if (!cell.name.empty()) known.emplace_back(cell.name);
  }
  return guess_or(name, known, "`pzl model` lists the puzzle's unknowns");
}

std::string_view without_margins(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) return text.substr(0, 0);
  return text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

std::vector<std::string_view> comma_separated(std::string_view text) {
  std::vector<std::string_view> parts;
  std::size_t begin = 0;
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    if (at == text.size() || ((text[at] == ',' || text[at] == ';') && depth == 0 && !quoted)) {
      const std::string_view part = without_margins(text.substr(begin, at - begin));
      if (!part.empty()) parts.push_back(part);
      begin = at + 1;
    } else if (text[at] == '"') {
      quoted = !quoted;
    } else if (!quoted && text[at] == '[') {
      ++depth;
    } else if (!quoted && text[at] == ']') {
      --depth;
    } else if (text.substr(at).starts_with("cell(") && !quoted) {
      at = std::min(text.find(')', at), text.size() - 1);
    }
  }
  return parts;
}

}  // namespace pzl

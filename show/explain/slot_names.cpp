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

// The length of the "cell(2, 3)", "link(A, B)" or "together(A, B)" at the front; 0 if there is
// none.
std::size_t call_length(std::string_view text) {
  if (!text.starts_with("cell(") && !text.starts_with("link(") && !text.starts_with("together("))
    return 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '(') ++depth;
    if (text[at] == ')' && --depth == 0) return at + 1;
  }
  return text.size();
}

}  // namespace

SlotNames::SlotNames(const Model& model)
    : model_(model), link_count_{static_cast<std::uint32_t>(model.links.ends.size())} {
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
  } else if (is_built_in(name)) {
    for (std::size_t i = 0; i < model_.joins.ends.size(); ++i)
      slots.push_back(model_.joins.slot(i));
  } else {
    slots = {find_pair(name, "link(", model_.links), find_pair(name, "together(", model_.joins)};
    std::erase(slots, SlotId());
  }
  return slots;
}

SlotId SlotNames::find_pair(std::string_view name, std::string_view opening,
                            const PairSlots& pairs) const {
  const std::string key = without_spaces(name);
  if (!key.starts_with(opening) || !key.ends_with(')')) return {};
  const std::vector<std::string_view> ends = comma_separated(
      std::string_view(key).substr(opening.size(), key.size() - opening.size() - 1));
  if (ends.size() != 2) return {};
  const auto a = cells_.find(std::string(ends[0])), b = cells_.find(std::string(ends[1]));
  return a == cells_.end() || b == cells_.end() ? SlotId() : pairs.find(a->second, b->second);
}

bool SlotNames::is_built_in(std::string_view name) const {
  const bool has_them = name == "links" ? model_.links.first.valid()
                                        : name == "regions" && model_.regions != Regions::None;
  return has_them && !variables_.contains(name) && !cells_.contains(std::string(name));
}

std::optional<Grid> SlotNames::find_var(std::string_view name) const {
  const std::string key = without_spaces(name);
  const std::string_view stem = std::string_view(key).substr(0, key.find('['));
  const std::string_view subscripts = std::string_view(key).substr(stem.size());
  if (stem == "links" && is_built_in(stem))
    return subscripted({model_.links.first, link_count_}, subscripts);
  const auto named = variables_.find(stem);
  if (named == variables_.end()) return std::nullopt;
  return subscripted(grid_of(*named->second), subscripts);
}

std::string SlotNames::hint(std::string_view name) const {
  if (name.starts_with("link(") && model_.has_links())
    return "a link is named by its ends, as " + slot_name(model_, model_.links.first) + " is";
  if (name.starts_with("together(") && model_.regions != Regions::None) {
    return model_.regions == Regions::Free ? "`together` takes two neighbours here"
                                           : "give the values or links that make the regions";
  }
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
    } else if (const std::size_t length = quoted ? 0 : call_length(text.substr(at))) {
      at += length - 1;
    }
  }
  return parts;
}

}  // namespace pzl

#include "verbs/long_run/choice_record.hpp"

#include <algorithm>

#include "engine/model/grid.hpp"
#include "engine/model/names.hpp"

namespace pzl {
namespace {

[[noreturn]] void refuse_choice(const JsonTree& record) {
  throw BadJson("it names " + record.compact() + ", which this puzzle does not have");
}

}  // namespace

ChoiceRecords::ChoiceRecords(const Model& model)
    : model_(model), covering_(placements_by_cell(model)) {
  for (CellId cell(0); cell < model.cells.size(); ++cell.index) cells_[model.cells[cell].at] = cell;
}

std::string ChoiceRecords::position(CellId cell) const {
  return point_json(model_, model_.cells[cell].at);
}

JsonObject ChoiceRecords::placement(PlacementId id) const {
  JsonObject json;
  json.text("piece", model_.texts[model_.pieces[model_.placements[id].piece].name]);
  json.list("cells", model_.cells_of(id), [&](CellId cell) { return position(cell); });
  const auto puts = [](const ShapeCell& cell) { return cell.put != ShapeCell::kNoValue; };
  if (std::ranges::none_of(model_.shape_of(id), puts)) return json;
  return json.list("puts", model_.shape_of(id), [&](const ShapeCell& cell) {
    return puts(cell) ? json_string(slot_value_name(model_, SlotId(0), cell.put)) : "null";
  });
}

std::string ChoiceRecords::write(const Choice& choice) const {
  JsonObject json;
  if (!model_.is_unknown(choice.slot)) {
    json.raw("cell", position(model_.covered_cell(choice.slot)));
    json.raw("under", choice.value == kBare ? "null" : placement(PlacementId(choice.value)).str());
  } else {
    if (model_.is_cell_value(choice.slot)) {
      json.raw("cell", position(CellId(choice.slot)));
    } else if (const PairSlots* pairs = model_.pairs_with(choice.slot)) {
      json.list(pairs == &model_.links ? "link" : "together", pairs->ends_of(choice.slot),
                [&](CellId end) { return position(end); });
    } else {
      json.text("var", slot_name(model_, choice.slot));
    }
    json.text("holds", slot_value_name(model_, choice.slot, choice.value));
  }
  if (choice.denied) json.boolean("not", true);
  return json.str();
}

Choice ChoiceRecords::read(const JsonTree& record) const {
  const bool denied =
      record.find("not") && record.at("not").as(JsonTree::Kind::Boolean).text == "true";
  if (record.find("under")) {
    const CellId cell = read_cell(record.at("cell"));
    return {model_.cover_slot(cell), read_cover(cell, record.at("under")), denied};
  }
  const SlotId unknown = read_unknown(record);
  return {unknown, read_value(unknown, record.at("holds").string()), denied};
}

CellId ChoiceRecords::read_cell(const JsonTree& record) const {
  std::vector<std::int64_t> at;
  for (const JsonTree& coordinate : record.list())
    at.push_back(Integer::parse(coordinate.compact()).value_or(INT64_MAX).small());
  at.resize(3);
  const auto cell = cells_.find({at[0], at[1], at[2]});
  if (cell == cells_.end()) refuse_choice(record);
  return cell->second;
}

SlotId ChoiceRecords::read_pair(const PairSlots& pairs, const JsonTree& ends) const {
  const std::vector<JsonTree>& cells = ends.list();
  const SlotId slot =
      cells.size() == 2 ? pairs.find(read_cell(cells[0]), read_cell(cells[1])) : SlotId();
  if (!slot.valid()) refuse_choice(ends);
  return slot;
}

SlotId ChoiceRecords::read_unknown(const JsonTree& record) const {
  if (const JsonTree* ends = record.find("link")) return read_pair(model_.links, *ends);
  if (const JsonTree* ends = record.find("together")) return read_pair(model_.joins, *ends);
  if (record.find("cell") && model_.has_values()) return SlotId(read_cell(record.at("cell")));
  const std::string& name = record.at("var").string();
  for (const Variable& variable : model_.variables) {
    if (!name.starts_with(variable.name)) continue;
    const std::optional<Grid> part =
        subscripted(grid_of(variable), std::string_view(name).substr(variable.name.size()));
    if (part && !part->is_list()) return part->first;
  }
  refuse_choice(record);
}

SlotValue ChoiceRecords::read_value(SlotId unknown, const std::string& name) const {
  const Domain& domain = model_.domain(unknown);
  const std::optional<Integer> value =
      domain.sort == Sort::Text
          ? Integer(std::ranges::find(model_.texts, name) - model_.texts.begin())
          : Integer::parse(name);
  if (!value || domain.find(*value) == kOpen) refuse_choice({JsonTree::Kind::String, name});
  return domain.find(*value);
}

SlotValue ChoiceRecords::read_cover(CellId cell, const JsonTree& record) const {
  if (!model_.has_pieces()) refuse_choice(record);
  if (record.kind == JsonTree::Kind::Null) return kBare;
  std::vector<CellId> cells;
  for (const JsonTree& at : record.at("cells").list()) cells.push_back(read_cell(at));
  for (const PlacementId id : covering_[cell]) {
    if (!std::ranges::equal(cells, model_.cells_of(id))) continue;
    if (read_back(placement(id)).compact(true) == record.compact(true)) return id;
  }
  refuse_choice(record);
}

}  // namespace pzl

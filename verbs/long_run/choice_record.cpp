#include "verbs/long_run/choice_record.hpp"

#include <algorithm>

#include "engine/model/names.hpp"

namespace pzl {
namespace {

[[noreturn]] void refuse_choice(const Record& record) {
  throw BadRecord("it names " + record.dump() + ", which this puzzle does not have");
}

}  // namespace

ChoiceRecords::ChoiceRecords(const Model& model)
    : model_(model), covering_(placements_by_cell(model)) {
  for (CellId cell(0); cell < model.cells.size(); ++cell.index) cells_[model.cells[cell].at] = cell;
}

Record ChoiceRecords::position(CellId cell) const {
  const Point at = model_.cells[cell].at;
  return model_.lattice.axes() == 3 ? Record::array({at.x, at.y, at.z})
                                    : Record::array({at.x, at.y});
}

Record ChoiceRecords::placement(PlacementId id) const {
  Record record = {{"piece", model_.texts[model_.pieces[model_.placements[id].piece].name]}};
  const Shape& shape = model_.shape_of(id);
  for (const CellId cell : model_.cells_of(id)) record["cells"].push_back(position(cell));
  const auto puts = [](const ShapeCell& cell) { return cell.put != ShapeCell::kNoValue; };
  if (std::ranges::none_of(shape, puts)) return record;
  for (const ShapeCell& cell : shape) {
    record["puts"].push_back(puts(cell) ? Record(slot_value_name(model_, SlotId(0), cell.put))
                                        : Record());
  }
  return record;
}

Record ChoiceRecords::write(const Choice& choice) const {
  Record record;
  if (!model_.is_unknown(choice.slot)) {
    record["cell"] = position(model_.covered_cell(choice.slot));
    record["under"] = choice.value == kBare ? Record() : placement(PlacementId(choice.value));
  } else {
    if (model_.has_values() && choice.slot < model_.cells.size()) {
      record["cell"] = position(CellId(choice.slot));
    } else {
      record["var"] = slot_name(model_, choice.slot);
    }
    record["holds"] = slot_value_name(model_, choice.slot, choice.value);
  }
  if (choice.denied) record["not"] = true;
  return record;
}

Choice ChoiceRecords::read(const Record& record) const {
  const bool denied = record.value("not", false);
  if (record.contains("under")) {
    const CellId cell = read_cell(record.at("cell"));
    return {model_.cover_slot(cell), read_cover(cell, record["under"]), denied};
  }
  const SlotId unknown = read_unknown(record);
  return {unknown, read_value(unknown, record.at("holds").get<std::string>()), denied};
}

CellId ChoiceRecords::read_cell(const Record& record) const {
  auto coordinates = record.get<std::vector<std::int64_t>>();
  coordinates.resize(3);
  const auto cell = cells_.find({coordinates[0], coordinates[1], coordinates[2]});
  if (cell == cells_.end()) refuse_choice(record);
  return cell->second;
}

SlotId ChoiceRecords::read_unknown(const Record& record) const {
  if (record.contains("cell") && model_.has_values()) return SlotId(read_cell(record["cell"]));
  const auto name = record.at("var").get<std::string>();
  const std::size_t bracket = name.rfind('[');
  for (const Variable& variable : model_.variables) {
    if (!variable.is_list && variable.name == name) return variable.first;
    if (!variable.is_list || bracket == std::string::npos ||
        variable.name != name.substr(0, bracket)) {
      continue;
    }
    const Integer index = read_count(name.substr(bracket + 1, name.size() - bracket - 2));
    if (index < variable.size) return SlotId(variable.first + index.small());
  }
  refuse_choice(record);
}

SlotValue ChoiceRecords::read_value(SlotId unknown, const std::string& name) const {
  const Domain& domain = model_.domain(unknown);
  const std::optional<Integer> value =
      domain.sort == Sort::Text
          ? Integer(std::ranges::find(model_.texts, name) - model_.texts.begin())
          : Integer::parse(name);
  if (!value || domain.find(*value) == kOpen) refuse_choice(name);
  return domain.find(*value);
}

SlotValue ChoiceRecords::read_cover(CellId cell, const Record& record) const {
  if (!model_.has_pieces()) refuse_choice(record);
  if (record.is_null()) return kBare;
  std::vector<CellId> cells;
  for (const Record& at : record.at("cells")) cells.push_back(read_cell(at));
  for (const PlacementId id : covering_[cell]) {
    if (!std::ranges::equal(cells, model_.cells_of(id))) continue;
    if (nlohmann::json(placement(id)) == nlohmann::json(record)) return id;
  }
  refuse_choice(record);
}

}  // namespace pzl

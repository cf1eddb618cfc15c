#include "show/explain/step_words.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "dsl/formats/dlx.hpp"
#include "engine/model/drawing.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/givens.hpp"
#include "engine/reasons/link_words.hpp"
#include "show/explain/phrases.hpp"
#include "show/results.hpp"

namespace pzl {
namespace {

std::string slot_value_json(const Model& model, SlotId unknown, SlotValue value) {
  const Domain& domain = model.domain(unknown);
  return value_json(model, domain.sort, domain.values[value]);
}

std::string cell_list_json(std::span<const CellId> cells) {
  return json_array(cells, [](CellId cell) { return json_number(cell); });
}

const std::string& piece_of(const Model& model, SlotValue placement) {
  return piece_name(model, model.placements[placement].piece);
}

// " (shaded)", if a cell that holds this number does not show it.
std::string look_note(const Model& model, const std::string& value) {
  using Style = Drawing::Style;
  const Domain& domain = model.domains[model.board_domain];
  for (const auto& [index, look] : drawing_of(model).values) {
    if (domain.sort == Sort::Text || value_name(model, domain.sort, domain.values[index]) != value)
      continue;
    return look.style == Style::Shaded   ? " (shaded)"
           : look.style == Style::Blank  ? " (blank)"
           : look.style == Style::Circle ? " (a circle)"
           : look.style == Style::Disc   ? " (a disc)"
                                         : " (" + look.sign + ")";
  }
  return "";
}

void add_placement_json(const Model& model, PlacementId placement, JsonObject& json) {
  json.raw("cells", cell_list_json(model.cells_of(placement)));
  const Shape& shape = model.shape_of(placement);
  const auto puts = [](const ShapeCell& cell) { return cell.put != ShapeCell::kNoValue; };
  if (std::ranges::none_of(shape, puts)) return;
  json.list("puts", shape, [&](const ShapeCell& cell) {
    return puts(cell) ? slot_value_json(model, SlotId(0), cell.put) : "null";
  });
}

}  // namespace

StepWords::StepWords(const Puzzle& puzzle, const Part& entries)
    : model_(puzzle.model),
      has_options_(puzzle.format == Format::Dlx),
      citations_(model_),
      covering_(placements_by_cell(model_)),
      is_gone_(model_.placements.size()),
      owners_(given_owners(model_)) {
  // An entry that names a cell's piece denies its other covers.
  std::vector<bool> is_named(model_.cells.size());
  for (const Choice& entry : entries) {
    if (!entry.denied || model_.is_unknown(entry.slot)) continue;
    note(entry);
    is_named[model_.covered_cell(entry.slot)] = true;
  }
  for (CellId cell(0); cell < is_named.size(); ++cell.index) {
    const auto left =
        std::ranges::find_if(covering_[cell], [&](PlacementId id) { return !is_gone_[id]; });
    if (is_named[cell] && left != covering_[cell].end())
      owners_[cell] = model_.placements[*left].piece;
  }
  for (PlacementId id(0); id < is_gone_.size(); ++id.index) {
    for (const CellId cell : model_.cells_of(id)) {
      if (owners_[cell].valid() && owners_[cell] != model_.placements[id].piece)
        is_gone_[id] = true;
    }
  }
  for (const Choice& entry : entries) note(entry);
}

void StepWords::take(const PathStep& step) {
  if (step.holds) note({step.slot, *step.holds});
  for (const SlotValue value : step.removed) note({step.slot, value, true});
}

void StepWords::note(Choice choice) {
  if (model_.is_unknown(choice.slot)) return;
  const auto clear = [&](CellId cell) {
    for (const PlacementId other : covering_[cell]) is_gone_[other] = true;
  };
  if (choice.value == kBare) {
    if (!choice.denied) clear(model_.covered_cell(choice.slot));
  } else if (choice.denied) {
    is_gone_[choice.value] = true;
  } else {
    for (const CellId cell : model_.cells_of(PlacementId(choice.value))) clear(cell);
  }
}

std::string StepWords::holding(SlotId unknown, const std::string& value) const {
  const std::string name = slot_name(model_, unknown);
  if (value == "0" || value == "1") {
    const bool is_one = value == "1";
    if (has_options_) {
      return fmt::format("{} {}", is_one ? "take" : "drop", lang::dlx_option_line(model_, unknown));
    }
    if (model_.joins.holds(unknown))
      return (is_one ? "there is no " : "there is a ") + border_name(model_, unknown);
    if (model_.links.holds(unknown) && (!is_one || model_.domain(unknown).values.size() <= 2))
      return name + (is_one ? " is drawn" : " is not drawn");
  }
  if (model_.is_cell_value(unknown))
    return fmt::format("{} holds {}{}", name, value, look_note(model_, value));
  return fmt::format("{} {} {}", name, model_.links.holds(unknown) ? "holds" : "is", value);
}

std::string StepWords::lacking(SlotId unknown, const std::vector<SlotValue>& values) const {
  const Domain& domain = model_.domain(unknown);
  const auto value = [&](std::size_t i) { return slot_value_name(model_, unknown, values[i]); };
  const auto number = [&](SlotValue at) { return domain.values[at]; };
  constexpr std::size_t kMostInProse = 9;
  const bool is_cell = model_.is_cell_value(unknown);
  return fmt::format(
      "{} cannot {} {}", slot_name(model_, unknown),
      is_cell || model_.links.holds(unknown) ? "hold" : "be",
      values.size() <= kMostInProse
          ? in_prose(values.size(), value, "or", kMostInProse)
          : "any of " + values_text(model_, domain.sort, mapped(values, number), 40));
}

std::string StepWords::covering(const std::string& piece, std::span<const CellId> cells) const {
  if (piece.empty()) return cell_name(model_, cells[0]) + " stays bare";
  const auto point = [&](CellId cell) { return point_name(model_, model_.cells[cell].at); };
  return fmt::format("piece {} lies on {}", piece, joined(cells, point, " "));
}

std::vector<std::string> StepWords::pieces_lost(const PathStep& step) const {
  std::vector<bool> is_settled(model_.pieces.size());
  for (const PlacementId cover : covering_[model_.covered_cell(step.slot)]) {
    if (!is_gone_[cover]) is_settled[model_.placements[cover].piece] = true;
  }
  std::vector<std::string> lost;
  for (const SlotValue cover : step.removed) {
    if (cover == kBare) {
      lost.emplace_back();
    } else if (!is_settled[model_.placements[cover].piece]) {
      is_settled[model_.placements[cover].piece] = true;
      lost.push_back(piece_of(model_, cover));
    }
  }
  return lost;
}

// Placements have long names, so of several only the pieces are named.
std::string StepWords::uncovering(const PathStep& step) const {
  std::vector<std::string> lost = pieces_lost(step), parts;
  const std::vector<SlotValue> others = filtered(step.removed, [&](SlotValue cover) {
    return cover != kBare && std::ranges::count(lost, piece_of(model_, cover)) == 0;
  });
  const auto any_of = [](const std::vector<std::string>& names) {
    return in_prose(
        names.size(), [&](std::size_t i) { return names[i]; }, "or", 20);
  };
  if (std::erase(lost, "") > 0) parts.emplace_back("stay bare");
  if (!lost.empty()) parts.push_back("be covered by " + any_of(lost));
  if (others.size() == 1) {
    parts.push_back("be covered by " + placement_name(model_, PlacementId(others[0])));
  } else if (!others.empty()) {
    std::vector<std::string> names =
        mapped(others, [&](SlotValue cover) { return piece_of(model_, cover); });
    names.erase(std::unique(names.begin(), names.end()), names.end());
    parts.push_back(fmt::format("take {} of the placements of {}", grouped_digits(others.size()),
                                any_of(names)));
  }
  return fmt::format("{} cannot {}", slot_name(model_, step.slot),
                     joined(parts, std::identity(), ", nor "));
}

std::string StepWords::sentence(const PathStep& step) const {
  if (model_.is_unknown(step.slot)) {
    return step.holds ? holding(step.slot, slot_value_name(model_, step.slot, *step.holds))
                      : lacking(step.slot, step.removed);
  }
  if (!step.holds) return uncovering(step);
  const CellId cell = model_.covered_cell(step.slot);
  if (*step.holds == kBare) return covering("", {&cell, 1});
  return covering(piece_of(model_, *step.holds), model_.cells_of(PlacementId(*step.holds)));
}

std::string StepWords::sentence(const PositionEntry& entry) const {
  if (entry.is_hidden) return lacking(entry.slot, mapped(entry.choices, &Choice::value));
  return model_.is_unknown(entry.slot) ? holding(entry.slot, one_line(entry.holds, 60))
                                       : covering(entry.holds, entry.cells);
}

std::string StepWords::json(const PathStep& step) const {
  const auto value = [&](SlotValue at) { return slot_value_json(model_, step.slot, at); };
  const auto placement = [&](SlotValue cover) {
    JsonObject json;
    add_placement_json(model_, PlacementId(cover), json.text("piece", piece_of(model_, cover)));
    return json.str();
  };
  JsonObject json("step");
  json.text("of", slot_name(model_, step.slot));
  if (model_.is_unknown(step.slot)) {
    step.holds ? json.raw("holds", value(*step.holds)) : json.list("removed", step.removed, value);
  } else if (!step.holds) {
    json.list("removed", pieces_lost(step), json_string);
    json.list("placements", filtered(step.removed, [](SlotValue at) { return at != kBare; }),
              placement);
  } else if (*step.holds == kBare) {
    json.text("holds", "").raw("cells", cell_list_json({{model_.covered_cell(step.slot)}}));
  } else {
    json.text("holds", piece_of(model_, *step.holds));
    add_placement_json(model_, PlacementId(*step.holds), json);
  }
  json.list("because", step.because,
            [&](Reason reason) { return citation_json(citations_.of(reason)).str(); });
  json.number("size", step.because.size()).text("technique", technique_name(step.technique));
  return json.text("text", sentence(step)).line();
}

std::string StepWords::json(const PositionEntry& entry) const {
  const auto value = [&](Choice choice) {
    return slot_value_json(model_, entry.slot, choice.value);
  };
  JsonObject json;
  json.text("of", slot_name(model_, entry.slot));
  if (entry.is_hidden) return json.list("removed", entry.choices, value).str();
  if (!model_.is_unknown(entry.slot))
    return json.text("holds", entry.holds).raw("cells", cell_list_json(entry.cells)).str();
  // A word that is none of the values has choices that contradict each other.
  if (entry.choices.size() == 1) return json.raw("holds", value(entry.choices[0])).str();
  const std::optional<Integer> number = Integer::parse(entry.holds);
  return (number ? json.number("holds", *number) : json.text("holds", entry.holds)).str();
}

}  // namespace pzl

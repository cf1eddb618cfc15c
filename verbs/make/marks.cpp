#include "verbs/make/marks.hpp"

#include <algorithm>

#include "dsl/text/form.hpp"
#include "engine/model/names.hpp"

namespace pzl::making {
namespace {

std::string mark_for(const Model& model, bool is_text, const Integer& value) {
  if (!is_text) return value.str();
  const std::string& text = model.texts[value.small()];
  return can_be_mark(text) && text != "?" ? text : "";
}

}  // namespace

std::string value_mark(const Model& model, const Assignment& solution, CellId cell) {
  const Domain& domain = model.domains[model.board_domain];
  return mark_for(model, domain.sort == Sort::Text, domain.values[solution[cell]]);
}

std::string piece_mark(const Model& model, const Assignment& solution, CellId cell) {
  const SlotValue cover = solution[model.cover_slot(cell)];
  if (cover == kBare) return "";
  const std::string& name = piece_name(model, model.placements[cover].piece);
  const std::optional<Integer> number = Integer::parse(name);
  const bool reads_back = number ? number->str() == name && *number != 0 : can_be_mark(name);
  return reads_back && name != "?" && !is_value_mark(model, name) ? name : "";
}

const MarkSurvey::Reading* reading_in(const MarkSurvey::Use& clue,
                                      const std::vector<Integer>& values) {
  for (const MarkSurvey::Reading& reading : clue.readings) {
    if (values[reading.is_defined] != 0) return &reading;
  }
  return nullptr;
}

std::string clue_mark(const Model& model, const MarkSurvey::Use& clue,
                      const std::vector<Integer>& values) {
  const MarkSurvey::Reading* reading = reading_in(clue, values);
  return reading ? mark_for(model, reading->is_text, values[reading->value]) : "";
}

bool is_value_mark(const Model& model, std::string_view mark) {
  if (!model.has_values()) return false;
  const Domain& domain = model.domains[model.board_domain];
  const std::optional<Integer> number = Integer::parse(mark);
  if (domain.sort != Sort::Text) return number && domain.find(*number) != kOpen;
  return !number && std::ranges::any_of(domain.values, [&](const Integer& value) {
    return model.texts[value.small()] == mark;
  });
}

bool is_piece_mark(const Model& model, std::string_view mark) {
  const auto is_named = [&](const Piece& piece) { return model.texts[piece.name] == mark; };
  return std::ranges::any_of(model.pieces, is_named) && !is_value_mark(model, mark);
}

}  // namespace pzl::making

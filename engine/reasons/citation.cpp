#include "engine/reasons/citation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/givens.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {

std::string Citation::title() const { return label.empty() ? text : fmt::format("\"{}\"", label); }

std::string Citation::brief() const {
  if (place.line == 0) return title();
  return fmt::format("{} ({}line {}{}{})", title(), in_main_file ? "" : file + ", ", place.line,
                     bindings.empty() ? "" : ", with ", bindings);
}

Span domain_span(const Model& model, SlotId unknown) {
  if (model.is_cell_value(unknown)) return model.values_span;
  if (const PairSlots* pairs = model.pairs_with(unknown)) return pairs->span;
  return std::ranges::upper_bound(model.variables, unknown, {}, &Variable::first)[-1].span;
}

Citation Citations::at(Span span) const {
  Citation citation;
  if (!span.file.valid()) return citation;
  citation.file = model_.files[span.file].name;
  citation.place = sources_.locate(span);
  citation.in_main_file = span.file == 0;
  return citation;
}

Citation Citations::demand(std::string_view kind, Span span, std::string text) const {
  Citation citation = at(span);
  citation.kind = kind;
  citation.text = std::move(text);
  return citation;
}

Citation Citations::of(RuleId id) const {
  const Rule& rule = model_.rules[id];
  if (rule.kind == Rule::Kind::Cut)
    return demand("regions", rule.span, "no border may lie inside a region");
  std::string text = one_line(sources_.text(rule.span), 120);
  if (const std::optional<Choice> given = given_choice(model_, rule)) {
    text = fmt::format("{} = {}", slot_name(model_, given->slot),
                       slot_value_name(model_, given->slot, given->value));
  } else if (const Clue* clue = clue_of(model_, id)) {
    text = fmt::format("{}(cell{}) == {}", model_.texts[clue->function],
                       point_name(model_, clue->at), one_line(clue->mark, 60));
  } else if (text.empty() || given_piece(model_, rule)) {
    text = expression_text(model_, rule.holds);
  }
  Citation citation = is_given(rule) ? demand("given", rule.span, "given " + text)
                                     : demand("rule", rule.span, text);
  citation.label = model_.texts[rule.label];
  citation.bindings = one_line(bindings_text(model_, rule.context), 160);
  return citation;
}

Citation Citations::of(const Constraint& constraint) const {
  Citation citation = of(constraint.rule);
  const Rule& first = model_.rules[constraint.rule];
  ContextId shared = first.context;
  for (const RuleId id : constraint.gathered_from) {
    if (model_.rules[id].label != first.label) citation.label.clear();
    // A context comes after those round it.
    ContextId own = model_.rules[id].context;
    while (own != shared && own.valid() && shared.valid()) {
      ContextId& later = own < shared ? shared : own;
      later = model_.contexts[later].outer;
    }
    if (own != shared) shared = {};
  }
  citation.bindings = one_line(bindings_text(model_, shared), 160);
  return citation;
}

std::string Citations::gathering(const Constraint& constraint) const {
  const std::vector<RuleId>& rules = constraint.gathered_from;
  if (rules.size() < 2) return "";
  std::vector<std::pair<FileId, std::uint32_t>> starts = mapped(rules, [&](RuleId id) {
    return std::pair(model_.rules[id].span.file, model_.rules[id].span.begin);
  });
  sort_unique(starts);
  std::vector<std::string> lines;
  for (const auto& [file, begin] : starts) {
    const Citation place = at({file, begin, begin});
    const std::string line =
        fmt::format("{}{}", place.place.line, place.in_main_file ? "" : " of " + place.file);
    if (lines.empty() || lines.back() != line) lines.push_back(line);
  }
  std::string text = ", from " + counted(rules.size(), "rule");
  if (lines.size() == 1) return text;
  return text + " on lines " + in_prose(lines.size(), [&](std::size_t i) { return lines[i]; });
}

Citation Citations::of(Reason reason) const {
  const std::uint32_t index = reason.index;
  switch (reason.kind) {
    case Reason::Kind::Rule:
      return of(RuleId(index));
    case Reason::Kind::Tile: {
      const Domain& tiles = model_.domains[model_.board_domain];
      return demand("tiles", model_.values_span,
                    fmt::format("tile {} must be used {}",
                                value_name(model_, tiles.sort, tiles.values[index]),
                                how_often(model_.tiles[index])));
    }
    case Reason::Kind::Cover:
      return demand("cover", model_.board_span,
                    fmt::format("{} must be covered {}once", cell_name(model_, CellId(index)),
                                model_.cells[index].optional ? "at most " : ""));
    case Reason::Kind::Copies:
      return demand("copies", model_.pieces[index].span,
                    fmt::format("piece {} must be used {}", piece_name(model_, PieceId(index)),
                                uses_text(model_.pieces[index])));
    case Reason::Kind::Put:
      return demand("put", model_.values_span,
                    cell_name(model_, CellId(index)) + " must hold what its piece puts there");
    case Reason::Kind::Value:
      break;
  }
  const SlotId slot(index);
  if (!model_.is_unknown(slot)) return of({Reason::Kind::Cover, model_.covered_cell(slot)});
  return demand("value", domain_span(model_, slot),
                slot_name(model_, slot) + " must hold one of its values");
}

}  // namespace pzl

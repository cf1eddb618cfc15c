
#include <fmt/core.h>

#include <algorithm>

#include "base/mapped.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "show/answers/forms.hpp"
#include "show/json_tree.hpp"

namespace pzl {
namespace {

// The parser rounds integers past 64 bits, so every long run of digits is put in quotes first.
std::string with_long_numbers_quoted(std::string_view json) {
  constexpr std::size_t kSafeDigits = 18;
  std::string text;
  bool in_string = false;
  for (std::size_t at = 0; at < json.size();) {
    const std::size_t digits =
        std::min(json.find_first_not_of("-0123456789", at), json.size()) - at;
    const std::size_t length = std::max<std::size_t>(digits, json[at] == '\\' ? 2 : 1);
    const std::string_view quote = !in_string && digits > kSafeDigits ? "\"" : "";
    text.append(quote).append(json.substr(at, length)).append(quote);
    if (json[at] == '"') in_string = !in_string;
    at += length;
  }
  return text;
}

class JsonAnswerReader {
 public:
  JsonAnswerReader(Span where, const SlotNames& names, AnswerDraft& draft)
      : where_(where), names_(names), draft_(draft), model_(draft.model()) {}

  void read(const JsonTree& solution) {
    const Entries values = list(solution, "values");
    const std::size_t cells = model_.has_values() ? model_.cells.size() : 0;
    if (!values.empty() && cells > 0 && !has_visible_values(model_))
      refuse_helpers(where_, "the board's values are helpers");
    if (!values.empty() && values.size() != cells) {
      lang::fail_at(where_, fmt::format("this solution has {}, but the board holds {}",
                                        counted(values.size(), "value"), grouped_digits(cells)));
    }
    for (std::size_t cell = 0; cell < values.size(); ++cell) set(SlotId(cell), values[cell]);
    if (const JsonTree* vars = solution.find("vars"); vars && vars->kind != Kind::Null) {
      if (vars->kind < Kind::List) read_variable("", *vars);
      for (const JsonTree& entry : vars->entries) read_variable(entry.key, entry);
    }
    read_links(list(solution, "links"));
    read_regions(list(solution, "regions"));
    if (solution.find("placements")) read_placements(list(solution, "placements"));
    if (solution.find("options")) read_options(list(solution, "options"));
  }

 private:
  using Kind = JsonTree::Kind;
  using Entries = std::span<const JsonTree>;

  Entries list(const JsonTree& object, const char* key) const {
    const JsonTree* found = object.find(key);
    if (!found) return {};
    if (found->kind != Kind::List) lang::fail_at(where_, fmt::format("\"{}\" is not a list", key));
    return found->entries;
  }

  const std::string& word(const JsonTree& value) const {
    if (value.kind >= Kind::List)
      lang::fail_at(where_, "a list stands where a number or a string belongs");
    return value.text;
  }

  void set(SlotId unknown, const JsonTree& value) {
    if (value.kind == Kind::Null) return draft_.leave_open();
    draft_.set_value(unknown, word(value), where_);
  }

  void read_variable(const std::string& name, const JsonTree& value) {
    const Entries values = value.kind == Kind::List ? value.entries : Entries(&value, 1);
    const std::optional<Grid> grid = names_.find_var(name);
    const std::vector<SlotId> slots = names_.find(name);
    if (!slots.empty() && model_.is_helper(slots[0]))
      refuse_helpers(where_, in_quotes(name) + " is a helper");
    const bool has_rows = grid && grid->lengths.size() > 1;
    if (has_rows && values.size() == grid->lengths[0]) {
      for (std::size_t i = 0; i < values.size(); ++i)
        read_variable(fmt::format("{}[{}]", name, i), values[i]);
      return;
    }
    if (has_rows || slots.size() != values.size() ||
        !std::ranges::all_of(slots, [&](SlotId slot) { return model_.is_unknown(slot); })) {
      lang::fail_at(where_, fmt::format("the puzzle has no var {} of this size", in_quotes(name)));
    }
    for (std::size_t i = 0; i < slots.size(); ++i) set(slots[i], values[i]);
  }

  void read_links(Entries links) {
    if (links.empty()) return;
    const std::size_t count = model_.links.ends.size();
    if (count > 0 && !has_visible_links(model_)) refuse_helpers(where_, "the links are helpers");
    if (links.size() != count) {
      lang::fail_at(where_, fmt::format("this solution has {}, but the puzzle has {}",
                                        counted(links.size(), "link"), grouped_digits(count)));
    }
    for (std::size_t link = 0; link < count; ++link) set(model_.links.slot(link), links[link]);
  }

  void read_regions(Entries regions) {
    const auto indices = [&](const JsonTree& region) {
      if (region.kind != Kind::List) lang::fail_at(where_, "a region is a list of cell numbers");
      return mapped(region.entries, [&](const JsonTree& at) { return std::string_view(word(at)); });
    };
    draft_.set_regions(mapped(regions, indices), where_);
  }

  CellId cell(const JsonTree& index) const {
    if (index.kind != Kind::Whole || std::stoull(index.text) >= model_.cells.size()) {
      lang::fail_at(where_, fmt::format("the board has no cell number {}", in_quotes(word(index))));
    }
    return CellId(std::stoull(index.text));
  }

  // What a placement puts on a cell is that cell's value, so the two must agree.
  void read_puts(Entries puts, Entries cells) {
    if (!puts.empty() && puts.size() != cells.size()) {
      lang::fail_at(where_, R"("puts" needs one entry for each of the "cells")");
    }
    for (std::size_t i = 0; i < puts.size(); ++i) {
      if (puts[i].kind == Kind::Null) continue;
      if (!has_visible_values(model_)) lang::fail_at(where_, "this board holds no values to put");
      set(SlotId(cell(cells[i]).index), puts[i]);
    }
  }

  void read_placements(Entries placements) {
    if (model_.helper_pieces && !placements.empty())
      refuse_helpers(where_, "the pieces are helpers");
    if (!has_visible_pieces(model_)) {
      if (!placements.empty())
        lang::fail_at(where_, "this solution has pieces, but the puzzle has none");
      return;
    }

    for (std::size_t copy = 0; copy < placements.size(); ++copy) {
      const JsonTree& placement = placements[copy];
      const Entries cells = list(placement, "cells");
      if (!placement.find("piece") || cells.empty()) {
        lang::fail_at(where_, R"(a placement needs a "piece" and its "cells")");
      }
      for (const JsonTree& index : cells) {
        draft_.set_piece(cell(index), word(placement.at("piece")), std::to_string(copy), true);
      }
      read_puts(list(placement, "puts"), cells);
    }
    draft_.leave_the_rest_bare();
  }

  void read_options(Entries options) {
    const auto number = [&](const JsonTree& at) { return Integer::parse(word(at)).value_or(0); };
    take_options(mapped(options, number), where_, draft_);
  }

  Span where_;
  const SlotNames& names_;
  AnswerDraft& draft_;
  const Model& model_;
};

}  // namespace

bool read_json_answer(std::string_view json, Span where, const SlotNames& names,
                      AnswerDraft& draft) {
  const std::optional<JsonTree> tree = parse_json_object(with_long_numbers_quoted(json));
  if (!tree) lang::fail_at(where, "this is not a JSON object", "write one object to a line");
  if (tree->find("type") && !tree->has("type", "solution")) return tree->has("count", "0");
  JsonAnswerReader(where, names, draft).read(*tree);
  return false;
}

void take_options(const std::vector<Integer>& numbers, Span where, AnswerDraft& draft,
                  bool leaves_others_open) {
  std::vector<bool> taken(draft.model().unknowns.size());
  for (const Integer& number : numbers) {
    if (number < 1 || number > taken.size()) {
      lang::fail_at(where, fmt::format("the options are numbered from 1 to {}", taken.size()));
    }
    if (taken[number.small() - 1])
      lang::fail_at(where, fmt::format("option {} is taken twice", number.str()));
    taken[number.small() - 1] = true;
  }
  for (SlotId option(0); option < taken.size(); ++option.index) {
    if (taken[option] || !leaves_others_open)
      draft.set_value(option, taken[option] ? "1" : "0", where);
  }
  if (leaves_others_open) draft.leave_open();
}

}  // namespace pzl

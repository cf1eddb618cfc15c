
#include <fmt/core.h>

#include <algorithm>

#include "base/mapped.hpp"
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "show/answers/forms.hpp"

namespace pzl {
namespace {

// Takes off the stars or brackets that point a value out, and the quotes, in which `""` is a quote.
std::string bare_word(std::string_view word) {
  for (const auto& [opening, closing] :
       {std::array<std::string_view, 2>{"*", "*"}, brackets_for(Stress::Cited, false),
        brackets_for(Stress::Cited, true)}) {
    if (word.size() > 2 * opening.size() && word.starts_with(opening) && word.ends_with(closing))
      word = word.substr(opening.size(), word.size() - 2 * opening.size());
  }
  if (word.size() < 2 || !word.starts_with('"') || !word.ends_with('"')) return std::string(word);
  std::string text;
  for (std::size_t at = 1; at + 1 < word.size(); at += word[at] == '"' ? 2 : 1) text += word[at];
  return text;
}

// Where the value at the front of `text` ends, if another assignment follows it after a space.
std::size_t value_end(std::string_view text) {
  std::size_t next_equals = 0;
  for (bool quoted = false; next_equals < text.size(); ++next_equals) {
    if (text[next_equals] == '"') quoted = !quoted;
    if (text[next_equals] == '=' && !quoted) break;
  }
  if (next_equals == text.size()) return text.size();
  const std::string_view before = without_margins(text.substr(0, next_equals));
  // The next name may end in brackets that hold spaces, and further brackets.
  std::size_t opening = before.size();
  for (int depth = 0; before.ends_with(')') && opening > 0;) {
    --opening;
    depth += before[opening] == ')' ? 1 : before[opening] == '(' ? -1 : 0;
    if (depth == 0) break;
  }
  return std::min(before.find_last_of(" \t", opening), text.size());
}

class AssignmentReader {
 public:
  AssignmentReader(std::string_view line, Span where, const SlotNames& names, AnswerDraft& draft)
      : line_(line), where_(where), names_(names), draft_(draft) {}

  void read() {
    for (std::string_view rest : comma_separated(line_)) {
      while (!rest.empty()) {
        const std::size_t equals = rest.find('=');
        if (equals == std::string_view::npos) {
          lang::fail_at(span_of(rest), "expected `name = value`",
                        "write a list as `q = [1, 2, 3]`");
        }
        const std::string_view after = without_margins(rest.substr(equals + 1));
        const std::size_t end = value_end(after);
        assign(without_margins(rest.substr(0, equals)), without_margins(after.substr(0, end)));
        rest = without_margins(after.substr(end));
      }
    }
  }

 private:
  Span span_of(std::string_view part) const { return lang::span_in(line_, part, where_); }

  void assign(std::string_view name, std::string_view value) {
    if (name == "regions" && names_.is_built_in(name)) return assign_regions(value);
    std::optional<Grid> grid = names_.find_var(name);
    if (!grid) {
      const std::vector<SlotId> slots = names_.find(name);
      if (slots.empty()) {
        lang::fail_at(span_of(name),
                      fmt::format("the puzzle has no {} {}",
                                  name.starts_with("link(")       ? "link"
                                  : name.starts_with("together(") ? "place for a border at"
                                                                  : "cell or var",
                                  in_quotes(name)),
                      names_.hint(name));
      }
      grid = {draft_.model().is_helper(slots[0]) ? slots.back() : slots[0], {}};
    }
    if (grid->size() > 0 && draft_.model().is_helper(SlotId(grid->first)))
      refuse_helpers(span_of(name), in_quotes(name) + " is a helper");
    if (value.empty())
      lang::fail_at(span_of(name), in_quotes(name) + " has no value", "write `?` to leave it open");
    fill(*grid, name, value);
  }

  void assign_regions(std::string_view value) {
    if (value == "?") return draft_.leave_open();
    const auto entries = [&](std::string_view list) {
      if (!list.starts_with('[') || !list.ends_with(']')) {
        lang::fail_at(span_of(list), "expected a list",
                      "write `regions = [[0, 1], [2, 3]]`, with the cells' numbers in board order");
      }
      return comma_separated(list.substr(1, list.size() - 2));
    };
    draft_.set_regions(mapped(entries(value), entries), span_of(value));
  }

  void fill(Grid grid, std::string_view name, std::string_view value) {
    if (!grid.is_list()) return set(grid.first, value);
    if (value == "?") return draft_.leave_open();
    const std::size_t length = grid.lengths[0];
    const bool has_rows = grid.lengths.size() > 1;
    const bool bracketed = value.starts_with('[') && value.ends_with(']');
    const std::string_view inside = bracketed ? value.substr(1, value.size() - 2) : value;
    std::vector<std::string_view> entries;
    if (!without_margins(inside).empty()) entries = comma_separated(inside);
    if (!has_rows && length != 1 && entries.size() == 1) entries = split(inside, ' ');
    if (entries.size() != length) {
      lang::fail_at(span_of(value),
                    fmt::format("{} takes {}, not {}", in_quotes(name),
                                counted(length, has_rows ? "list" : "value"), entries.size()));
    }
    for (std::size_t i = 0; i < length; ++i)
      fill(grid[i], has_rows ? fmt::format("{}[{}]", name, i) : "", entries[i]);
  }

  void set(SlotId slot, std::string_view value) {
    const Model& model = draft_.model();
    if (bare_word(value) == "?" && value.find('"') == value.npos) return draft_.leave_open(slot);
    if (model.is_unknown(slot)) return draft_.set_value(slot, bare_word(value), span_of(value));
    draft_.set_piece(model.covered_cell(slot), value == "." ? "" : bare_word(value), "", false);
  }

  std::string_view line_;
  Span where_;
  const SlotNames& names_;
  AnswerDraft& draft_;
};

}  // namespace

bool is_assignment(std::string_view line, const SlotNames& names, const AnswerWords& words) {
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos) return false;
  const std::string_view name = without_margins(line.substr(0, equals));
  if (name.empty() || !starts_name(character_at(name, 0).code)) return false;
  return !words.has_equals_sign() || !names.find(name).empty() || names.is_built_in(name);
}

void read_assignments(std::string_view line, Span where, const SlotNames& names,
                      AnswerDraft& draft) {
  AssignmentReader(line, where, names, draft).read();
}

void read_placement(std::string_view line, Span where, const SlotNames& names, AnswerDraft& draft) {
  if (draft.model().helper_pieces) refuse_helpers(where, "the pieces are helpers");
  constexpr std::string_view kOn = " on ";
  const std::size_t on = line.rfind(kOn);
  const std::string piece = draft.words().text(without_margins(line.substr(0, on)));
  for (const std::string_view point : split(without_margins(line.substr(on + kOn.size())), ')')) {
    const std::string name = fmt::format("cell{})", without_margins(point));
    const std::vector<SlotId> slots = names.find(name);
    if (slots.empty()) lang::fail_at(where, "the board has no " + name);
    draft.set_piece(draft.model().covered_cell(slots.back()), piece, std::to_string(where.begin),
                    true);
  }
}

}  // namespace pzl

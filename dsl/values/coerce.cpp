#include "dsl/values/coerce.hpp"

#include <fmt/core.h>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/describe.hpp"
#include "dsl/values/links.hpp"
#include "dsl/values/nodes.hpp"
#include "dsl/values/operations.hpp"

namespace pzl::lang {
namespace {

void need_constant(const Value& value, std::string_view role) {
  if (value.is_celllike()) {
    fail(fmt::format("{} must be constant, but a cell stands for the unknown value on it", role),
         "for the cell's clue write `.mark`; for its position, `.x` and `.y`");
  }
  if (value.is<Term>() || value.is<Claim>() || value.is<Link>() || value.is<SelectionPtr>()) {
    fail(fmt::format("{} must be constant, but this depends on unknowns", role),
         value.is<Claim>() ? "to make a rule depend on unknowns, write `require a implies b`" : "");
  }
}

}  // namespace

void fail_kind(const Session& session, std::string_view wanted, const Value& found,
               std::string help) {
  if (found.is<SiftedPtr>()) {
    help =
        "such a list can be shown, looped over, or given to `len`, `count`, `sum`, `product`, "
        "`min`, `max`, `all` or `any`";
  }
  const bool shown = found.is_plain() && !found.is<bool>();
  fail(fmt::format("expected {}, found {}{}", wanted, kind_of(session, found),
                   shown ? ": " + brief(session, found) : ""),
       std::move(help));
}

Value as_scalar(Session& session, const Value& value) {
  if (value.is_listlike() || value.is<SiftedPtr>()) fail_kind(session, "a single value", value);
  if (const Place* place = value.as<Place>()) return value_on(session, *place);
  if (const Link* link = value.as<Link>()) return value_of_link(session, *link);
  return value.is<SelectionPtr>() ? settle(session, *value.get<SelectionPtr>()) : value;
}

Value as_number(Session& session, const Value& value) {
  if (value.is_listlike()) {
    fail_kind(session, "a number", value, "`sum(list)` or `number(list)` makes a number of a list");
  }
  Value scalar = as_scalar(session, value);
  if (scalar.is<Text>()) {
    fail_kind(session, "a number", scalar,
              R"(`int(s)` reads a string as a number, and f"{a}{b}" joins strings)");
  }
  if (scalar.is<Term>() && scalar.get<Term>().is_text != session.no) {
    fail_kind(session, "a number", scalar, "strings have only `==`, `!=` and `in`");
  }
  return scalar;
}

bool stands_for_truth(const Session& session, const Value& value) {
  if (const Term* term = value.as<Term>()) return term->is_truth;
  if (value.is<Link>()) return session.links->are_truths;
  if (!value.is_celllike()) return value.is_truth();
  // The `values` line may come later. Asking for the cell's value then has the file expanded again.
  return session.foresight.board_truths || !session.model.has_values();
}

Value as_truth(Session& session, const Value& value) {
  if (value.is_truth()) return value;
  if (stands_for_truth(session, value)) {
    const Term term = term_of(session, value);
    return Claim{all_node(session, {term.defined, equal_node(session, term.top, session.one)})};
  }
  fail_kind(session, "a truth value", value,
            value.is_listlike() ? "`all(list)` or `any(list)` makes one truth value of a list"
                                : "compare it with something, as in `x == 1` or `x != 0`");
}

NodeId truth_node(Session& session, const Value& value) {
  if (const bool* truth = value.as<bool>()) return *truth ? session.yes : session.no;
  return as_truth(session, value).get<Claim>().holds;
}

bool constant_truth(Session& session, const Value& value, std::string_view role) {
  need_constant(as_truth(session, value), role);
  return value.get<bool>();
}

Integer constant_integer(const Session& session, const Value& value, std::string_view role) {
  if (const Integer* number = value.as<Integer>()) return *number;
  if (const bool* truth = value.as<bool>()) return *truth ? 1 : 0;
  need_constant(value, role);
  if (value.is<RatioPtr>()) {
    fail_undefined(
        fmt::format("{} must be a whole number, but this is {}", role, brief(session, value)),
        "`/` gives the exact fraction; `//` rounds down");
  }
  fail_kind(session, fmt::format("a number as {}", role), value);
}

Text constant_text(const Session& session, const Value& value, std::string_view role) {
  if (const Text* text = value.as<Text>()) return *text;
  need_constant(value, role);
  fail_kind(session, fmt::format("a string as {}", role), value);
}

Key constant_key(const Session& session, const Value& value, std::string_view role) {
  if (std::optional<Key> key = key_of(value)) return *std::move(key);
  if (value.is<ListPtr>()) {
    fail_kind(session, fmt::format("an integer or a string as {}", role), value,
              "a range is already a list: write `1..9`, not `[1..9]`; join lists with `+`");
  }
  return {false, constant_integer(session, value, role)};
}

Integer constant_count(const Session& session, const Value& value, std::string_view role,
                       int least) {
  Integer count = constant_integer(session, value, role);
  if (count < least) {
    fail(fmt::format("{} must be at least {}, but this is {}", role, least, with_commas(count)));
  }
  return count;
}

std::optional<Key> key_of(const Value& value) {
  if (const Integer* number = value.as<Integer>()) return Key{false, *number};
  if (const bool* truth = value.as<bool>()) return Key{false, *truth ? 1 : 0};
  if (const Text* text = value.as<Text>()) return Key{true, text->id.index};
  return std::nullopt;
}

Value value_of(const Key& key) {
  if (key.is_text) return Text{TextId(key.number.small())};
  return key.number;
}

ListPtr as_list(Session& session, const Value& value) {
  if (const ListPtr* list = value.as<ListPtr>()) {
    check_on_lattice(session, **list);
    return *list;
  }
  if (value.is_listlike()) return settle(session, *value.get<SelectionPtr>()).get<ListPtr>();
  fail_kind(session, "a list", value,
            value.is<Text>() ? "`picture(s)` gives the cells of a string, `s[i]` a character"
                             : "a list is written `[1, 2, 3]` or `1..3`");
}

ListPtr entries_of(Session& session, const Value& value) {
  ListPtr list = as_list(session, value);
  session.budget.work(list->size());
  return list;
}

ListPtr letters_of(Session& session, TextId text) {
  ListPtr& letters = session.remembered[fmt::format("letters {}", text.index)];
  if (!letters) {
    const std::string whole = session.text(text);
    ListBuilder list(session.budget);
    for (std::size_t at = 0, size = 0; at < whole.size(); at += size) {
      size = glyph_size(whole, at);
      list.add(Text{session.intern(std::string_view(whole).substr(at, size))});
    }
    letters = list.finish();
  }
  return letters;
}

Place as_cell(const Session& session, const Value& value) {
  if (const Place* place = value.as<Place>()) return *place;
  fail_kind(session, "a cell", value);
}

ListPtr as_cells(Session& session, const Value& value) {
  if (const Text* text = value.as<Text>()) return as_list(session, picture_of(session, *text));
  if (value.is<Place>()) return list_of(session.budget, {value});
  if (!value.is<ListPtr>()) {
    fail_kind(session, "cells", value,
              value.is_truth() ? "to make this a rule, put `require` first"
                               : "cells come from a picture, or from a call such as `box(3, 3)`");
  }
  ListPtr list = as_list(session, value);
  if (list->has_only_cells()) return list;
  std::size_t odd = 0;
  while ((*list)[odd].is<Place>()) ++odd;
  fail(fmt::format("expected cells, but entry {} of this list is {}", odd,
                   kind_of(session, (*list)[odd])),
       (*list)[odd].is<ListPtr>() ? "`flatten` joins lists of cells; `cell(x, y)` makes a cell"
                                  : "");
}

}  // namespace pzl::lang

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "base/hash.hpp"
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/limits.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"
#include "dsl/values/describe.hpp"
#include "dsl/values/inspector.hpp"
#include "engine/model/grid.hpp"

namespace pzl::lang {
namespace {

bool is_valid_name(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const Character next = character_at(text, at);
    if (!(at == 0 ? starts_name(next.code) : continues_name(next.code))) return false;
    at += next.size;
  }
  return !text.empty() && std::ranges::find(kReservedWords, text) == kReservedWords.end();
}

// Stops at the first cell too many, without sorting them all.
void check_board_size(const List& cells) {
  if (cells.size() <= limits::kBoardCells) return;
  std::unordered_set<Point, PointHash> seen;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    seen.insert(cells.cell(i).at());
    if (seen.size() > limits::kBoardCells) refuse_over("the board", limits::kBoardCells, "cell");
  }
}

std::string typed_mark(Session& session, Place place) {
  const Mark& mark = session.marks[place.mark];
  std::string typed = mark.span.file.valid() ? std::string(session.source(mark.span))
                                             : bare_literal(session, mark.value);
  session.budget.hold(2 * typed.size());
  return typed;
}

Domain read_domain(Session& session, const List& list) {
  Domain domain;
  session.budget.work(8 * list.size());
  for (const Value& entry : list) {
    const Key key = constant_key(session, entry, "a value");
    const Sort sort = key.is_text ? Sort::Text : Sort::Number;
    if (!domain.values.empty() && sort != domain.sort) {
      fail(fmt::format("values must be all integers or all strings, but these have {} and {}",
                       brief(session, list[0]), brief(session, entry)));
    }
    domain.sort = sort;
    domain.values.push_back(key.number);
  }
  if (!std::ranges::is_sorted(domain.values)) std::ranges::sort(domain.values);
  domain.values.erase(std::unique(domain.values.begin(), domain.values.end()), domain.values.end());
  if (domain.values.size() > limits::kValues) refuse_over("an unknown", limits::kValues, "value");
  return domain;
}

// Of an Unknown node. An empty row counts as an unknown, since it is printed with each solution.
std::vector<std::uint32_t> read_lengths(Evaluator& evaluator, const Syntax& target) {
  if (target.count - 1 > limits::kNesting) {
    evaluator.session.here = target.span;
    throw Refusal(fmt::format("lists nest more than {} deep, the limit", limits::kNesting));
  }
  std::vector<std::uint32_t> lengths;
  Integer entries = 1;
  for (const Syntax& subscript : target.children().subspan(1)) {
    if (subscript.form == Form::Range) {
      fail_at(subscript.span, "a list of unknowns is declared by its length, not by its indices",
              "write `var q[4] in 1..9`, which makes `q[0]` to `q[3]`");
    }
    const Integer length =
        constant_count(evaluator.session, evaluator.evaluate(subscript), "the number of unknowns");
    entries *= std::max<Integer>(length, 1);
    evaluator.session.here = target.span;
    if (entries > limits::kUnknowns) refuse_over("the puzzle", limits::kUnknowns, "unknown");
    lengths.push_back(static_cast<std::uint32_t>(length.small()));
  }
  return lengths;
}

Value nested_lists(Session& session, Grid grid, const std::function<Term(SlotId)>& entry) {
  if (!grid.is_list()) return entry(grid.first);
  return list_of(session.budget, grid.lengths[0],
                 [&](std::size_t i) { return nested_lists(session, grid[i], entry); });
}

}  // namespace

bool holds_only_truths(Session& session, const List& list) {
  for (const Value& entry : list) {
    if (!entry.is<bool>()) return false;
    session.budget.work(1);
  }
  return !list.empty();
}

Unknowns::Unknowns(Evaluator& evaluator)
    : evaluator_(evaluator), session_(evaluator.session), model_(session_.model) {
  if (!session_.foresight.board_values) return;
  model_.board_domain = stored(*session_.foresight.board_values);
  add_unknowns(session_.foresight.board_cells, model_.board_domain);
}

void Unknowns::declare_board(const Syntax& statement) {
  // `board[0] == 1` parses as a board.
  if (statement[0].form >= Form::Comparison && statement[0].form <= Form::Implies) {
    fail("an expression alone is not a statement", "to make it a rule, put `require` first");
  }
  if (session_.board) {
    fail_repeated(statement.span, model_.board_span, "a puzzle has only one board",
                  session_.lattice().axes() == 3
                      ? R"(put the layers side by side in one picture, as in `board "##|#./##|.."`)"
                      : "join the parts in one list: `board a + shift(b, 5, 0)`");
  }
  const ListPtr given = as_cells(session_, evaluator_.evaluate(statement[0]));
  if (given->empty()) fail("the board has no cells");
  check_board_size(*given);
  const std::vector<Place> places = distinct_places(session_, *given);
  for (const Place& place : places) need_lattice_cell(session_, place.at());
  ListBuilder cells(session_.budget, places.size());
  for (const Place& place : places) {
    cells.add(place);
    model_.cells.push_back({place.at(), typed_mark(session_, place)});
  }
  model_.board_span = statement.span;
  session_.board.emplace(
      BoardFacts{model_.region(), cells.finish(), std::vector<NodeId>(places.size())});
  give_cells_values();
  name_cells(places);
}

void Unknowns::name_cells(const std::vector<Place>& places) {
  std::unordered_map<std::uint32_t, std::size_t> uses;
  for (const Place& place : places) {
    if (const Text* text = session_.marks[place.mark].value.as<Text>()) ++uses[text->id];
  }
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Mark& mark = session_.marks[places[i].mark];
    const Text* text = mark.value.as<Text>();
    if (!text || uses[text->id] != 1 || !is_valid_name(session_.text(text->id))) continue;
    model_.cells[i].name = session_.text(text->id);
    evaluator_.scopes.declare_cell(evaluator_.symbols.intern(model_.cells[i].name),
                                   mark.span.file.valid() ? mark.span : model_.board_span,
                                   places[i]);
  }
}

void Unknowns::declare_values(const Syntax& statement) {
  if (board_values_.valid()) {
    fail_repeated(statement.span, model_.values_span, "the board already has its values",
                  "a puzzle has one `values` or `tiles` line: join lists with `+`");
  }
  const ListPtr list = as_list(session_, evaluator_.evaluate(statement[0]));
  const DomainId domain = domain_of(*list);
  if (statement.form == Form::Tiles) {
    const Integer copies =
        statement.count == 2
            ? constant_count(session_, evaluator_.evaluate(statement[1]), "the number of copies")
            : 1;
    tile_count_ = copies * list->size();
    model_.tiles.assign(model_.domains[domain].values.size(), 0);
    for (const Value& tile : *list) {
      model_.tiles[model_.domains[domain].find(constant_key(session_, tile, "a tile").number)] +=
          static_cast<std::uint32_t>(copies.small());
    }
  }
  board_values_ = domain;
  values_are_helpers_ = statement.is_helper();
  session_.foresight.board_truths = holds_only_truths(session_, *list);
  model_.values_span = statement.span;
  give_cells_values();
}

void Unknowns::give_cells_values() {
  if (!session_.board || !board_values_.valid() || model_.has_values()) return;
  session_.foresight.board_values = model_.domains[board_values_];
  session_.foresight.board_cells = model_.cells.size();
  if (!model_.unknowns.empty() || session_.early_value_use) {
    session_.foresight_fell_short = true;
    return;
  }
  model_.board_domain = board_values_;
  add_unknowns(model_.cells.size(), board_values_);
}

void Unknowns::declare_variables(const Syntax& statement) {
  const ListPtr values = as_list(session_, evaluator_.evaluate(statement.last()));
  const DomainId domain = domain_of(*values);
  const NodeId is_text = model_.domains[domain].sort == Sort::Text ? session_.yes : session_.no;
  const bool truths = holds_only_truths(session_, *values);
  const auto unknown = [&](SlotId slot) {
    return Term{session_.unknown(slot), session_.one, session_.yes, is_text, truths};
  };
  for (const Syntax& target : statement.children().first(statement.count - 1)) {
    std::vector<std::uint32_t> lengths = read_lengths(evaluator_, target);
    const Grid grid{SlotId(model_.unknowns.size()), lengths};
    const auto size = static_cast<std::uint32_t>(grid.size());
    session_.here = target.span;
    add_unknowns(size, domain);
    Value value = nested_lists(session_, grid, unknown);
    std::string name(evaluator_.name_of(target[0]));
    if (const std::size_t times = ++times_declared_[target[0].symbol()]; times > 1) {
      name += fmt::format("#{}", times);
    }
    session_.budget.hold(96 + name.size());
    if (statement.is_helper()) mark_helpers(grid.first, size);
    // An empty list has no slot to say that it is a helper, and must not be printed.
    if (size > 0 || !statement.is_helper()) {
      model_.variables.push_back(
          {std::move(name), grid.first, size, std::move(lengths), target.span});
    }
    evaluator_.scopes.declare({target[0].symbol(), target[0].span, std::move(value)});
    if (session_.inspector)
      session_.inspector->note_unknowns(session_, target[0].span, size, values);
  }
}

void Unknowns::add_unknowns(const Integer& count, DomainId domain) {
  if (count + model_.unknowns.size() > limits::kUnknowns) {
    refuse_over("the puzzle", limits::kUnknowns, "unknown");
  }
  model_.unknowns.insert(model_.unknowns.end(), count.small(), domain);
}

void Unknowns::mark_helpers(SlotId first, std::size_t count) {
  if (count == 0) return;
  std::vector<bool>& helpers = model_.helper_unknowns;
  helpers.resize(std::max(helpers.size(), first + count));
  std::fill_n(helpers.begin() + first.index, count, true);
}

DomainId Unknowns::domain_of(const List& list) {
  if (list.empty()) session_.warn(session_.here, "this list is empty, so there is no solution");
  if (list.is_range() && list.size() > limits::kValues) {
    refuse_over("an unknown", limits::kValues, "value");
  }
  DomainId& domain =
      list.is_range() ? ranges_[{list[0].get<Integer>(), list.size()}] : list.memo().domain;
  if (!domain.valid()) domain = stored(read_domain(session_, list));
  return domain;
}

DomainId Unknowns::stored(Domain domain) {
  std::uint64_t hash = static_cast<std::uint64_t>(domain.sort), bytes = 128;
  for (const Integer& value : domain.values) {
    hash = hash_onto(hash, value.hash());
    bytes += 16 + heap_bytes(value);
  }
  for (auto [entry, end] = domains_by_hash_.equal_range(hash); entry != end; ++entry) {
    const Domain& known = model_.domains[entry->second];
    if (known.sort == domain.sort && known.values == domain.values) return entry->second;
  }
  session_.budget.hold(bytes);
  domain.values.shrink_to_fit();
  model_.domains.push_back(std::move(domain));
  return domains_by_hash_.emplace(hash, DomainId(model_.domains.size() - 1))->second;
}

void Unknowns::finish() {
  if (session_.puzzle_uncertain || !board_values_.valid()) return;
  if (!session_.board) {
    fail_at(
        model_.values_span, "these values need a board to lie on",
        "add a line such as `board box(4, 4)`; for unknowns off a board, write `var a in 1..9`");
  }
  if (tile_count_ && *tile_count_ != model_.cells.size()) {
    fail_at(model_.values_span,
            fmt::format("there {} {} for {}", *tile_count_ == 1 ? "is" : "are",
                        counted(*tile_count_, "tile"), counted(model_.cells.size(), "cell")),
            "every tile is used, one per cell; for a free choice, write `values`",
            {model_.board_span, "the board is declared here"});
  }
  if (values_are_helpers_) mark_helpers(SlotId(0), model_.cells.size());
}

}  // namespace pzl::lang

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/load.hpp"
#include "dsl/statements/statements.hpp"
#include "dsl/text/picture.hpp"
#include "dsl/values/cells.hpp"
#include "dsl/values/coerce.hpp"
#include "engine/model/names.hpp"

namespace pzl::lang {
namespace {

// One mark of a picture of givens.
struct GivenMark {
  Key key;
  std::string_view text;  // If it is a string.
  Point at;
  std::uint32_t ordinal = 0;
  Span span;
};

void need_something_to_give(const Model& model) {
  if (model.has_values() || model.has_pieces()) return;
  fail("givens need a board that holds values or pieces",
       model.fills_board() ? "for clues about links or regions, write `givens CELLS by f`"
                           : "add a `board` line, and `values`, `tiles`, `piece` or `pieces`");
}

[[noreturn]] void fail_unreadable(const Model& model, Span span, const std::string& shown) {
  constexpr std::size_t kMostShown = 12;
  const auto piece = [&](std::size_t i) { return abridged(model.texts[model.pieces[i].name]); };
  std::string help;
  if (model.has_values()) help = value_listing(model) + "; ";
  if (model.has_pieces())
    help += "the pieces are " + elided(model.pieces.size(), kMostShown, piece) + "; ";
  fail_at(span,
          fmt::format("the given {} is {}", shown,
                      !model.has_pieces()  ? "not a value"
                      : model.has_values() ? "neither a value nor a piece"
                                           : "not a piece"),
          help + "a blank is `.`");
}

// Gives its argument's id if a piece has that name, or else 0.
using PieceFinder = std::function<TextId(std::string_view)>;

// Nothing for a blank. `row_length` is as in Picture.
std::optional<Given> given_for(const Model& model, const Region& region, const GivenMark& mark,
                               std::size_t row_length, const PieceFinder& find_piece) {
  Given given{.value = board_value(model, mark.key), .span = mark.span};
  if (given.value == kOpen && mark.key == Key{false, 0}) return std::nullopt;
  given.cell = row_length == model.cells.size() ? CellId(mark.ordinal) : region.find(mark.at);
  if (given.cell.valid() && given.value != kOpen) return given;

  const std::string name = mark.key.is_text ? std::string(mark.text) : mark.key.number.str();
  const std::string shown = in_backticks(name);
  if (given.cell.valid()) {
    given.piece = find_piece(name);
    if (given.piece == 0) fail_unreadable(model, mark.span, shown);
    return given;
  }
  fail_at(mark.span,
          fmt::format("the given {} at {} is off the board", shown, point_name(model, mark.at)),
          row_length == 0
              ? std::string()
              : fmt::format("one row is read in board order only if it has {}, and this has {}",
                            counted(model.cells.size(), "position"), with_commas(row_length)));
}

}  // namespace

SlotValue board_value(const Model& model, const Key& key) {
  if (!model.has_values()) return kOpen;
  const Domain& domain = model.domains[model.board_domain];
  return key.is_text == (domain.sort == Sort::Text) ? domain.find(key.number) : kOpen;
}

std::string value_listing(const Model& model) {
  constexpr std::size_t kMostShown = 12;
  const Domain& domain = model.domains[model.board_domain];
  const std::vector<Integer>& values = domain.values;
  if (values.empty()) return "the board has no values";
  if (domain.sort == Sort::Number && values.back() - values[0] + 1 == values.size()) {
    return fmt::format("the values are {}..{}", abridged(values[0].str()),
                       abridged(values.back().str()));
  }
  const auto shown = [&](std::size_t i) {
    const std::string name = abridged(value_name(model, domain.sort, values[i]));
    return domain.sort == Sort::Text ? '"' + name + '"' : name;
  };
  return "the values are " + elided(std::min(values.size(), kMostShown), SIZE_MAX, shown) +
         (values.size() > kMostShown ? ", ..." : "");
}

ListPtr given_cells(Session& session, const Value& value) {
  if (const Text* text = value.as<Text>()) return picture_of(session, *text);
  const ListPtr* list = value.as<ListPtr>();
  return list && (*list)->picture().valid() ? *list : as_cells(session, value);
}

Place given_place(Session& session, const List& cells, std::size_t index) {
  const Place& place = cells.cell(index);
  const std::vector<Cell>& board = session.model.cells;
  const bool is_row = cells.picture().valid() && !board.empty() &&
                      session.pictures[cells.picture()].row_length == board.size();
  return place_at(
      is_row ? board[session.marks[place.mark].ordinal].at : board_place(session, place.at()).at(),
      place.mark);
}

std::vector<Given> read_givens(Session& session, const List& cells) {
  need_something_to_give(session.model);
  const Region& region = session.need_board().region;
  const std::size_t row_length =
      cells.picture().valid() ? session.pictures[cells.picture()].row_length : 0;
  session.budget.work(4 * cells.size());
  // If the piece is declared later, the file is expanded again.
  const PieceFinder find_piece = [&](std::string_view text) {
    const TextId name = session.intern(text);
    session.sought_pieces.emplace(name, session.here);
    if (session.foresight.piece_sizes.contains(name)) return name;
    if (session.puzzle_uncertain) fail_quietly();
    return TextId(0);
  };
  std::vector<Given> givens;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Place& place = cells.cell(i);
    const Mark& mark = session.marks[place.mark];
    GivenMark given{read_mark(session, place),
                    {},
                    place.at(),
                    mark.ordinal,
                    mark.span.file.valid() ? mark.span : session.here};
    if (given.key == Key{true, 0} || session.is_probe(given.key)) continue;
    if (given.key.is_text) given.text = session.text(mark.value.get<Text>().id);
    if (const auto read = given_for(session.model, region, given, row_length, find_piece)) {
      givens.emplace_back(*read).mark = place.mark;
    }
  }
  return givens;
}

Part given_choices(const Model& model, std::span<const Given> givens,
                   std::span<const std::vector<SlotValue>> covers) {
  Part part;
  for (const Given& given : givens) {
    if (given.value != kOpen) {
      part.push_back({SlotId(given.cell), given.value});
      continue;
    }
    for (const SlotValue cover : covers[given.cell]) {
      if (cover == kBare || model.pieces[model.placements[cover].piece].name != given.piece)
        part.push_back({model.cover_slot(given.cell), cover, true});
    }
  }
  return part;
}

}  // namespace pzl::lang

namespace pzl {

struct GivensReader::Tables {
  static constexpr SlotValue kBlank = kOpen, kNotSimple = kBare;

  explicit Tables(const Model& read_for) : model(read_for), region(model.region()) {
    simple.fill(kNotSimple);
    for (const Piece& piece : model.pieces) pieces.emplace(model.texts[piece.name], piece.name);
    covers = cover_values(model);
    if (!model.has_values()) return;
    const Domain& domain = model.domains[model.board_domain];
    simple['.'] = simple['0'] = kBlank;
    for (SlotValue value = 0; value < domain.values.size(); ++value) {
      const std::string name = value_name(model, domain.sort, domain.values[value]);
      if (domain.sort == Sort::Text) texts.emplace(name, domain.values[value]);
      const bool plain = name.size() == 1 && name[0] > ' ' && name.find_first_of("./|-+=") != 0;
      if (plain && lang::mark_number(name).has_value() == (domain.sort == Sort::Number)) {
        simple[static_cast<unsigned char>(name[0])] = value;
      }
    }
  }

  // The usual line: one byte per cell. False if it is any other.
  bool read_simple(std::string_view line, Part& part) const {
    if (line.size() != model.cells.size()) return false;
    part.reserve(line.size());
    for (std::size_t cell = 0; cell < line.size(); ++cell) {
      const SlotValue value = simple[static_cast<unsigned char>(line[cell])];
      if (value == kNotSimple) return false;
      if (value != kBlank) part.push_back({SlotId(cell), value});
    }
    return true;
  }

  Part read_any(std::string_view line) const {
    lang::need_something_to_give(model);
    const DecodedText decoded = decode_text(line);
    if (!decoded.fault.empty()) lang::fail(decoded.fault);
    const std::string_view text = decoded.text;
    const lang::Picture picture = lang::scan_picture(text, {}, model.lattice.axes());
    const lang::PieceFinder find_piece = [&](std::string_view name) {
      const auto known = pieces.find(name);
      return known == pieces.end() ? TextId(0) : known->second;
    };
    std::vector<lang::Given> givens;
    for (const lang::PictureMark& mark : picture.marks) {
      lang::GivenMark given{
          {}, text.substr(mark.begin, mark.end - mark.begin), mark.at(), mark.ordinal};
      if (const std::optional<Integer> number = lang::mark_number(given.text)) {
        given.key = {false, *number};
      } else {
        const auto known = texts.find(given.text);
        given.key = {true, known == texts.end() ? -1 : known->second};
      }
      if (const auto read = lang::given_for(model, region, given, picture.row_length, find_piece)) {
        givens.push_back(*read);
      }
    }
    return lang::given_choices(model, givens, covers);
  }

  const Model& model;
  Region region;
  std::array<SlotValue, 256> simple{};
  std::map<std::string, Integer, std::less<>> texts;
  std::map<std::string, TextId, std::less<>> pieces;
  std::vector<std::vector<SlotValue>> covers;
};

GivensReader::GivensReader(const Model& model) : tables_(std::make_shared<const Tables>(model)) {}

Part GivensReader::read(std::string_view picture) const {
  if (Part part; tables_->model.has_values() && tables_->read_simple(picture, part)) return part;
  try {
    return tables_->read_any(picture);
  } catch (const lang::Fault& fault) {
    throw Refusal(fault.sentence());
  }
}

}  // namespace pzl

// The state that every part of one expansion shares.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <unordered_map>

#include "base/ambient_stop.hpp"
#include "dsl/diagnostic.hpp"
#include "dsl/survey.hpp"
#include "dsl/values/list.hpp"

namespace pzl::lang {

class Inspector;

// Statements may come in any order, but the graph needs the board's values to be the first unknowns
// and needs bounds for `owner` and `area`, sizes for `used`, and the kind of the regions. If a file
// states these things after it has used them, it is expanded again with them known from the start.
struct Foresight {
  std::vector<std::string> texts{""};
  std::optional<Domain> board_values;
  std::size_t board_cells = 0;
  bool board_truths = false;  // Whether its values were written as `false` and `true`.
  Regions regions = Regions::None;
  Span regions_span;
  TextId highest_piece_name{0};
  std::size_t largest_piece = 0;
  std::map<TextId, std::size_t> piece_sizes;  // By name.
};

struct Mark {
  Value value;  // An Integer or a Text.
  Span span;
  PictureId picture;
  std::uint32_t ordinal = 0;  // As in PictureMark.
};

struct PictureFacts {
  std::size_t row_length = 0;  // As in Picture.
  Point size;                  // As in Picture.
  Span source;
  bool marks_read = false, size_read = false;
  bool is_all_givens = false;  // As in MarkSurvey.
  Span value_use;              // The first use of the value of a cell that it marks with a number.
  // The first of its cells that is no cell of the lattice. Only a one-row picture can have one, and
  // then only `givens` can use it.
  std::optional<Place> stray;
};

// The board, once it is declared.
struct BoardFacts {
  Region region;
  ListPtr cells;
  std::vector<NodeId> values;  // Per cell, its unknown's node, once asked for.
  Span first_use = {};         // No `wrap` may follow it.
};

// The links, once they are declared.
struct LinkFacts {
  ListPtr all;
  std::vector<std::vector<Link>> touching;  // Per cell, ascending.
  bool are_truths = false;                  // Whether the values were `false` and `true`.
};

// The edges that make the regions, once they are asked about.
struct RegionFacts {
  std::vector<PairSlots::Ends> ends;
  std::vector<NodeId> truths;
  std::map<std::vector<CellId>, NodeId> shares;  // Each Op::Reach, by the cells that it names.
};

class Session {
 public:
  Session(Foresight known, const Stop& stop);

  Budget budget;  // First, since lists give their memory back to it.
  Model model;
  std::vector<Diagnostic> diagnostics;
  Span here;  // Where a fault with no span of its own lies.

  Foresight foresight;
  bool foresight_fell_short = false;
  // Set when a statement fails that may have added to the puzzle, or declared names that cannot be
  // told. What is then missing is no further error.
  bool puzzle_uncertain = false, names_uncertain = false;
  std::optional<Diagnostic> early_value_use;  // An error only if the board never gets values.
  Span first_piece_query;                     // Of `owner`, `area`, `together`, `used` or a given.
  bool asked_without_regions = false;         // By `area` or `together`.
  std::map<TextId, Span> sought_pieces;       // By `used`, and by the marks of givens.

  std::function<void()> pick_default_lattice;
  bool lattice_picked = false, lattice_failed = false;
  std::optional<Span> first_cell;  // Where the lattice was first needed.
  std::optional<BoardFacts> board;
  std::optional<LinkFacts> links;
  std::optional<RegionFacts> regions;
  std::vector<Mark> marks;  // The first is "".
  std::vector<PictureFacts> pictures;
  // Values that would be costly to make again, by a name for each.
  std::unordered_map<std::string, ListPtr> remembered;
  std::optional<MarkSurvey> survey;
  Inspector* inspector = nullptr;  // Only for an editor.

  NodeId zero, one, yes, no;

  TextId intern(std::string_view text);
  const std::string& text(TextId id) const { return model.texts[id]; }
  std::string_view source(Span span) const;
  // Whether it is the `?` of a survey.
  bool is_probe(const Key& mark) const {
    return survey && mark.is_text && text(TextId(mark.number.small())) == "?";
  }

  // These charge the budget for what they add to the graph.
  NodeId constant(const Integer& value, Sort sort = Sort::Number);
  NodeId make(Op op, std::vector<NodeId> operands, std::vector<Integer> data = {});
  NodeId unknown(SlotId slot);
  // A leaf whose least value is 0.
  NodeId leaf(Op op, const std::vector<Integer>& data, Sort sort, const Integer& high);

  // After this, the lattice is fixed.
  const Lattice& lattice();
  // Fails if there is no board yet.
  BoardFacts& need_board();

  void add_rule(const Rule& rule);

  // Gives at most one warning per place.
  void warn(Span span, std::string message, std::string help = {});

 private:
  void foresee_node(std::size_t operands, std::size_t data) const;
  NodeId charged(NodeId node);

  AmbientStop ambient_;
  Table texts_, nodes_, operands_, data_, rules_;
  std::unordered_map<std::string, TextId> text_ids_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> warned_;
};

}  // namespace pzl::lang

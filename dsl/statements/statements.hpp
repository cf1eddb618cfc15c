// The statements that build the puzzle. Each kind has one file in this folder.
#pragma once

#include "dsl/statements/params.hpp"
#include "engine/model/drawing.hpp"

namespace pzl::lang {

// The `lattice` statement.
class Lattices {
 public:
  Lattices(Evaluator& evaluator, Sources& sources);

  void declare(const Syntax& statement);

 private:
  Lattice built_in(std::string_view name);

  Evaluator& evaluator_;
  Session& session_;
  Sources& sources_;
  std::map<std::string_view, Lattice> defined_;
};

// The statements that make unknowns: `board`, `values`, `tiles`, `var`, `links` and `regions`.
class Unknowns {
 public:
  explicit Unknowns(Evaluator& evaluator);

  void declare_board(const Syntax& statement);
  // `values` or `tiles`.
  void declare_values(const Syntax& statement);
  void declare_variables(const Syntax& statement);

  // In links.cpp.
  void declare_links(const Syntax& statement);
  void declare_regions(const Syntax& statement);
  void finish_regions();

  // Checks that the board and its values go together.
  void finish();

 private:
  void name_cells(const std::vector<Place>& places);
  void give_cells_values();
  void add_unknowns(const Integer& count, DomainId domain);
  void mark_helpers(SlotId first, std::size_t count);
  DomainId domain_of(const List& list);
  DomainId stored(Domain domain);

  Evaluator& evaluator_;
  Session& session_;
  Model& model_;
  DomainId board_values_;
  bool values_are_helpers_ = false, joins_are_helpers_ = false;
  std::optional<Integer> tile_count_;
  std::unordered_multimap<std::uint64_t, DomainId> domains_by_hash_;
  std::map<std::pair<Integer, std::size_t>, DomainId> ranges_;
  std::unordered_map<std::uint32_t, std::size_t> times_declared_;  // By symbol.
};

// The `wrap` statement.
void declare_wrap(Evaluator& evaluator, const Syntax& statement);

// Whether a list of values was written as `false` and `true`.
bool holds_only_truths(Session& session, const List& list);

// The statements `piece`, `pieces` and `optional`.
class Pieces {
 public:
  explicit Pieces(Evaluator& evaluator)
      : evaluator_(evaluator), session_(evaluator.session), model_(session_.model) {}

  void declare_piece(const Syntax& statement);
  void declare_pieces(const Syntax& statement);
  void declare_optional(const Syntax& statement);

  // Gives the pieces their shapes and placements, once the board and its values are known.
  void finish();

 private:
  Piece read_options(const Syntax& statement, std::span<const Syntax> options);
  void add(Piece piece, TextId name, const List& cells, bool marks_are_values);
  void note_whether_helper(const Syntax& statement);
  void check_used_names() const;
  void check_puts(const Piece& piece) const;
  void mark_optional_cells();
  void give_shapes();

  Evaluator& evaluator_;
  Session& session_;
  Model& model_;
  std::vector<std::vector<Place>> cells_;             // Per piece. Its marks may be values.
  std::unordered_map<std::uint32_t, PieceId> named_;  // By text.
  std::size_t last_number_ = 0;
  std::vector<std::pair<Span, ListPtr>> optional_;
};

// Lays every orientation of every piece wherever it fits on the board.
void place_pieces(Session& session);

// Reads marked cells as values or pieces: for `givens`, `expect PICTURE` and --givens.

struct Given {
  CellId cell;
  SlotValue value = kOpen;  // If it is kOpen, a copy of `piece` covers the cell.
  TextId piece{0};
  Span span;  // Of its mark, or else of the whole expression.
  MarkId mark{0};
};

// Where the board's values have a key; kOpen if they do not, or there are none.
SlotValue board_value(const Model& model, const Key& key);
// "the values are 1..9"
std::string value_listing(const Model& model);

// The same givens as choices: a piece is given by denying all else that could cover its cell.
// `covers` is cover_values(model).
Part given_choices(const Model& model, std::span<const Given> givens,
                   std::span<const std::vector<SlotValue>> covers);

// The cells of an expression that is read as givens, before the board need be known.
ListPtr given_cells(Session& session, const Value& value);

// Where one of those cells lies. A picture of one row, as long as the board, is in board order.
Place given_place(Session& session, const List& cells, std::size_t index);

// Fails at the first mark that is off the board, or is neither a value nor a piece's name.
std::vector<Given> read_givens(Session& session, const List& cells);

// One marked cell of `CELLS by f`.
struct ReadClue {
  Place place;
  Span span;
  NodeId holds;  // Not valid for the mark `?`.
  NodeId value;  // As in Clue.
};
// Fails at the first mark that the function, a Name that has passed `check_cell_function`, can
// never give.
std::vector<ReadClue> read_clues(Evaluator& evaluator, const List& cells, const Syntax& function);

// For a `givens` or `expect` line, with the function of its `by` or null.
void survey_marks(Evaluator& evaluator, const List& cells, const Syntax* function,
                  bool is_expected);
std::optional<MarkSurvey> finish_survey(Session& session);

// The statements `require` and `givens`, and the warnings for rules that do nothing.
class Rules {
 public:
  explicit Rules(Evaluator& evaluator)
      : evaluator_(evaluator), session_(evaluator.session), model_(session_.model) {}

  void declare_require(const Syntax& statement);
  void declare_givens(const Syntax& statement);

  // Notes that a `for` or `if` was reached, and whether it ran a block or a switch kept it from
  // that.
  void note_branching(const Syntax& statement, bool excused);

  // Adds the givens that came before the board or its values.
  void finish();
  void warn_of_idle_rules(const Sources& sources);
  // Where each given lies, with its mark.
  std::span<const Place> given_places() const { return given_places_; }

 private:
  // What a statement has come to, over all the times it was reached.
  struct Tally {
    const Syntax* statement;
    bool applies = false;
    bool can_fail = false;
  };
  struct EarlyGivens {
    ListPtr cells;
    Span span;
    ContextId context;
    bool precedes_board = false;
  };

  Tally& tally_of(const Syntax& statement);
  void require_expression(const Syntax& expression, TextId label, Tally& tally);
  void require_value(const Value& value, Span span, TextId label, Tally& tally);
  void add_givens(const List& cells, ContextId context);
  void add_clues(const List& cells, const Syntax& function);

  Evaluator& evaluator_;
  Session& session_;
  Model& model_;
  std::deque<Tally> tallies_;
  std::unordered_map<const Syntax*, Tally*> tally_index_;
  std::vector<EarlyGivens> early_givens_;
  std::vector<Place> given_places_;
};

// The `minimise` or `maximise` statement.
void declare_objective(Evaluator& evaluator, const Syntax& statement);

// The `show` statement.
class Shows {
 public:
  explicit Shows(Evaluator& evaluator) : evaluator_(evaluator), session_(evaluator.session) {}

  void declare(const Syntax& statement);
  // Checks that none reads a helper, now that all are known.
  void finish() const;

 private:
  Evaluator& evaluator_;
  Session& session_;
  std::vector<Span> spans_;  // Per entry of Model::shows.
};

// Per node, some helper that it reads.
std::vector<SlotId> helpers_read(const Model& model);
[[noreturn]] void fail_reading_helper(const Model& model, Span span, std::string_view statement,
                                      SlotId helper);

// The `draw` statement.
class Drawings {
 public:
  explicit Drawings(Evaluator& evaluator);

  void declare(const Syntax& statement);
  // Gives the model its drawing, once the board and its values are known.
  void finish(std::span<const Place> givens);

 private:
  void add_value(const Syntax& value, const Syntax* style);
  void set_grid(const Syntax& subject, Drawing::Grid grid);
  // Gives whether they are drawn as marks.
  bool add_cells(const Syntax& subject, const Syntax* style);
  void add_group(const List& cells, const Drawing::Look& look);
  void find_values();

  Evaluator& evaluator_;
  Session& session_;
  std::shared_ptr<Drawing> drawing_;
  std::vector<std::pair<Key, Span>> values_;  // Per entry of Drawing::values.
  std::vector<std::pair<NodeId, Span>> conditions_;
  Span grid_span_;
};

// The `expect` statement.
class Expectations {
 public:
  explicit Expectations(Evaluator& evaluator)
      : evaluator_(evaluator), session_(evaluator.session) {}

  void declare(const Syntax& statement);

  // The names that `with` sets. They can be checked only when every param has been declared.
  const std::vector<const Syntax*>& names_set() const { return names_set_; }
  // Reads the pictures, now that the board and its values are known.
  std::vector<Expectation> finish();

 private:
  ListPtr read_subject(const Syntax& subject, Expectation& expectation);
  void demand_clues(const List& cells, const Syntax& function, Expectation& expectation);
  ListPtr demand_regions(const ListPtr& picture, Expectation& expectation);

  Evaluator& evaluator_;
  Session& session_;
  std::vector<Expectation> expectations_;
  std::vector<ListPtr> pictures_;  // Per expectation; null for a count.
  std::vector<const Syntax*> names_set_;
};

// Warns of `a != b != c`, and of a `var` that nothing mentions. The model must be whole.
void warn_of_slips(Evaluator& evaluator, const Sources& sources);

// What an UpTo node says.
UpTo up_to_of(const Syntax& clause);

// Keeps the mistake in a statement from being reported again wherever that statement's work is
// missed: its names get no value, and the session notes what else is now in doubt.
void contain_failure(Evaluator& evaluator, const Syntax& statement);

}  // namespace pzl::lang

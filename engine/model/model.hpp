// A puzzle as plain data: what the language produces and every engine reads.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/geometry/region.hpp"
#include "engine/model/graph.hpp"
#include "engine/model/source.hpp"

namespace pzl {

using DomainId = Id<struct DomainTag>;
using PieceId = Id<struct PieceTag>;
using PlacementId = Id<struct PlacementTag>;
using RuleId = Id<struct RuleTag>;
using TextId = Id<struct TextTag>;

// Something that a solution decides. The unknowns come first, and if the board holds values then
// unknown i is cell i. The others are links, joins and `var`s, in any order. If there are pieces,
// one slot per cell follows: the placement that covers it.
using SlotId = Id<struct SlotTag>;

// What a slot holds: an index in the unknown's domain, or a placement's index, or kBare.
using SlotValue = std::uint32_t;
inline constexpr SlotValue kBare = UINT32_MAX;
// In a partial assignment, a slot that is not decided.
inline constexpr SlotValue kOpen = UINT32_MAX - 1;

// One value per slot.
using Assignment = std::vector<SlotValue>;

enum class UpTo : std::uint8_t { None, Rotation, Symmetry };

struct Domain {
  Sort sort = Sort::Number;
  std::vector<Integer> values;  // Ascending and distinct; may be empty. Text is by TextId.

  // The index of a value; kOpen if it is not there.
  SlotValue find(const Integer& value) const;
};

struct Cell {
  Point at;
  std::string mark;  // As typed; empty if none.
  std::string name;  // Empty if its mark does not name it.
  bool optional = false;
  std::uint32_t colour = 0;  // Only motions that keep every cell's colour count for `up to`.
};

// One name from a `var` line.
struct Variable {
  std::string name;  // As printed: "a", or "a#2" when a loop declares it again.
  SlotId first;
  std::uint32_t size = 1;
  std::vector<std::uint32_t> lengths;  // One for each `[ ]`. The slots go row by row.
  Span span;
};

// Unknowns that lie between cells, one for each pair, in consecutive slots with one domain.
struct PairSlots {
  using Ends = std::array<CellId, 2>;  // In board order.

  SlotId first;            // Valid once they are declared, even if there is no pair.
  std::vector<Ends> ends;  // Ascending and distinct.
  Span span;

  SlotId slot(std::size_t pair) const { return SlotId(first + pair); }
  bool holds(SlotId slot) const { return slot >= first && slot - first < ends.size(); }
  const Ends& ends_of(SlotId slot) const { return ends[slot - first]; }
  // The cells may be in either order. Not valid if they are no pair.
  SlotId find(CellId a, CellId b) const;
};

// `regions by value`, `regions by links`, or a cut of the board that Model::joins decide.
enum class Regions : std::uint8_t { None, ByValue, ByLinks, Free };

// How the file wrote a node, where the graph has lost that: a look-up in a named list, or a strict
// comparison. Only explanations read it.
struct Spelling {
  // Past this many, nodes are explained as the graph has them.
  static constexpr std::size_t kMost = 100'000;

  std::string pattern;        // "d[1][{}]" or "{} < {}".
  std::vector<NodeId> parts;  // One for each "{}".
};

struct Piece {
  static constexpr std::uint32_t kAny = UINT32_MAX;

  TextId name;
  // From `fewest` to `most` copies are used. None is if fewest > most.
  std::uint32_t fewest = 1, most = 1;
  Turning turning = Turning::Reversible;
  Shape shape;                      // As drawn, normalised.
  std::vector<Shape> orientations;  // Sorted; also those that fit nowhere on the board.
  Span span;
  // Across a seam the cells come in another order, and so may the values that are put on them.
  std::vector<Shape> seam_shapes = {};
};

struct Placement {
  PieceId piece;
  std::uint32_t orientation = 0;
  std::size_t first_cell = 0;    // In Model::placement_cells.
  std::uint32_t seam_shape = 0;  // In Piece::seam_shapes, from 1; 0 if it needs none.
};

struct Rule {
  enum class Kind : std::uint8_t {
    Require,
    Given,
    Clue,  // From `givens ... by`. Model::clues says more.
    Cut,   // The Op::Closed that makes the joins a cut. The user did not write it, nor can drop it.
  };

  Kind kind = Kind::Require;
  NodeId holds;       // A truth value. A given's is Equal of its cell and a constant, or true.
  Span span;          // The rule's expression, or the given's mark.
  TextId label{0};    // "" if it has none.
  ContextId context;  // The innermost loop or `use`; not valid at the top of the main file.
};

// `function(cell) == mark`.
struct Clue {
  RuleId rule;
  Point at;  // It may be off the board.
  TextId function;
  NodeId value;      // What the function gives, unless that may be a fraction or is of mixed sorts.
  std::string mark;  // As it would be written in a rule: 3, or "B" with its quotes.
};

struct Drawing;

// The solutions are those that obey the rules and cost the least. If the expression may be a
// fraction or undefined, one of the rules says that it is whole.
struct Objective {
  NodeId cost;  // The expression, negated if it is to be made large.
  bool maximises = false;
  Span span;

  // Also turns a value back into a cost.
  Integer value_of(const Integer& a_cost) const { return maximises ? -a_cost : a_cost; }
};

// What a `show` line prints: one value, or a list. A node that is not valid stands for 1.
struct Shown {
  NodeId value;  // Not valid for a list.
  Sort sort = Sort::Number;
  NodeId denominator, is_defined;
  NodeId is_listed;  // As an item of a list, whose filter may read unknowns.
  std::vector<Shown> items;
};

struct Model {
  std::string title;
  std::vector<SourceFile> files;  // The main file is first.
  std::vector<Context> contexts;
  std::map<NodeId, Spelling> spellings;
  std::vector<std::string> texts{""};  // Distinct.

  Lattice lattice;
  std::vector<Cell> cells;  // In reading order.
  Span board_span;
  std::vector<Point> wraps;  // Positions that differ by sums of these steps are one.

  std::vector<Domain> domains;
  std::vector<DomainId> unknowns;
  std::vector<Variable> variables;   // In slot order.
  DomainId board_domain;             // Valid if the board holds values or tiles.
  std::vector<std::uint32_t> tiles;  // Per board value, how often it is used. Empty for `values`.
  Span values_span;

  PairSlots links;
  Regions regions = Regions::None;
  Span regions_span;
  PairSlots joins;  // For Regions::Free, per pair of neighbours: 1 within a region, or else 0.

  std::vector<Piece> pieces;
  std::vector<Placement> placements;  // Distinct; by piece, then orientation, then first cell.
  std::vector<CellId> placement_cells;

  Graph graph;
  std::vector<Rule> rules;
  std::vector<Clue> clues;  // By rule.
  UpTo up_to = UpTo::None;
  std::optional<Objective> objective;
  std::vector<std::pair<std::string, Shown>> shows;  // With their labels.
  std::shared_ptr<const Drawing> drawing;            // May be null. See drawing.hpp.

  // Assignments that differ only in helpers are one solution.
  std::vector<bool> helper_unknowns;  // Per unknown, up to the last that is a helper.
  bool helper_pieces = false;

  bool has_helpers() const { return helper_pieces || !helper_unknowns.empty(); }
  bool is_helper(SlotId slot) const {
    return is_unknown(slot) ? slot < helper_unknowns.size() && helper_unknowns[slot]
                            : helper_pieces;
  }
  bool has_values() const { return board_domain.valid(); }
  bool has_pieces() const { return !pieces.empty(); }
  bool has_links() const { return !links.ends.empty(); }
  // Whether any slot lies on the board, so that motions have something to move.
  bool fills_board() const {
    return has_values() || has_pieces() || links.first.valid() || joins.first.valid();
  }
  // The links or the joins, if the slot is one of them.
  const PairSlots* pairs_with(SlotId slot) const {
    return links.holds(slot) ? &links : joins.holds(slot) ? &joins : nullptr;
  }
  std::size_t slot_count() const { return unknowns.size() + (has_pieces() ? cells.size() : 0); }
  bool is_unknown(SlotId slot) const { return slot < unknowns.size(); }
  const Domain& domain(SlotId unknown) const { return domains[unknowns[unknown]]; }
  SlotId cover_slot(CellId cell) const { return SlotId(unknowns.size() + cell); }
  CellId covered_cell(SlotId cover) const { return CellId(cover - unknowns.size()); }
  bool is_cell_value(SlotId slot) const { return has_values() && slot < cells.size(); }
  // The ends of a link or a join, or one cell twice. Not valid for a slot that is off the board.
  PairSlots::Ends cells_under(SlotId slot) const {
    if (const PairSlots* pairs = pairs_with(slot)) return pairs->ends_of(slot);
    const CellId cell = !is_unknown(slot)     ? covered_cell(slot)
                        : is_cell_value(slot) ? CellId(slot.index)
                                              : CellId();
    return {cell, cell};
  }

  // Entry i of the shape says what is put on entry i of the cells, which ascend. Across a seam,
  // the shape's positions mean nothing.
  const Shape& shape_of(PlacementId id) const {
    const Placement& placement = placements[id];
    const Piece& piece = pieces[placement.piece];
    return placement.seam_shape == 0 ? piece.orientations[placement.orientation]
                                     : piece.seam_shapes[placement.seam_shape - 1];
  }
  std::span<const CellId> cells_of(PlacementId id) const {
    return {placement_cells.data() + placements[id].first_cell, shape_of(id).size()};
  }

  Region region() const;
};

// The slot that a leaf of the graph reads, and the leaf's value when that slot holds `value`.
SlotId leaf_slot(const Model& model, NodeId leaf);
Integer leaf_value(const Model& model, NodeId leaf, SlotValue value);

// The leaf for an unknown. Adds it to the graph if need be.
NodeId unknown_node(Model& model, SlotId unknown);

// The same puzzle with no objective, and a last rule that it costs at most so much.
Model with_cost_at_most(Model model, const Integer& most);
// What is left of a solution when the helpers are taken away: their slots are kOpen.
Assignment without_helpers(const Model& model, Assignment solution);

// The placements of an assignment, each once, by first cell.
std::vector<PlacementId> placements_in(const Model& model, const Assignment& assignment);

// Per cell, the placements that cover it, ascending.
std::vector<std::vector<PlacementId>> placements_by_cell(const Model& model);
// Per cell, what its cover slot may hold, ascending: its placements, then kBare if it is optional.
std::vector<std::vector<SlotValue>> cover_values(const Model& model);
// The cells by the board's longest axis first, which keeps the edge of a packing short.
std::vector<CellId> cells_lengthwise(const Model& model);
// The value that a cell gets when its cover slot holds `cover`, or else ShapeCell::kNoValue.
SlotValue value_put(const Model& model, CellId cell, SlotValue cover);

// Calls `visit(slot, value)` for each value that the placement puts on the board.
template <class Visit>
void for_each_put(const Model& model, PlacementId placement, Visit visit) {
  const Shape& shape = model.shape_of(placement);
  const std::span<const CellId> cells = model.cells_of(placement);
  for (std::size_t at = 0; at < shape.size(); ++at) {
    if (shape[at].put != ShapeCell::kNoValue) visit(SlotId(cells[at]), shape[at].put);
  }
}

}  // namespace pzl

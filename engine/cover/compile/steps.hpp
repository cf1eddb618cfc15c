// The steps of compile.cpp, in the order that it takes them. Each has one file in this folder.
#pragma once

#include "engine/cover/compile/chain.hpp"
#include "engine/cover/compile/option_writer.hpp"

namespace pzl {

// What the pieces ask of a matrix: their copies, and the cells that they leave bare.

// Marks each placement with its piece's item, where the count of copies is not implied.
void add_piece_items(Draft& draft);

// Takes out the rules that read just what covers a cell and what it holds, where they leave each
// cover one value: they only drop covers. `rules` are indices in the Problem.
void apply_one_cell_rules(Draft& draft, const Problem& problem, std::vector<std::uint32_t>& rules);

// Drops the placements and bare cells that go with a value which has been dropped.
void drop_unfit_placements(Draft& draft);

// The rules that are exact cover by nature: they drop atoms or become items, and add no option.

// Makes items of a `distinct`, a count, a clause or an Agree. Returns false if it is none of those.
bool add_natural_items(Draft& draft, const Constraint& constraint);
void add_tile_items(Draft& draft);

// The rules that can be read term by term with a small state.

// A step with its tuples but no moves, and what its term is worth at each, ascending.
struct TermTable {
  ChainStep step;
  std::vector<Integer> amounts;
};

// Nothing if the term reads too many combinations.
std::optional<TermTable> tabulate_term(Draft& draft, NodeId term, const Integer& weight);

// The chain of a sum, a remainder, a clause, a `runs` or a list of rows. Where the order of the
// terms is free, it follows `rank`, which is per slot. Nothing for any other rule, or if it takes
// more than `tries`, which is reduced by what was used.
std::optional<Chain> chain_of(Draft& draft, const Constraint& constraint,
                              const std::vector<std::uint32_t>& rank, std::size_t& tries);

// Picks an encoding for each rule that is not exact cover by nature.

struct Encodings {
  std::vector<Chain> chains;          // Pruned. Those of one step are tables.
  std::vector<std::uint32_t> checks;  // By index in the Problem.
  // The slots in an order that closes rules early. Chains follow it, and so should the search.
  std::vector<SlotId> order;
};

// `rules` are indices in the Problem. The natural rules are in the draft already, so that tables
// can leave out the tuples that those forbid.
Encodings encode_rules(Draft& draft, const Problem& problem,
                       const std::vector<std::uint32_t>& rules);

// Tables that need no item of their own to look on: they decide their slots, or become marks.

struct Tables {
  // Tables whose tuples are the options that decide their slots, as a killer sudoku's cages are.
  // They share no slot, and each class is one value of an unknown.
  std::vector<Chain> deciding;
  // The chains and tables whose moves become options that read their slots through colours.
  std::vector<Chain> reading;
};

// Leaves out the values and moves that have been dropped and the slots that are fixed, and then
// sorts the chains. Tables of one or two slots may be in neither list.
Tables sort_tables(Draft& draft, std::vector<Chain> chains);

// The options that decide slots: placements, bare cells, values, and tuples of values.

// Adds the items of cells and unknowns, and writes their options. The unknowns' items follow
// `order`, if it is not empty. Every rule has marked the draft by now.
void write_slot_options(Draft& draft, OptionWriter& writer, const std::vector<Chain>& deciding,
                        const std::vector<SlotId>& order);

}  // namespace pzl

// Rules such as `board[index(board, k) + k + 1] == k` ask only where one tile lies. If all are like
// that, the puzzle is a choice of one place per tile, which is exact cover by nature.
#pragma once

#include "engine/normal/problem.hpp"

namespace pzl {

// The cells of all the copies of one tile, ascending.
using Place = std::vector<std::uint32_t>;
// Per tile, those that its rules allow, ascending. One tile that no rule names may be left out: it
// takes the cells that are left.
using TilePlaces = std::vector<std::vector<Place>>;

// Nothing if the rules are not like that, or the places are too many to try.
std::optional<TilePlaces> places_of_tiles(const Problem& problem, const Stop& stop);

// Its solutions are the ways to choose places that do not overlap. Each tile has a place.
Model model_of_places(const TilePlaces& places, std::size_t cells);

}  // namespace pzl

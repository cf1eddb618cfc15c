// Finds a filled-in diagram in text, and says what stands in each of its places.
#pragma once

#include "show/draw/diagram/diagram.hpp"

namespace pzl::diagram {

struct PlaceReading {
  std::string_view word;      // What stands there, without any fill or ring.
  bool is_known = false;      // It could have been drawn, or is a value that was typed.
  bool is_untouched = false;  // It is as on the unsolved page: empty, or with its clue alone.
  bool asks = false;          // It is a `?`, alone or after its clue.
  // One value; none if it is open or not known; or several if a clue hides it. Those that have no
  // look are then all possible, or else none of them is.
  std::vector<SlotValue> values;
  std::vector<std::pair<NodeId, bool>> conditions;  // Of the marks that are surely there, or not.
};

PlaceReading read_place(const Diagram& diagram, const Place& place, std::string_view field);

// All its views are parts of the text that was searched.
struct Sighting {
  std::size_t lines = 0;  // How many that are not blank fit, with the legend.
  bool is_whole = false;  // If not, they were followed by the `misfit`.
  std::string_view misfit;
  Canvas canvas;                       // All but the places.
  std::vector<PlaceReading> readings;  // Per place.
};

// The diagram must begin on the first line. Indentation, blank lines and the weight of a line do
// not matter, and within a rim an edit may change the width of a label.
Sighting find_diagram(const Diagram& diagram, std::string_view text);

}  // namespace pzl::diagram

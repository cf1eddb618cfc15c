// Cuts the search down to one of each set of parts that symmetry makes alike.
#pragma once

#include <optional>
#include <string>

#include "engine/model/part.hpp"
#include "engine/normal/problem.hpp"
#include "engine/symmetry/symmetries.hpp"

namespace pzl {

// A part that stands for `weight` parts, which together hold every solution exactly once.
struct Sector {
  Part part;
  Integer weight = 1;
  // The motions that carry the part onto itself. A class that meets the part meets no other sector,
  // and its members here are images of each other under these.
  Motions remaining;
  double size = 1;  // A guess at its work, beside that of the other sectors.
};

struct Cut {
  std::vector<Sector> sectors;
  std::string method;  // In words; empty if nothing was cut.
};

// The whole search, as one sector.
Cut no_cut(Part forced = {}, Motions motions = {});

// Whether there are pieces or tiles of which there is only one.
bool has_anchors(const Model& model);
// By where those may lie. `group` is respected.
Cut cut_by_anchors(const Model& model, const Motions& group);

// The same if there are any; otherwise by what a few slots that the motions exchange may hold.
Cut cut_by_motions(const Model& model, const Motions& group);

// If the rules only ask whether values are equal, the values may be renamed at will, and the
// members of one `distinct` can be fixed. Its sectors serve for the total, not for classes.
std::optional<Cut> cut_by_renaming(const Problem& problem);

}  // namespace pzl

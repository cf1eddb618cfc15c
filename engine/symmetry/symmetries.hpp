// The motions that carry a puzzle's board onto itself, and what they do to solutions.
#pragma once

#include <optional>
#include <vector>

#include "base/stop.hpp"
#include "engine/normal/problem.hpp"

namespace pzl {

// What a motion of the lattice does to the pieces.
struct PieceImages {
  std::vector<PieceId> twins;  // Per piece, itself or its twin; not valid if it has neither.
  // Per piece and orientation, the orientation of the image.
  std::vector<std::vector<std::uint32_t>> orientations;
};

// It permutes the slots: values, links, joins and covers go with their cells, and `var`s stay.
struct Symmetry {
  bool mirror = false;
  bool shift = false;  // It neither turns nor mirrors.
  // It provably carries every solution onto a solution. Those that do form a group.
  bool respected = false;
  CellMap image;
  std::shared_ptr<const PieceImages> pieces;

  // Not valid for a helper link that is carried to where there is none.
  SlotId move(const Model& model, SlotId slot) const;
  // Not valid if the piece has no image.
  PlacementId move(const Model& model, PlacementId placement) const;
  // What the image of an assignment holds in a slot; kOpen if what is there has no image.
  SlotValue moved_value(const Model& model, const Assignment& assignment, SlotId slot) const;
};

// Some of the symmetries of one list, without the identity.
using Motions = std::vector<const Symmetry*>;

// The motions that `up_to` counts, other than the identity. Those that act alike are given once,
// and those that leave a needed piece, or a link that is no helper, without an image are left out.
// None is yet marked as respected. Throws Refusal if there are too many.
std::vector<Symmetry> board_symmetries(const Model& model, UpTo up_to,
                                       const Stop& stop = Stop::never());

Motions all_of(const std::vector<Symmetry>& symmetries);
Motions respected_of(const std::vector<Symmetry>& symmetries);

// Proves that a motion carries the rules onto themselves. It may miss a symmetry that only shows in
// what the rules mean; then counting is slower, and still right. `rules` are in normal form, and
// not gathered.
void mark_respected(const Model& model, std::span<const Constraint> rules,
                    std::vector<Symmetry>& symmetries, const Stop& stop);

// The solutions that are their own image, which Burnside's lemma needs counted.

// A model with as many solutions as a respected symmetry keeps; nothing if it plainly keeps none.
std::optional<Model> model_fixed_by(const Model& model, const Symmetry& symmetry);

}  // namespace pzl

// A board to fill in: what can be entered where, and how a position looks. The page writes its
// entries as an answer for `check` and `hint`, and the picture is painted from that same text.
// web/src/play/position.ts has the forms of the JSON.
#pragma once

#include "dsl/formats/formats.hpp"
#include "engine/explain/check/judge.hpp"
#include "show/pages/painter.hpp"

namespace pzl {

class Pad {
 public:
  explicit Pad(Puzzle puzzle);

  std::string layout() const;
  // Throws FileFault if the answer cannot be read.
  std::string picture(const std::string& answer) const;
  // The placements on just these cells, and whether any larger one covers them.
  std::string fits(std::vector<CellId> cells) const;

 private:
  std::string field_json(SlotId slot, const LinePainter& lines, const Assignment& givens) const;
  std::string tokens_json() const;
  std::string placement_json(PlacementId placement) const;

  Puzzle puzzle_;
  const Model& model_ = puzzle_.model;
  Scene scene_;
  Compiled compiled_{model_, Stop::never()};
  Judge judge_{compiled_, {}};
};

}  // namespace pzl

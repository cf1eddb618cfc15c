// Paints positions flat. It and the two parts that it calls are all that know what `draw` means.
#pragma once

#include "engine/model/drawing.hpp"
#include "show/draw/overlay.hpp"
#include "show/pages/elements.hpp"
#include "show/pages/scene.hpp"

namespace pzl {

// How one cell looks before any `draw` line.
struct CellPaint {
  PageColour fill;
  std::string label, note;  // With both values and pieces, the note names the piece.
  std::uint32_t group = 0;  // What its cover slot holds; with no pieces, its box.
};

// One for each tile of the grid.
std::vector<CellPaint> paint_cells(const Model& model, const Scene& scene,
                                   const Assignment& position);

// Everything that runs between cells: links, and the lists of `draw` lines.
class LinePainter {
 public:
  LinePainter(const Model& model, const Scene& scene);

  const PageElements& fixed() const { return fixed_; }
  // Gives, per tile, whether a drawn link ends there.
  std::vector<bool> paint(const Assignment& position, PageElements& out) const;
  // The middle of a link or a join, if it can be seen.
  std::optional<Vec> middle(SlotId slot) const;
  // Whether a `line` starts on this tile, so that a disc there is a thermometer's bulb.
  bool starts_tube(std::uint32_t tile) const { return tube_starts_[tile]; }

 private:
  // A line from tile to tile. It has two parts if it crosses a wrap's seam, and none if it leaves
  // its panel.
  struct Route {
    std::uint32_t from, to;
    Polygon ends;
  };
  // Both ends of a route that leaves its panel get a tag with the same letter.
  struct Tags {
    std::size_t pairs = 0;
    std::vector<std::uint32_t> per_tile;
  };

  Route route(Point from, Point to) const;
  void tag(const Route& route, std::string_view note, PageColour colour, Tags& tags,
           PageElements& out) const;
  void add_line(const Drawing::Group& group);
  void add_token(const Drawing::Group& group, bool are_rings);
  void paint_link(const Route& route, const Integer& value, Tags& tags, PageElements& out) const;

  const Model& model_;
  const Scene& scene_;
  std::vector<Route> links_, joins_;  // Empty for helpers.
  double link_width_ = 0;
  std::vector<bool> tube_starts_;
  Tags fixed_tags_;
  PageElements fixed_;
};

// Everything that stands at one place: values, pieces' names and the marks of `draw` lines.
class MarkPainter {
 public:
  MarkPainter(const Model& model, const Scene& scene, const LinePainter& lines);

  void paint(const Assignment& position, const std::vector<CellPaint>& cells,
             const std::vector<bool>& linked, PageElements& out) const;

 private:
  struct Stack;
  struct Placed {
    const Drawing::Mark* mark;
    std::uint32_t place;  // A tile, or past the tiles an entry of `between_`.
  };

  void put_value(Stack& stack, std::uint32_t cell, SlotValue value) const;
  void paint_ground(const Stack& stack, std::uint32_t place, PageElements& out) const;
  void paint_face(const Stack& stack, std::uint32_t place, PageElements& out) const;
  void paint_corner(const Stack& stack, std::uint32_t place, PageElements& out) const;
  Vec centre(std::uint32_t place) const;

  const Model& model_;
  const Scene& scene_;
  const LinePainter& lines_;
  Assignment givens_;
  std::vector<Placed> marks_;
  std::vector<Vec> between_;
  std::vector<NodeId> filters_;  // All that the marks' filters read, ascending.
};

// The model and the scene must outlive it. Slots of a position may be kOpen.
class PagePainter {
 public:
  PagePainter(const Model& model, const Scene& scene);
  PagePainter(const PagePainter&) = delete;
  PagePainter& operator=(const PagePainter&) = delete;

  // What every position has.
  const PageElements& fixed() const { return fixed_; }
  // The rest. The slots in `fresh` are ringed.
  PageElements varying(const Assignment& position, std::span<const SlotId> fresh = {}) const;
  // Both, from the bottom up.
  PageElements paint(const Assignment& position, std::span<const SlotId> fresh = {}) const;
  // A patch of sheer colour for each place, to lay over a picture.
  PageElements highlights(const Cited& cited) const;

 private:
  void add_grid();
  void paint_borders(const Assignment& position, const std::vector<CellPaint>& cells,
                     PageElements& out) const;

  const Model& model_;
  const Scene& scene_;
  LinePainter lines_;
  MarkPainter marks_;
  PageElements fixed_;
};

// The look that a `draw value` line gives to a value of the board, or null.
const Drawing::Look* page_look_of(const Model& model, SlotValue value);

// The two ends of each side of the cells that none of them shares, moved inwards by `inset`.
Polygon rim_of(const Scene& scene, std::span<const Point> cells, double inset);

}  // namespace pzl

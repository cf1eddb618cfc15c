// Lays a Diagram out: planner.cpp chooses its form, places.cpp places the faces, and lines.cpp the
// walls and routes.
#pragma once

#include "show/draw/diagram/diagram.hpp"

namespace pzl::diagram {

class Planner {
 public:
  Planner(Diagram& diagram, std::vector<Drawing::Mark> more);
  void plan();

 private:
  using Marks = std::vector<Drawing::Mark>;
  using Style = Drawing::Style;

  void gather_points();
  void sort_marks();
  void choose_form();
  void label_pieces();
  bool outlines_tell_pieces() const;
  std::int64_t room_needed();
  void lay_sheet(std::int64_t room);
  void find_rows();

  Place cell_place(std::uint32_t spot) const;
  std::int64_t width_of(const Place& place) const;
  bool spills(std::uint32_t spot) const;
  void place_faces(const Sheet& sheet);
  std::optional<Point> middle_of(const std::vector<Point>& cells) const;
  bool add_place(Place place, std::int64_t begin);
  void add_loose_place(Place place, std::int64_t begin, const std::vector<Point>& cells);
  void note(std::string_view what, const std::vector<Point>& cells);

  void add_walls(const Sheet& sheet);
  void choose_pens(Wall& wall, std::uint32_t spot, std::uint32_t other, bool has_rim) const;
  bool needs_rim() const;
  void add_routes();
  void add_line(const Drawing::Group& group);
  Route route(std::uint32_t a, std::uint32_t b, bool may_pass) const;
  std::optional<Point> step_over_seam(std::uint32_t a, std::uint32_t b) const;
  void find_tells();

  bool has_groups(Style style) const;
  // The steps in the plan to the cells that share a wall with a spot.
  std::vector<Point> sides_of(std::uint32_t spot) const;
  // The board's cell at such a step, across any seam. kNoSpot if there is none.
  std::uint32_t beyond(std::uint32_t spot, Point step) const;
  bool share_panel(std::uint32_t a, std::uint32_t b) const { return panel_of_[a] == panel_of_[b]; }
  Point scaled(Point step) const { return {step.x * scale_.x, step.y * scale_.y}; }

  Diagram& d_;
  const Model& model_;
  const std::optional<Region> board_;
  Marks marks_;
  std::unordered_map<Point, std::uint32_t, PointHash> spots_;
  std::vector<Marks> in_cell_, in_corner_, between_;          // Per point.
  std::vector<std::vector<std::uint32_t>> outlines_, cages_;  // Per point, its groups.
  std::vector<std::uint32_t> panel_of_;                       // Per point.
  std::vector<bool> is_paper_;  // Per point: a cell, or a square beside them that is filled.
  std::vector<bool> has_link_;  // Per point.
  bool has_cages_ = false;
  std::unordered_map<Point, std::uint32_t, PointHash> spot_at_middle_;
  std::int64_t least_x_ = 0, most_x_ = 0;  // Of the cells.
  std::int64_t room_ = 0, indent_ = 1;     // The columns inside a cell, and left of the sheet.
  Point scale_;                            // From the plan to the canvas.
};

}  // namespace pzl::diagram

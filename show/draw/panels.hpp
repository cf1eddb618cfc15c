// Cuts a board into flat rectangles to draw side by side.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "engine/model/model.hpp"
#include "show/draw/look.hpp"

namespace pzl {

inline constexpr std::uint32_t kNoSpot = UINT32_MAX;

// A place for a label. The caller's `id` says whose.
struct Spot {
  Point at;  // In the plan.
  std::uint32_t id = kNoSpot;
};

struct Panel {
  std::string caption;
  Point low, high;            // The frame, in the plan. Both have the panel's z.
  std::vector<Spot> spots;    // In reading order.
  std::vector<Point> shadow;  // Where only other layers have a cell, to line the layers up by.
};

// Finds a panel's spots by x and y.
class SpotIndex {
 public:
  explicit SpotIndex(const Panel& panel);
  std::uint32_t at(std::int64_t x, std::int64_t y) const;

 private:
  std::unordered_map<Point, std::uint32_t, PointHash> ids_;
};

// One panel per layer, all with one frame. If that would be mostly empty, one per cluster of cells
// instead, captioned with its position: the area stays in proportion to the number of cells.
// `cells` are in reading order, and spot i is cell i.
std::vector<Panel> panels_of(const std::vector<Point>& cells, Look look, int axes);

// Whether the panels are whole layers that share a frame.
bool are_layers(const std::vector<Panel>& panels);

}  // namespace pzl

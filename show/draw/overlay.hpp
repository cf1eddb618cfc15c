// What a picture points out, beside what the slots hold.
#pragma once

#include <algorithm>
#include <vector>

#include "base/lists.hpp"
#include "engine/model/model.hpp"

namespace pzl {

// Where rules lie. The lists ascend.
struct Cited {
  std::vector<Point> points;   // Cells, and clues beside the board.
  std::vector<SlotId> slots;   // Links, joins and `var`s.
  std::vector<Point> between;  // Clues that are drawn half a cell right and down.

  bool has(Point point) const { return std::ranges::binary_search(points, point); }
  bool has(SlotId slot) const { return std::ranges::binary_search(slots, slot); }
  void add(const Cited& more) {
    points.insert(points.end(), more.points.begin(), more.points.end());
    slots.insert(slots.end(), more.slots.begin(), more.slots.end());
    between.insert(between.end(), more.between.begin(), more.between.end());
    sort_unique(between);
    sort_unique(points);
    sort_unique(slots);
  }
};

enum class Stress : std::uint8_t { None, Cited, Marked };

struct Overlay {
  std::vector<bool> marked;  // Per slot. It may be short.
  Cited cited;
  // Per cell, if not empty: the piece that covers it, which may be known before its placement is.
  std::vector<PieceId> owners;
  // Someone is working on it, so what a clue would hide is shown all the same.
  bool is_position = false;

  Stress stress(std::size_t slot, bool is_cited) const {
    if (slot < marked.size() && marked[slot]) return Stress::Marked;
    return is_cited ? Stress::Cited : Stress::None;
  }
  Stress stress(SlotId slot) const { return stress(slot, cited.has(slot)); }
  PieceId owner(CellId cell) const { return owners.empty() ? PieceId() : owners[cell]; }
};

}  // namespace pzl

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/explain/overview.hpp"
#include "engine/reasons/givens.hpp"

namespace pzl {
namespace {

constexpr long double kLogOfNone = -std::numeric_limits<long double>::infinity();

long double log_factorial(std::size_t n) { return std::lgamma(n + 1.0L) / std::log(10.0L); }

long double log_of_sum(long double a, long double b) {
  if (a < b) std::swap(a, b);
  return b == kLogOfNone ? a : a + std::log10(1 + std::pow(10.0L, b - a));
}

long double log_tile_layouts(const Model& model, const Assignment& given) {
  std::vector<std::uint32_t> left = model.tiles;
  std::size_t open = 0;
  for (std::size_t cell = 0; cell < model.cells.size(); ++cell) {
    if (given[cell] == kOpen) {
      ++open;
    } else if (left[given[cell]]-- == 0) {
      return kLogOfNone;
    }
  }
  long double layouts = log_factorial(open);
  for (const std::uint32_t equal : left) layouts -= log_factorial(equal);
  return layouts;
}

long double log_piece_choices(const Model& model) {
  const std::vector<std::size_t> places = placement_counts(model);
  long double all = 0;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Piece& piece = model.pieces[i];
    const std::size_t most =
        std::min({std::size_t{piece.most}, places[i], model.cells.size() / piece.shape.size()});
    long double choices = kLogOfNone;
    for (std::size_t k = piece.fewest; k <= most; ++k) {
      choices = log_of_sum(
          choices, log_factorial(places[i]) - log_factorial(k) - log_factorial(places[i] - k));
    }
    all += choices;
  }
  return all;
}

}  // namespace

std::vector<std::size_t> placement_counts(const Model& model) {
  std::vector<std::size_t> counts(model.pieces.size());
  for (const Placement& placement : model.placements) ++counts[placement.piece];
  return counts;
}

long double log_search_space(const Model& model) {
  const Assignment given = given_position(model);
  const bool has_tiles = !model.tiles.empty();
  long double size = log_piece_choices(model) + (has_tiles ? log_tile_layouts(model, given) : 0);
  for (SlotId slot(has_tiles ? model.cells.size() : 0); model.is_unknown(slot); ++slot.index) {
    if (given[slot] != kOpen) continue;
    size += std::log10(static_cast<long double>(model.domain(slot).values.size()));
  }
  return size;
}

}  // namespace pzl

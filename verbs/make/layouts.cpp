// Finds out where givens can stand, by loading the file with a `?` on each spot.
#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "verbs/make/marks.hpp"
#include "verbs/make/scheme.hpp"

namespace pzl::making {
namespace {

using Places = std::vector<Layout::Place>;

Places open_places(const Stencil& stencil, const Stop& stop) {
  const std::vector<Spot>& spots = stencil.spots();
  const auto open =
      indices_where<std::size_t>(spots.size(), [&](auto i) { return spots[i].is_open; });
  if (open.empty()) return {};
  const Stencil::Probe probe = stencil.probe(open, stop);
  Point least{INT64_MAX, INT64_MAX};
  for (const Cell& cell : stencil.old_model().cells)
    least = {std::min(least.x, cell.at.x), std::min(least.y, cell.at.y)};
  std::set<std::size_t> with_margin;
  Places places;
  // On a board that wraps, several spots may be one cell. The one that lies on it is kept.
  std::map<std::pair<std::size_t, Point>, std::size_t> found;
  for (const std::size_t spot : open) {
    if (probe.uses[spot].empty()) continue;
    const MarkSurvey::Use& use = probe.uses[spot][0];
    if (!use.is_clue && !use.cell.valid()) continue;
    const auto [place, is_new] =
        found.try_emplace({use.is_clue ? spots[spot].picture : SIZE_MAX, use.at}, places.size());
    if (is_new) {
      places.push_back({spot, use.is_clue, !use.cell.valid()});
    } else if (spots[spot].at == use.at && spots[places[place->second].spot].at != use.at) {
      places[place->second].spot = spot;
    }
    if (use.at.x < least.x || use.at.y < least.y) with_margin.insert(spots[spot].picture);
  }
  for (Layout::Place& place : places)
    place.is_margin = place.is_margin && with_margin.contains(spots[place.spot].picture);
  return places;
}

// A function that is meant for a margin often gives something inside it too. So clues keep to the
// margin unless the old ones did not. With no old ones, the inside is the second choice.
std::vector<Places> margins_first(const std::vector<Spot>& spots, const Places& places) {
  std::set<std::size_t> rimmed;
  for (const Layout::Place& place : places) {
    if (place.is_margin) rimmed.insert(spots[place.spot].picture);
  }
  for (const Layout::Place& place : places) {
    if (place.is_clue && !place.is_margin && spots[place.spot].was_given)
      rimmed.erase(spots[place.spot].picture);
  }
  const Places outer = filtered(places, [&](const Layout::Place& place) {
    return place.is_margin || !place.is_clue || !rimmed.contains(spots[place.spot].picture);
  });
  const bool is_known = std::ranges::any_of(
      outer, [&](const auto& place) { return place.is_margin && spots[place.spot].was_given; });
  if (is_known || outer.size() == places.size()) return {outer};
  return {outer, places};
}

}  // namespace

std::vector<Layout> layouts_for(const Stencil& stencil, const Stop& stop) {
  const Places all = open_places(stencil, stop);
  if (all.empty()) return {};
  const Model& model = stencil.old_model();
  const std::vector<Spot>& spots = stencil.spots();
  const bool had_pieces = std::ranges::any_of(all, [&](const Layout::Place& place) {
    return !place.is_clue && is_piece_mark(model, spots[place.spot].old_mark);
  });
  const bool has_plain = !std::ranges::all_of(all, &Layout::Place::is_clue);
  const bool gives_pieces = has_plain && (had_pieces || !model.has_values());

  std::vector<Layout> layouts;
  for (const Places& places : margins_first(spots, all)) layouts.push_back({places, gives_pieces});
  if (has_plain && model.has_values() && model.has_pieces())
    layouts.push_back({all, !gives_pieces});
  const Places old = filtered(
      all, [&](const auto& place) { return !place.is_clue || spots[place.spot].was_given; });
  if (std::ranges::any_of(old, &Layout::Place::is_clue))
    layouts.push_back({old, gives_pieces, true});
  return layouts;
}

}  // namespace pzl::making

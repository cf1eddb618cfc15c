#include "verbs/make/scheme.hpp"

#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/make/likeness.hpp"
#include "engine/model/checker.hpp"
#include "verbs/make/marks.hpp"

namespace pzl::making {

Scheme::Scheme(const Stencil& stencil, Layout layout, bool is_symmetric, const Stop& stop)
    : stencil_(stencil),
      layout_(std::move(layout)),
      blank_(stencil.erased()),
      probe_(stencil.probe(mapped(layout_.places, &Layout::Place::spot), stop)),
      partners_(indices<std::size_t>(layout_.places.size())) {
  for (const Layout::Place& place : layout_.places) {
    if (layout_.keeps_places && place.is_clue) blank_[place.spot] = "?";
  }
  erased_ = stencil.with(blank_).load(stop);
  const bool has_clues = std::ranges::any_of(layout_.places, &Layout::Place::is_clue);
  if (!erased_.ok() || erased_.model.objective || (has_clues && !probe_.loaded.ok())) return;
  rules_hash_ = hash_without_givens(erased_.model);
  ignores_places_ = probe_.loaded.ok() && has_rules_of(probe_.loaded.model);
  rules_.emplace(ignores_places_ ? probe_.loaded.model : erased_.model, stop);
  if (ignores_places_ || !has_clues) add_sites();
  if (is_symmetric) pair_places();
}

bool Scheme::has_rules_of(const Model& puzzle) const {
  return hash_without_givens(puzzle) == rules_hash_;
}

// A plain use has one site, and a clue one for each reading.
void Scheme::add_sites() {
  const Site::Kind plain = layout_.gives_pieces ? Site::Kind::Piece : Site::Kind::Value;
  for (const Layout::Place& place : layout_.places) {
    first_sites_.push_back(sites_.size());
    for (const MarkSurvey::Use& use : probe_.uses[place.spot]) {
      if (!use.is_clue) sites_.push_back({plain, use.cell});
      for (const MarkSurvey::Reading& reading : use.readings)
        sites_.push_back({Site::Kind::Clue, use.cell, reading.value, reading.is_defined});
    }
  }
}

// Each picture turns about the middle of its own places.
void Scheme::pair_places() {
  std::map<std::pair<std::size_t, Point>, std::size_t> places;
  std::map<std::size_t, std::pair<Point, Point>> corners;
  const auto spot_of = [&](std::size_t place) -> const Spot& {
    return stencil_.spots()[layout_.places[place].spot];
  };
  for (std::size_t place = 0; place < partners_.size(); ++place) {
    const Spot& spot = spot_of(place);
    places[{spot.picture, spot.at}] = place;
    auto& [low, high] = corners.try_emplace(spot.picture, spot.at, spot.at).first->second;
    low = {std::min(low.x, spot.at.x), std::min(low.y, spot.at.y)};
    high = {std::max(high.x, spot.at.x), std::max(high.y, spot.at.y)};
  }
  for (std::size_t place = 0; place < partners_.size(); ++place) {
    const Spot& spot = spot_of(place);
    const Point across = corners[spot.picture].first + corners[spot.picture].second - spot.at;
    const auto partner = places.find({spot.picture, {across.x, across.y, spot.at.z}});
    partners_[place] = partner == places.end() ? SIZE_MAX : partner->second;
  }
}

// One mark serves every `givens` line that its spot reaches, so they must agree on it.
std::optional<Scheme::Group> Scheme::given_at(std::size_t place, const Assignment& solution,
                                              const std::vector<Integer>& values) const {
  const Model& model = rules_->model();
  const std::size_t spot = layout_.places[place].spot;
  std::string agreed;
  Bundle sites;
  std::size_t site = sites_.empty() ? 0 : first_sites_[place];
  for (const MarkSurvey::Use& use : probe_.uses[spot]) {
    const bool is_told = use.is_clue ? !values.empty() : use.cell < model.cells.size();
    const std::string mark = !is_told               ? ""
                             : use.is_clue          ? clue_mark(probe_.loaded.model, use, values)
                             : layout_.gives_pieces ? piece_mark(model, solution, use.cell)
                                                    : value_mark(model, solution, use.cell);
    if (mark.empty() || (!agreed.empty() && mark != agreed)) return std::nullopt;
    agreed = mark;
    sites.push_back(site + (use.is_clue ? reading_in(use, values) - use.readings.data() : 0));
    site += use.is_clue ? use.readings.size() : 1;
  }
  if (agreed.empty()) return std::nullopt;
  return Group{{{spot, std::move(agreed)}}, std::move(sites)};
}

std::vector<Scheme::Group> Scheme::groups_for(const Assignment& solution, Random& random) const {
  const Model& model = rules_->model();
  const std::vector<Layout::Place>& places = layout_.places;
  std::vector<Integer> values;
  if (std::ranges::any_of(places, &Layout::Place::is_clue)) {
    if (const auto probed = carried_over(model, solution, probe_.loaded.model))
      values = node_values(probe_.loaded.model, *probed);
  }

  // A group is a piece, or a pair of places. It is of use only if it is whole.
  struct Gathering {
    Group group;
    std::size_t size = 0;
    int rank = 0;
  };
  std::map<std::pair<bool, std::size_t>, Gathering> gatherings;
  for (std::size_t place = 0; place < places.size(); ++place) {
    const std::optional<Group> given = given_at(place, solution, values);
    if (!given || partners_[place] == SIZE_MAX) continue;
    const bool is_piece = layout_.gives_pieces && !places[place].is_clue;
    const std::size_t key =
        is_piece ? solution[model.cover_slot(probe_.uses[places[place].spot][0].cell)]
                 : std::min(place, partners_[place]);
    Gathering& gathering = gatherings[{is_piece, key}];
    gathering.group.marks.push_back(given->marks[0]);
    Bundle& sites = gathering.group.sites;
    sites.insert(sites.end(), given->sites.begin(), given->sites.end());
    gathering.size = is_piece ? model.cells_of(PlacementId(key)).size()
                              : std::size_t{1} + (partners_[place] != place);
    // Plain givens go first and a margin last, so that a genre's own clues carry the puzzle.
    gathering.rank = places[place].is_clue + places[place].is_margin;
  }

  std::map<std::pair<int, std::uint64_t>, Group> shuffled;
  for (auto& entry : gatherings) {
    Gathering& gathering = entry.second;
    if (gathering.group.marks.size() == gathering.size)
      shuffled[{gathering.rank, random.next()}] = std::move(gathering.group);
  }
  std::vector<Group> groups;
  groups.reserve(shuffled.size());
  for (auto& entry : shuffled) groups.push_back(std::move(entry.second));
  return groups;
}

}  // namespace pzl::making

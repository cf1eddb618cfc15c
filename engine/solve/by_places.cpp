#include "engine/solve/by_places.hpp"

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/normal/places.hpp"
#include "engine/solve/burnside.hpp"
#include "engine/symmetry/group.hpp"

namespace pzl {
namespace {

Place moved_place(const Symmetry& motion, const Place& place) {
  Place image = mapped(place, [&](std::uint32_t cell) { return motion.image[cell].index; });
  std::ranges::sort(image);
  return image;
}

bool keeps_places(const Symmetry& motion, const TilePlaces& places) {
  return std::ranges::all_of(places, [&](const std::vector<Place>& allowed) {
    return std::ranges::all_of(allowed, [&](const Place& place) {
      return std::ranges::binary_search(allowed, moved_place(motion, place));
    });
  });
}

TilePlaces places_fixed_by(const Symmetry& motion, const TilePlaces& places) {
  return mapped(places, [&](const std::vector<Place>& allowed) {
    return filtered(allowed, [&](const Place& one) { return moved_place(motion, one) == one; });
  });
}

Total count_choices(Compiled& puzzle, Query& query, const TilePlaces& places,
                    const TotalRequest& request) {
  if (std::ranges::any_of(places, &std::vector<Place>::empty)) return {0, true};
  Variant choices(model_of_places(places, puzzle.model().cells.size()), puzzle);
  return count_total(choices.puzzle, query, request);
}

}  // namespace

std::optional<Outcome> count_by_places(Compiled& puzzle, Query& query) {
  const SolveOptions& options = query.options;
  const Model& model = puzzle.model();
  if (model.tiles.empty() || model.has_helpers() || puzzle.ties || !options.memo ||
      !options.forced.empty() || puzzle.suits_matrix()) {
    return std::nullopt;
  }
  const std::optional<TilePlaces> places = places_of_tiles(puzzle.problem(), puzzle.stop());
  if (!places) return std::nullopt;
  const std::vector<Symmetry>& motions = puzzle.symmetries(options.up_to);
  const auto keeps = [&](const Symmetry& motion) { return keeps_places(motion, *places); };
  if (std::ranges::count(subgroup_passing(motions, keeps, puzzle.stop()), false) > 0) {
    return std::nullopt;
  }

  puzzle.ledger().note_saving("one place for each tile");
  query.short_cut = 0;
  return count_classes(
      puzzle, query, motions,
      [&](const TotalRequest& request) { return count_choices(puzzle, query, *places, request); },
      [&](Query& aside, const Symmetry& motion) {
        return count_choices(puzzle, aside, places_fixed_by(motion, *places), {});
      });
}

}  // namespace pzl

// One way to put givens in a stencil: where they may stand, and the rules that hold without them.
#pragma once

#include <optional>

#include "base/hash.hpp"
#include "engine/make/thinning.hpp"
#include "verbs/make/stencil.hpp"

namespace pzl::making {

struct Layout {
  struct Place {
    std::size_t spot = 0;
    bool is_clue = false;
    bool is_margin = false;  // Off the board, in a picture that begins before the board does.
  };
  std::vector<Place> places;
  bool gives_pieces = false;  // What plain givens name.
  // The rules need a mark wherever a clue was, as for an island. So one that goes leaves a `?`.
  bool keeps_places = false;
};

// Those that are worth a try, the likeliest first. None if no picture reaches a `givens` line.
std::vector<Layout> layouts_for(const Stencil& stencil, const Stop& stop);

// Threads may share it.
class Scheme {
 public:
  // The stencil and the stop must outlive it.
  Scheme(const Stencil& stencil, Layout layout, bool is_symmetric, const Stop& stop);

  // If not, the file does not load without its givens, and the rest is of no use.
  bool is_sound() const { return rules_.has_value(); }
  const Stencil& stencil() const { return stencil_; }
  Compiled& rules() { return *rules_; }
  const Marks& blank() const { return blank_; }
  // The rules are the same wherever the givens stand.
  bool ignores_places() const { return ignores_places_; }
  // Whether the givens are all that a puzzle adds to `rules`.
  bool has_rules_of(const Model& puzzle) const;
  // Empty if the clues cannot be stated in the terms of `rules`.
  const std::vector<Site>& sites() const { return sites_; }

  // Givens that stay or go together.
  struct Group {
    std::vector<std::pair<std::size_t, std::string>> marks;  // With their spots.
    Bundle sites;
    Assignment witness = {};  // If one is known, a solution of `rules` that only this group bars.
  };
  // All that can be said of a solution of `rules`, in the order in which they should go.
  std::vector<Group> groups_for(const Assignment& solution, Random& random) const;

 private:
  void add_sites();
  void pair_places();
  std::optional<Group> given_at(std::size_t place, const Assignment& solution,
                                const std::vector<Integer>& values) const;

  const Stencil& stencil_;
  const Layout layout_;
  Marks blank_;
  Stencil::Probe probe_;
  Loaded erased_;
  bool ignores_places_ = false;
  std::optional<Compiled> rules_;  // Of the probe if that will do, since it has the clues' nodes.
  std::uint64_t rules_hash_ = 0;
  std::vector<Site> sites_;
  std::vector<std::size_t> first_sites_;  // Per place.
  std::vector<std::size_t> partners_;     // Per place. It may be itself, or SIZE_MAX for none.
};

}  // namespace pzl::making

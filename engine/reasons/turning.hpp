// What would change if pieces could be turned more freely than the file says.
#pragma once

#include <optional>
#include <string_view>

#include "base/stop.hpp"
#include "engine/model/model.hpp"

namespace pzl {

// "fixed", "onesided" or "reversible", as in the language.
std::string_view turning_word(Turning turning);

// What a piece must be allowed, to go from one turning to this freer one: "turned", "turned over"
// or, in space, "mirrored".
std::string_view freedom_words(const Model& model, Turning freer);

// The turnings that are freer than this one, the least free first.
std::vector<Turning> freer_turnings(Turning turning);

// The model with every piece at least as free as `turning`. Nothing if that gives no piece a new
// orientation, if the new placements would be too many, or if the model treats placements one by
// one, as colours in an imported file do: then there is no telling how it would treat new ones.
std::optional<Model> with_freer_pieces(const Model& model, Turning turning, const Stop& stop);

}  // namespace pzl

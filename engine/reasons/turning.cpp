#include "engine/reasons/turning.hpp"

#include "engine/model/placements.hpp"

namespace pzl {
namespace {

// Lays every orientation of every piece wherever it fits. False if there are too many placements.
bool place_everywhere(Model& model, const Stop& stop) {
  constexpr std::size_t kMostPlacements = 10'000'000;
  const Region region = model.region();
  model.placements.clear();
  model.placement_cells.clear();
  for (PieceId piece(0); piece < model.pieces.size(); ++piece.index) {
    PieceLayer layer(model, piece, region, stop);
    for (std::uint32_t turned = 0; turned < model.pieces[piece].orientations.size(); ++turned) {
      layer.lay(turned, std::bind_front(add_placement, std::ref(model)));
      if (model.placements.size() > kMostPlacements) return false;
    }
  }
  return true;
}

bool names_a_placement(const Graph& graph) {
  for (std::size_t node = 0; node < graph.size(); ++node) {
    if (graph.op(NodeId(node)) == Op::Taken) return true;
  }
  return false;
}

}  // namespace

std::string_view turning_word(Turning turning) {
  if (turning == Turning::Fixed) return "fixed";
  return turning == Turning::OneSided ? "onesided" : "reversible";
}

std::string_view freedom_words(const Model& model, Turning freer) {
  if (freer == Turning::OneSided) return "turned";
  return model.lattice.axes() == 2 ? "turned over" : "mirrored";
}

std::vector<Turning> freer_turnings(Turning turning) {
  std::vector<Turning> freer;
  if (turning < Turning::OneSided) freer.push_back(Turning::OneSided);
  if (turning < Turning::Reversible) freer.push_back(Turning::Reversible);
  return freer;
}

std::optional<Model> with_freer_pieces(const Model& model, Turning turning, const Stop& stop) {
  std::vector<Piece> pieces = model.pieces;
  bool gained = false;
  for (Piece& piece : pieces) {
    if (piece.turning >= turning) continue;
    stop.throw_if_requested();
    const std::size_t before = piece.orientations.size();
    piece.turning = turning;
    piece.orientations = orientations(model.lattice, piece.shape, turning);
    gained = gained || piece.orientations.size() > before;
  }
  if (!gained || names_a_placement(model.graph)) return std::nullopt;

  Model freer = model;
  const bool none_left_out =
      place_everywhere(freer, stop) && freer.placements.size() == model.placements.size();
  freer.pieces = std::move(pieces);
  if (!none_left_out || !place_everywhere(freer, stop)) return std::nullopt;
  return freer;
}

}  // namespace pzl

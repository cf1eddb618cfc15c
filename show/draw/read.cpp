// From the labels and walls of a drawing back to values, pieces and copies.
#include <map>

#include "base/disjoint_sets.hpp"
#include "base/mapped.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "engine/reasons/givens.hpp"
#include "show/draw/layout.hpp"
#include "show/draw/scan.hpp"

namespace pzl {
namespace {

// The piece that each label names, by its key or by its name.
std::vector<PieceId> pieces_named(const Model& model, const std::vector<PieceLabel>& pieces,
                                  std::span<const std::string> labels) {
  std::unordered_map<std::string, PieceId> by_label;
  for (std::size_t i = 0; i < pieces.size(); ++i) by_label.emplace(pieces[i].key, PieceId(i));
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    by_label.emplace(piece_name(model, PieceId(i)), PieceId(i));
  }
  by_label.erase(std::string(kOpenLabel));
  by_label.erase(std::string(kBareLabel));
  return mapped(labels, [&](const std::string& label) {
    const auto found = by_label.find(label.substr(0, label.find(kCopySign, 1)));
    return found == by_label.end() ? PieceId() : found->second;
  });
}

// A name that shares its outline with open cells says which piece lies there, but not where a copy
// ends. Of several copies, that holds only for what the puzzle gives.
std::vector<bool> loose_cells(const Model& model, std::span<const std::string> labels,
                              const std::vector<PieceId>& named, const Gaps& gaps) {
  std::vector<bool> is_loose(labels.size());
  if (std::ranges::find(labels, kOpenLabel) == labels.end()) return is_loose;
  DisjointSets outlines(labels.size());
  for (const auto& [a, b] : gaps) outlines.join(a, b);
  std::vector<bool> has_open(labels.size()), is_given(labels.size());
  for (std::size_t cell = 0; cell < labels.size(); ++cell) {
    if (labels[cell] == kOpenLabel) has_open[outlines.leader(cell)] = true;
  }
  for (const Rule& rule : model.rules) {
    if (const std::optional<GivenPiece> given = given_piece(model, rule))
      is_given[given->cell] = true;
  }
  for (std::size_t cell = 0; cell < labels.size(); ++cell) {
    is_loose[cell] = named[cell].valid() && has_open[outlines.leader(cell)] &&
                     (is_given[cell] || model.pieces[named[cell]].most == 1);
  }
  return is_loose;
}

}  // namespace

void drop_sign(std::string& label, const FlavourSigns& flavours, Point cell) {
  for (const bool ascii : {false, true}) {
    const std::string sign = flavours.sign(cell, ascii);
    if (label.size() > sign.size() && label.ends_with(sign)) {
      return label.resize(label.size() - sign.size());
    }
  }
}

void read_copies(const Model& model, const std::vector<PieceLabel>& pieces,
                 std::span<const std::string> labels, const Gaps& gaps, Drawer::Reading& reading) {
  const std::size_t cells = labels.size();
  const std::vector<PieceId> named = pieces_named(model, pieces, labels);

  DisjointSets copies(cells);
  for (const auto& [a, b] : gaps) {
    if (labels[a] == labels[b]) copies.join(b, a);
  }
  std::map<std::string_view, std::vector<std::size_t>> by_label;
  for (std::size_t cell = 0; cell < cells; ++cell) by_label[labels[cell]].push_back(cell);
  for (const auto& [label, alike] : by_label) {
    const PieceId piece = named[alike[0]];
    // One copy's worth of a label is one copy, even if the user left the outlines as they were.
    const bool is_one_copy = piece.valid() && (!pieces[piece].in_one_outline ||
                                               alike.size() == model.pieces[piece].shape.size());
    for (std::size_t i = 1; is_one_copy && i < alike.size(); ++i) copies.join(alike[i], alike[0]);
  }
  const std::vector<bool> is_loose = loose_cells(model, labels, named, gaps);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    reading.pieces.push_back(named[cell].valid()          ? piece_name(model, named[cell])
                             : labels[cell] == kBareLabel ? ""
                                                          : labels[cell]);
    reading.copies.push_back(is_loose[cell] ? Drawer::Reading::kAnyCopy
                                            : static_cast<std::uint32_t>(copies.leader(cell)));
  }
}

std::optional<Drawer::Reading> Drawer::read(std::string_view text) const {
  const Layout& layout = *layout_;
  const Model& model = layout.model;
  const std::size_t cells = layout.cells.size();
  std::optional<ScannedSheet> scanned =
      scan_sheet(layout.sheet, layout.spot_count(), text, [&](const std::string& label) {
        return label == kOpenLabel || layout.values.meaning(label).has_value();
      });
  if (!scanned) return std::nullopt;
  for (std::size_t spot = 0; !layout.signs.empty() && spot < scanned->labels.size(); ++spot) {
    drop_sign(scanned->labels[spot], layout.flavours, layout.cells[spot % cells]);
  }

  Reading reading;
  for (std::size_t cell = 0; has_visible_values(model) && cell < cells; ++cell) {
    const std::string& label = scanned->labels[cell];
    reading.values.push_back(layout.values.meaning(label).value_or(label));
  }
  if (!has_visible_pieces(model)) return reading;

  const std::uint32_t first = layout.piece_spot(0);
  const auto labels = std::span<const std::string>(scanned->labels).subspan(first);
  Gaps gaps;
  for (const auto& [a, b] : scanned->gaps) {
    if (a >= first) gaps.emplace_back(a - first, b - first);
  }
  read_copies(model, layout.pieces, labels, gaps, reading);
  return reading;
}

}  // namespace pzl

#include "show/draw/piece_labels.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/disjoint_sets.hpp"
#include "base/unicode.hpp"
#include "engine/model/names.hpp"
#include "show/draw/labels.hpp"

namespace pzl {
namespace {

// A to Z, then AA, AB and so on.
std::string letters_for(std::size_t index) {
  std::string letters;
  for (++index; index > 0; index = (index - 1) / 26) {
    letters.insert(letters.begin(), static_cast<char>('A' + (index - 1) % 26));
  }
  return letters;
}

std::vector<std::string> piece_keys(const Model& model, std::size_t widest) {
  std::vector<std::string> keys(model.pieces.size());
  std::unordered_set<std::string> taken{""};
  const auto offer = [&](std::size_t piece, const std::string& key) {
    if (keys[piece].empty() && taken.insert(key).second) keys[piece] = key;
  };
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::string& name = piece_name(model, PieceId(i));
    if (label_for(name, true) == name && display_width(name) <= widest && name != kBareLabel &&
        name.find(kCopySign, 1) == name.npos) {
      offer(i, name);
    }
  }
  for (PieceId i(0); i < keys.size(); ++i.index) offer(i, initial_of(piece_name(model, i)));
  for (std::size_t i = 0, next = 0; i < keys.size(); ++i) {
    while (keys[i].empty()) offer(i, letters_for(next++));
  }
  return keys;
}

std::size_t most_copies(const Model& model, const Piece& piece) {
  return std::min<std::size_t>(piece.most,
                               model.cells.size() / std::max<std::size_t>(piece.shape.size(), 1));
}

bool fits_one_outline(std::span<const CellId> cells, const Joinable& joinable) {
  DisjointSets groups(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (const std::uint32_t other : joinable[cells[i]]) {
      const auto found = std::ranges::lower_bound(cells, other, {}, &CellId::index);
      if (found != cells.end() && *found == other) groups.join(i, found - cells.begin());
    }
  }
  for (std::size_t i = 1; i < cells.size(); ++i) {
    if (groups.leader(i) != groups.leader(0)) return false;
  }
  return true;
}

}  // namespace

std::string initial_of(const std::string& name) {
  const char first = name.empty() ? ' ' : name[0];
  if (first >= 'a' && first <= 'z') return {static_cast<char>(first - 'a' + 'A')};
  return first >= 'A' && first <= 'Z' ? std::string{first} : std::string();
}

std::vector<PieceLabel> piece_labels(const Model& model, std::size_t widest,
                                     const Joinable& joinable, bool whole_layers) {
  std::vector<PieceLabel> labels;
  for (std::string& key : piece_keys(model, widest)) {
    const auto width = static_cast<std::uint32_t>(display_width(key));
    labels.push_back({std::move(key), width});
  }
  for (std::size_t i = 0; i < model.placements.size(); ++i) {
    const Placement& placed = model.placements[i];
    const bool seen = i > 0 && whole_layers && placed.piece == model.placements[i - 1].piece &&
                      placed.orientation == model.placements[i - 1].orientation;
    PieceLabel& label = labels[placed.piece];
    if (seen || !label.in_one_outline) continue;
    label.in_one_outline = fits_one_outline(model.cells_of(PlacementId(i)), joinable);
    label.numbered = !label.in_one_outline && model.pieces[placed.piece].most > 1;
  }
  return labels;
}

std::uint32_t widest_piece_label(const Model& model, const std::vector<PieceLabel>& pieces) {
  std::size_t widest = 1;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const std::size_t digits = std::to_string(most_copies(model, model.pieces[i])).size();
    widest = std::max(widest, pieces[i].width + (pieces[i].numbered ? 1 + digits : 0));
  }
  return static_cast<std::uint32_t>(widest);
}

std::string piece_legend(const Model& model, const std::vector<PieceLabel>& pieces) {
  std::string legend;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const std::string& name = piece_name(model, PieceId(i));
    if (pieces[i].key == name) continue;
    legend.append(pieces[i].key).append(": ").append(label_for(name, false)) += '\n';
  }
  return legend;
}

std::string CopyLabels::of(PlacementId placement) {
  const PieceId piece = model_.placements[placement].piece;
  if (!pieces_[piece].numbered) return pieces_[piece].key;
  const auto [entry, is_new] = numbers_.try_emplace(placement);
  if (is_new) entry->second = ++used_[piece];
  return pieces_[piece].key + kCopySign + std::to_string(entry->second);
}

std::uint32_t colour_index(const Model& model, PlacementId placement) {
  const Placement& placed = model.placements[placement];
  return model.pieces.size() == 1 ? placed.orientation : placed.piece.index;
}

}  // namespace pzl

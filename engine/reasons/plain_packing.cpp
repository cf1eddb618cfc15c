#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "engine/model/names.hpp"
#include "engine/reasons/plain_reason.hpp"
#include "engine/reasons/turning.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {
namespace {

// A set of numbers, overestimated: those from `low` to `high` that are `low` plus a multiple of
// `step`. Every counting argument here gives each cell a weight, and shows that the totals which
// the pieces can cover miss the totals which the board can offer.
struct Totals {
  Integer low, high, step;

  void include(const Totals& other) {
    step = gcd(gcd(step, other.step), abs(low - other.low));
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
  void add(const Totals& other) {
    low += other.low;
    high += other.high;
    step = gcd(step, other.step);
  }
  // The sums of from `fewest` to `most` of these numbers.
  Totals repeated(const Integer& fewest, const Integer& most) const {
    return {std::min(low * fewest, low * most), std::max(high * fewest, high * most),
            fewest == most ? step : gcd(step, abs(low))};
  }
  bool meets(const Integer& from, const Integer& to) const {
    const Integer first = step == 0 || from <= low ? low : from + floor_mod(low - from, step);
    return from <= first && first <= std::min(to, high);
  }
};

using CellWeights = std::vector<int>;

class PackingFaults {
 public:
  PackingFaults(const Model& model, const Stop& stop) : model_(model), stop_(stop) {}

  std::optional<PlainReason> first() const {
    if (auto reason = impossible_copies()) return reason;
    if (auto reason = wrong_volume()) return reason;
    if (auto reason = piece_that_fits_nowhere()) return reason;
    if (auto reason = cell_out_of_reach()) return reason;
    return wrong_colours();
  }

 private:
  PlainReason about_board(std::string text) const { return {std::move(text), model_.board_span}; }

  Totals board_totals(const CellWeights& weights) const {
    Totals totals;
    for (std::size_t cell = 0; cell < weights.size(); ++cell) {
      const int weight = weights[cell];
      totals.low += model_.cells[cell].optional ? std::min(weight, 0) : weight;
      totals.high += model_.cells[cell].optional ? std::max(weight, 0) : weight;
    }
    return totals;
  }

  Totals all_copies(const Piece& piece, const Totals& one_copy) const {
    // No packing holds more copies than the board has cells.
    const std::size_t most = std::min<std::size_t>(piece.most, model_.cells.size());
    return one_copy.repeated(piece.fewest, std::max<std::size_t>(piece.fewest, most));
  }

  Totals piece_totals(const CellWeights& weights) const {
    stop_.throw_if_requested();
    std::vector<std::optional<Totals>> one_copy(model_.pieces.size());
    for (std::size_t placement = 0; placement < model_.placements.size(); ++placement) {
      int weight = 0;
      for (const CellId cell : model_.cells_of(PlacementId(placement))) weight += weights[cell];
      std::optional<Totals>& seen = one_copy[model_.placements[placement].piece];
      if (!seen) seen = Totals{weight, weight, 0};
      seen->include({weight, weight, 0});
    }
    Totals totals;
    for (std::size_t piece = 0; piece < one_copy.size(); ++piece) {
      if (one_copy[piece]) totals.add(all_copies(model_.pieces[piece], *one_copy[piece]));
    }
    return totals;
  }

  // For weights of 0 and 1, which count the cells that `noun` names.
  std::optional<PlainReason> miscount(const Totals& pieces, const Totals& board,
                                      const std::string& noun) const {
    if (pieces.meets(board.low, board.high)) return std::nullopt;
    const bool exact = pieces.low == pieces.high;
    if (pieces.low > board.high) {
      return about_board(fmt::format("the pieces cover {}{}, but the board has only {}",
                                     exact ? "" : "at least ",
                                     counted(pieces.low, noun, plain_digits), board.high.str()));
    }
    const std::string needed =
        board.low == board.high
            ? board.low.str()
            : fmt::format("{} to {} to cover", board.low.str(), board.high.str());
    if (pieces.high < board.low) {
      return about_board(fmt::format("the pieces cover {} {}, but the board has {}",
                                     exact ? "only" : "at most",
                                     counted(pieces.high, noun, plain_digits), needed));
    }
    const Integer over = floor_mod(pieces.low, pieces.step);
    return about_board(fmt::format("the pieces cover {}a multiple of {} {}s, but the board has {}",
                                   over == 0 ? "" : over.str() + " more than ", pieces.step.str(),
                                   noun, needed));
  }

  std::optional<PlainReason> impossible_copies() const {
    for (const Piece& piece : model_.pieces) {
      if (piece.fewest <= piece.most) continue;
      return PlainReason{
          fmt::format("piece {} has an empty range of copies", model_.texts[piece.name]),
          piece.span};
    }
    return std::nullopt;
  }

  std::optional<PlainReason> wrong_volume() const {
    Totals volume;
    for (const Piece& piece : model_.pieces) {
      volume.add(all_copies(piece, {piece.shape.size(), piece.shape.size(), 0}));
    }
    return miscount(volume, board_totals(CellWeights(model_.cells.size(), 1)), "cell");
  }

  bool fits(const Piece& piece, Turning turning, const Region& region) const {
    bool found = false;
    for (const Shape& shape : orientations(model_.lattice, piece.shape, turning)) {
      region.for_each_fit(
          shape, [&](std::span<const CellId>) { found = true; }, stop_);
      if (found) break;
    }
    return found;
  }

  std::string cure(const Piece& piece) const {
    const Region region = model_.region();
    if (fits(piece, piece.turning, region)) return " that its colours allow";
    for (const Turning freer : freer_turnings(piece.turning)) {
      if (!fits(piece, freer, region)) continue;
      return fmt::format(": it is {}, and would fit if it could be {}", turning_word(piece.turning),
                         freedom_words(model_, freer));
    }
    return "";
  }

  std::optional<PlainReason> piece_that_fits_nowhere() const {
    std::vector<bool> placed(model_.pieces.size());
    for (const Placement& placement : model_.placements) placed[placement.piece] = true;
    for (std::size_t index = 0; index < placed.size(); ++index) {
      const Piece& piece = model_.pieces[index];
      if (placed[index] || piece.fewest == 0) continue;
      return PlainReason{fmt::format("piece {} fits nowhere on the board{}",
                                     model_.texts[piece.name], cure(piece)),
                         piece.span};
    }
    return std::nullopt;
  }

  std::optional<PlainReason> cell_out_of_reach() const {
    std::vector<bool> reached(model_.cells.size());
    for (std::size_t placement = 0; placement < model_.placements.size(); ++placement) {
      if (model_.pieces[model_.placements[placement].piece].most == 0) continue;
      for (const CellId cell : model_.cells_of(PlacementId(placement))) reached[cell] = true;
    }
    const auto is_missed = [&](CellId cell) {
      return !reached[cell] && !model_.cells[cell].optional;
    };
    const std::vector<CellId> missed = indices_where<CellId>(reached.size(), is_missed);
    if (missed.empty()) return std::nullopt;
    return about_board(
        fmt::format("{} cannot be covered: no piece fits there", cells_in_prose(model_, missed)));
  }

  // The cells of each flavour or, if there is only one, of each colour of a chessboard.
  std::map<std::string, std::vector<CellId>> colour_classes(bool chequered) const {
    std::map<std::string, std::vector<CellId>> classes;
    for (std::size_t cell = 0; cell < model_.cells.size(); ++cell) {
      const Point at = model_.cells[cell].at;
      const char* shade = (at.x + at.y + at.z) % 2 == 0 ? "light" : "dark";
      classes[chequered ? shade : fmt::format("\"{}\"", model_.lattice.flavour(at))].emplace_back(
          cell);
    }
    return classes;
  }

  std::optional<PlainReason> wrong_colours() const {
    constexpr std::size_t kMostFlavours = 6;  // Each pair of them costs a pass over the placements.
    auto classes = colour_classes(false);
    const bool chequered = classes.size() == 1;
    if (chequered) classes = colour_classes(true);
    if (classes.size() > kMostFlavours) return std::nullopt;

    std::optional<PlainReason> reason;
    for (auto a = classes.begin(); a != classes.end() && !reason; ++a) {
      CellWeights weights(model_.cells.size());
      for (const CellId cell : a->second) weights[cell] = 1;
      reason = miscount(piece_totals(weights), board_totals(weights), a->first + " cell");
      for (auto b = std::next(a); b != classes.end() && !reason; ++b) {
        CellWeights balance = weights;
        for (const CellId cell : b->second) balance[cell] = -1;
        const Totals board = board_totals(balance);
        if (piece_totals(balance).meets(board.low, board.high)) continue;
        reason = about_board(fmt::format(
            "the board has {} {} and {} {} cells, and the pieces cannot make up that balance",
            a->second.size(), a->first, b->second.size(), b->first));
      }
    }
    if (reason && chequered) reason->text.insert(0, "with the cells coloured like a chessboard, ");
    return reason;
  }

  const Model& model_;
  const Stop& stop_;
};

}  // namespace

std::optional<PlainReason> plain_packing_reason(const Model& model, const Stop& stop) {
  if (!model.has_pieces()) return std::nullopt;
  return PackingFaults(model, stop).first();
}

}  // namespace pzl

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/explain/check/areas.hpp"
#include "engine/explain/check/judge.hpp"
#include "engine/model/names.hpp"
#include "engine/model/visible.hpp"
#include "engine/reasons/words.hpp"

namespace pzl {

// The work on one answer. An area is taken a group at a time: a group is one copy, or cells that
// hang together and may be several copies, or the start of one that goes on over open cells.
class PieceJudge::Laying {
 public:
  Laying(const PieceJudge& judge, Position& position)
      : judge_(judge),
        model_(judge.model_),
        position_(position),
        claims_(model_.cells.size(), kUnclaimed),
        tallies_(model_.pieces.size()) {}

  void lay(const std::vector<Answer::Area>& areas) {
    for (std::uint32_t area = 0; area < areas.size(); ++area) claim(areas, area);
    for (const Answer::Area& area : areas) {
      judge_.stop_.throw_if_requested();
      if (area.piece.empty()) {
        leave_bare(area.cells);
      } else if (!area.cells.empty()) {
        lay_area(area);
      }
    }
    const bool all_claimed = std::ranges::count(claims_, kUnclaimed) == 0;
    for (std::size_t piece = 0; piece < tallies_.size(); ++piece) {
      check_copies(PieceId(piece), all_claimed);
    }
  }

 private:
  static constexpr std::uint32_t kUnclaimed = UINT32_MAX;

  using Cells = std::vector<CellId>;

  struct Tally {
    Cells cells;  // Of the groups that are sound.
    bool has_flaws = false;
  };

  void blame(Citation citation, std::string detail, const Cells& cells) {
    Flaw& flaw = position_.flaws.emplace_back(Flaw{std::move(citation), std::move(detail)});
    for (const CellId cell : cells) flaw.slots.push_back(model_.cover_slot(cell));
  }

  void blame_cell(CellId cell, std::string detail) {
    blame(judge_.citations_.of({Reason::Kind::Cover, cell}), std::move(detail), {cell});
  }

  void blame_piece(std::string_view kind, const std::string& name, Span span, std::string detail,
                   const Cells& cells) {
    Citation citation = judge_.citations_.at(span);
    citation.kind = kind;
    citation.text = "piece " + name;
    blame(std::move(citation), std::move(detail), cells);
  }

  void reject(PieceId piece, Misfit flaw, const Cells& cells) {
    tallies_[piece].has_flaws = true;
    blame_piece(flaw.kind, piece_name(model_, piece), model_.pieces[piece].span,
                std::move(flaw.detail), cells);
  }

  void claim(const std::vector<Answer::Area>& areas, std::uint32_t area) {
    for (const CellId cell : areas[area].cells) {
      if (claims_[cell] != kUnclaimed) {
        blame_cell(cell, fmt::format("both {} and {} lie on it", areas[claims_[cell]].piece,
                                     areas[area].piece));
      }
      claims_[cell] = area;
    }
  }

  void leave_bare(const Cells& cells) {
    for (const CellId cell : cells) {
      position_.slots[model_.cover_slot(cell)] = kBare;
      if (!model_.cells[cell].optional) blame_cell(cell, "it is bare");
    }
  }

  void lay_area(const Answer::Area& area) {
    Cells cells = area.cells;
    sort_unique(cells);
    const auto named = judge_.pieces_by_name_.find(area.piece);
    if (named == judge_.pieces_by_name_.end()) {
      const std::string where = cells_in_prose(model_, cells);
      blame_piece("piece", area.piece, {}, "the puzzle has no such piece; it is on " + where,
                  cells);
      return;
    }
    const Piece& piece = model_.pieces[named->second];
    if (area.one_copy || (piece.most == 1 && cells.size() < 2 * piece.shape.size())) {
      lay_group(named->second, cells, cells, true);
      return;
    }
    for (const Cells& group : groups_of(piece, cells))
      lay_group(named->second, cells, group, false);
  }

  std::vector<Cells> groups_of(const Piece& piece, const Cells& cells) const {
    if (connected_groups(model_.lattice, mapped(piece.shape, &ShapeCell::at)).size() > 1)
      return {cells};
    const auto position = [&](CellId cell) { return model_.cells[cell].at; };
    std::vector<Cells> groups =
        connected_groups(model_.lattice, mapped(cells, position), model_.wraps);
    for (Cells& group : groups) {
      for (CellId& cell : group) cell = cells[cell];
    }
    return groups;
  }

  std::size_t cells_among(PlacementId placement, const Cells& cells) const {
    return std::ranges::count_if(model_.cells_of(placement), [&](CellId cell) {
      return std::ranges::binary_search(cells, cell);
    });
  }

  // The placements of the piece that touch the group and stay on the area and on open cells.
  std::vector<PlacementId> fitting(PieceId piece, const Cells& area, const Cells& group,
                                   bool one_copy) const {
    std::vector<PlacementId> found;
    for (const CellId cell : std::span(group).first(one_copy ? 1 : group.size())) {
      for (const PlacementId placement : judge_.covering_[cell]) {
        if (model_.placements[placement].piece == piece) found.push_back(placement);
      }
    }
    sort_unique(found);
    const auto is_free = [&](CellId cell) {
      return claims_[cell] == kUnclaimed || std::ranges::binary_search(area, cell);
    };
    std::erase_if(found, [&](PlacementId placement) {
      return !std::ranges::all_of(model_.cells_of(placement), is_free) ||
             (one_copy && cells_among(placement, group) < group.size());
    });
    return found;
  }

  bool reach_every_cell(const std::vector<PlacementId>& placements, const Cells& group) const {
    Cells reached;
    for (const PlacementId placement : placements) {
      const std::span<const CellId> cells = model_.cells_of(placement);
      reached.insert(reached.end(), cells.begin(), cells.end());
    }
    std::ranges::sort(reached);
    return std::ranges::includes(reached, group);
  }

  bool puts_other_values(PlacementId placement) const {
    const std::span<const CellId> cells = model_.cells_of(placement);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::uint32_t put = model_.shape_of(placement)[i].put;
      if (put == ShapeCell::kNoValue) continue;
      if (position_.slots[cells[i]] != kOpen && position_.slots[cells[i]] != put) return true;
    }
    return false;
  }

  Misfit wrong_values(const Cells& group) const {
    const std::string shown = in_prose(group.size(), [&](std::size_t i) {
      const SlotId slot(group[i]);
      const SlotValue value = position_.slots[slot];
      return fmt::format("{} = {}", slot_name(model_, slot),
                         value == kOpen ? "?" : slot_value_name(model_, slot, value));
    });
    return {"put", "its marks do not match " + shown};
  }

  void lay_group(PieceId piece, const Cells& area, const Cells& group, bool one_copy) {
    std::vector<PlacementId> placements = fitting(piece, area, group, one_copy);
    if (!reach_every_cell(placements, group)) {
      return reject(piece, misfit(model_, piece, group, one_copy), group);
    }
    const std::size_t mismarked =
        std::erase_if(placements, [&](PlacementId id) { return puts_other_values(id); });
    if (mismarked > 0 && !reach_every_cell(placements, group)) {
      return reject(piece, wrong_values(group), group);
    }
    if (!settle(group, placements)) {
      return reject(piece,
                    mismarked > 0 ? wrong_values(group) : misfit(model_, piece, group, one_copy),
                    group);
    }
    tallies_[piece].cells.insert(tallies_[piece].cells.end(), group.begin(), group.end());
  }

  // Lays the copies if there is only one way to, and otherwise leaves the choice to the search.
  // False if there is no way.
  bool settle(const Cells& group, const std::vector<PlacementId>& placements) {
    const auto stays_inside = [&](PlacementId placement) {
      return cells_among(placement, group) == model_.cells_of(placement).size();
    };
    if (std::ranges::all_of(placements, stays_inside)) {
      const auto ways = ways_to_cut(model_, group, placements, judge_.stop_);
      if (ways.empty()) return false;
      if (ways.size() == 1) {
        for (const PlacementId placement : ways[0]) position_.lay(model_, placement);
        return true;
      }
      position_.sample_cut.insert(position_.sample_cut.end(), ways[0].begin(), ways[0].end());
    }
    for (const CellId cell : group) {
      const SlotId slot = model_.cover_slot(cell);
      if (model_.cells[cell].optional) position_.denials.push_back({slot, kBare, true});
      for (const PlacementId other : judge_.covering_[cell]) {
        if (!std::ranges::binary_search(placements, other)) {
          position_.denials.push_back({slot, other, true});
        }
      }
    }
    return true;
  }

  void check_copies(PieceId id, bool all_claimed) {
    const Piece& piece = model_.pieces[id];
    const Tally& tally = tallies_[id];
    const std::size_t used = (tally.cells.size() + piece.shape.size() - 1) / piece.shape.size();
    if (used <= piece.most && (used >= piece.fewest || !all_claimed || tally.has_flaws)) return;
    blame(judge_.citations_.of({Reason::Kind::Copies, id}),
          used == 0 ? "it is not used" : "it is used " + how_often(used), tally.cells);
  }

  const PieceJudge& judge_;
  const Model& model_;
  Position& position_;
  std::vector<std::uint32_t> claims_;  // Per cell, the area that has it.
  std::vector<Tally> tallies_;         // Per piece.
};

PieceJudge::PieceJudge(const Model& model, const Citations& citations, const Stop& stop)
    : model_(model), citations_(citations), stop_(stop), covering_(placements_by_cell(model)) {
  for (std::size_t piece = 0; piece < model.pieces.size(); ++piece) {
    pieces_by_name_.emplace(piece_name(model, PieceId(piece)), PieceId(piece));
  }
}

void PieceJudge::lay(const std::vector<Answer::Area>& areas, Position& position) const {
  if (has_visible_pieces(model_)) Laying(*this, position).lay(areas);
}

}  // namespace pzl

#include "engine/count/best/starts.hpp"

#include <map>

namespace pzl::layered {

Starts::Starts(const Options& options)
    : options_(options), model_(options.model()), starts_(model_.placements.size()) {
  if (!model_.has_pieces()) return;
  lists_.resize(model_.cells.size());
  std::vector<std::size_t> willing(starts_.size());
  for (const CellId cell : cells_lengthwise(model_)) {
    const SlotId slot = model_.cover_slot(cell);
    for (const SlotValue placement : options.values(slot)) {
      if (placement != kBare && willing[placement]++ == 0) starts_[placement].slot = slot;
    }
  }
  for (PlacementId placement(0); placement < starts_.size(); ++placement.index) {
    Start& start = starts_[placement];
    if (willing[placement] < model_.cells_of(placement).size()) {
      start.slot = kNoSlot;
      continue;
    }
    std::vector<SlotValue>& list = lists_[model_.covered_cell(start.slot)];
    start.option = static_cast<std::uint32_t>(list.size());
    list.push_back(placement);
  }
  for (std::vector<SlotValue>& list : lists_) list.push_back(kBare);
}

std::vector<Share> Starts::moved(std::vector<Share> shares) const {
  std::map<SlotId, Share> by_slot;
  Integer fixed;
  for (Share& share : shares) {
    options_.meter().spend(50 * share.amounts.size());
    if (share.slot == kNoSlot) {
      fixed += share.amounts[0];
    } else if (model_.is_unknown(share.slot)) {
      by_slot[share.slot] = std::move(share);
    } else {
      // A cell that may be bare has that amount until a placement says otherwise.
      const Integer usual = share.values.back() == kBare ? share.amounts.back() : 0;
      fixed += usual;
      for (std::size_t at = 0; at < share.values.size(); ++at) {
        if (share.amounts[at] == usual) continue;
        const Start& start = starts_[share.values[at]];
        if (start.slot == kNoSlot) continue;
        Share& sum = by_slot[start.slot];
        sum.slot = start.slot;
        sum.amounts.resize(starting_at(start.slot).size());
        sum.amounts[start.option] += share.amounts[at] - usual;
      }
    }
  }
  shares.clear();
  for (auto& [slot, share] : by_slot) shares.push_back(std::move(share));
  shares.push_back({kNoSlot, {}, {fixed}});
  return shares;
}

void Starts::add_count(const std::vector<PlacementId>& placements, std::uint32_t fewest,
                       std::uint32_t most, RuleSet& set) const {
  options_.meter().spend(100 * placements.size());
  std::map<SlotId, std::vector<Word>> by_slot;
  for (const PlacementId placement : placements) {
    const Start& start = starts_[placement];
    if (start.slot == kNoSlot) continue;
    by_slot.try_emplace(start.slot, starting_at(start.slot).size()).first->second[start.option] = 1;
  }
  Scope scope;
  Addends addends;
  for (auto& [slot, ones] : by_slot) {
    options_.meter().spend(ones.size());
    options_.meter().hold(ones.size() * sizeof(Word));
    scope.push_back(slot);
    addends.push_back(std::move(ones));
  }
  add_sum(scope, std::move(addends), fewest, most, set);
}

void Starts::add_packing(RuleSet& set) const {
  // In this order a cell is settled as soon as its own slot is filled.
  if (model_.unknowns.empty()) {
    for (const CellId cell : cells_lengthwise(model_)) set.order.push_back(model_.cover_slot(cell));
  }
  const std::vector<std::vector<PlacementId>> by_cell = placements_by_cell(model_);
  for (CellId cell(0); cell < by_cell.size(); ++cell.index) {
    const SlotId slot = model_.cover_slot(cell);
    add_count(by_cell[cell], options_.value(slot, options_.count(slot) - 1) == kBare ? 0 : 1, 1,
              set);
  }
  std::vector<std::vector<PlacementId>> by_piece(model_.pieces.size());
  for (PlacementId placement(0); placement < starts_.size(); ++placement.index) {
    by_piece[model_.placements[placement].piece].push_back(placement);
  }
  for (std::size_t at = 0; at < by_piece.size(); ++at) {
    const Piece& piece = model_.pieces[at];
    // A limit that the board's size already sets would only keep states apart.
    const bool binds =
        piece.most < model_.cells.size() / std::max<std::size_t>(piece.shape.size(), 1);
    if (piece.fewest > piece.most) set.impossible = true;
    add_count(by_piece[at], piece.fewest, binds ? piece.most : Piece::kAny, set);
  }
}

void Starts::replace_covers(Options& options) const {
  for (CellId cell(0); cell < lists_.size(); ++cell.index) {
    options.replace(model_.cover_slot(cell), lists_[cell]);
  }
}

void Starts::spread(Assignment& solution) const {
  for (CellId cell(0); cell < lists_.size(); ++cell.index) {
    if (lists_[cell].size() == 1) solution[model_.cover_slot(cell)] = kBare;
  }
  for (CellId cell(0); cell < lists_.size(); ++cell.index) {
    const SlotValue placement = solution[model_.cover_slot(cell)];
    if (placement == kBare || starts_[placement].slot != model_.cover_slot(cell)) continue;
    for (const CellId other : model_.cells_of(PlacementId(placement))) {
      solution[model_.cover_slot(other)] = placement;
    }
  }
}

}  // namespace pzl::layered

// Each value is used exactly as often as there are tiles of it.
#include <algorithm>
#include <array>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

constexpr std::size_t kMostMaskedCopies = 6, kMostMaskedCells = 200;

// Counts all values at once, in unary: entry k of a count has the values that reach more than k.
class FewTilesRule final : public Propagator {
 public:
  FewTilesRule(Var cell_count, std::vector<Quota> quotas)
      : cell_count_(cell_count), quotas_(std::move(quotas)) {
    for (std::int64_t value = 0; value < std::ssize(quotas_); ++value) {
      for (std::size_t copy = 0; copy < quotas_[value].most; ++copy) tiles_[copy] |= bit(value);
      levels_ = std::max<std::size_t>(levels_, quotas_[value].most);
    }
  }

  bool run(Store& store, std::uint32_t /*task*/) const override {
    std::array<Var, kMostMaskedCells> open;
    std::size_t count = 0;
    Counts left = tiles_;
    Counts places{};
    store.spend(cell_count_ * (2 + levels_));
    for (Var cell = 0; cell < cell_count_; ++cell) {
      const Mask domain = store.mask(cell);
      if (at_most_one(domain)) {
        if ((left[0] & domain) == 0) return fail(store, domain);
        for (std::size_t k = 0; k < levels_; ++k) left[k] &= ~domain | left[k + 1];
      } else {
        open[count++] = cell;
        for (std::size_t k = levels_; k > 0; --k) places[k] |= places[k - 1] & domain;
        places[0] |= domain;
      }
    }
    Mask tight = 0;  // The values that need every place that they have.
    for (std::size_t k = 0; k < levels_; ++k) {
      if ((left[k] & ~places[k]) != 0) return fail(store, left[k] & ~places[k]);
      tight |= left[k] & ~places[k + 1];
    }
    const Mask spent = places[0] & ~left[0];
    return (tight | spent) == 0 || std::all_of(open.begin(), open.begin() + count, [&](Var cell) {
             return narrow(store, cell, tight, spent);
           });
  }

 private:
  using Counts = std::array<Mask, kMostMaskedCopies + 1>;

  void blame(Store& store, Mask values) const {
    if (const std::optional<Reason>& reason = quotas_[lowest(values)].reason) store.blame(*reason);
  }

  bool fail(Store& store, Mask values) const {
    blame(store, values);
    return false;
  }

  bool narrow(Store& store, Var cell, Mask tight, Mask spent) const {
    for (const int value : Bits{store.mask(cell) & (tight | spent)}) {
      blame(store, bit(value));
      if (!store.keep(cell, (tight & bit(value)) != 0 ? bit(value) : ~bit(value))) return false;
    }
    return true;
  }

  Var cell_count_;
  std::vector<Quota> quotas_;
  Counts tiles_{};
  std::size_t levels_ = 0;
};

}  // namespace

Terms board_positions(const Builder& builder) {
  Terms cells(builder.slots().model().cells.size());
  for (Var cell = 0; cell < cells.size(); ++cell) cells[cell] = builder.positions(cell);
  return cells;
}

std::vector<Quota> tile_quotas(const SlotCodes& slots) {
  const std::vector<std::uint32_t>& tiles = slots.model().tiles;
  std::vector<Quota> quotas(slots.span(0), {.most = 0});
  for (SlotValue value = 0; value < tiles.size(); ++value) {
    if (const std::optional<std::int64_t> position = slots.position_of(0, value)) {
      quotas[*position] = {tiles[value], Reason{Reason::Kind::Tile, value}};
    }
  }
  return quotas;
}

void post_tiles(Builder& builder, bool blame_exactly) {
  const Model& model = builder.slots().model();
  const auto count = static_cast<Var>(model.cells.size());
  Terms cells = board_positions(builder);
  std::vector<Quota> quotas = tile_quotas(builder.slots());
  const auto [fewest, most] = std::ranges::minmax(model.tiles);
  builder.blame({Reason::Kind::Tile, 0});
  if (!cells[0].small() || most > kMostMaskedCopies || count > kMostMaskedCells) {
    post_quotas(builder, std::move(cells), 0, std::move(quotas), true);
  } else if (fewest == 1 && most == 1 && !blame_exactly) {
    post_distinct(builder, std::move(cells));
  } else {
    builder.add_job(builder.make<FewTilesRule>(count, std::move(quotas)), Tier::Middle);
    builder.watch_each(cells);
  }
}

}  // namespace pzl::backtrack

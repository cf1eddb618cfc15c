// The cells that hold one value are one of a few sets.
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class PlacesRule final : public Propagator {
 public:
  PlacesRule(Var cell_count, std::int64_t position, std::vector<Mask> sets)
      : cell_count_(cell_count), position_(position), sets_(std::move(sets)) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    const Mask value = bit(position_);
    Mask possible = 0, sure = 0;
    for (Var cell = 0; cell < cell_count_; ++cell) {
      possible |= (store.mask(cell) >> position_ & 1) << cell;
      sure |= Mask{store.mask(cell) == value} << cell;
    }
    Mask in_some = 0, in_all = kAll;
    for (const Mask set : sets_) {
      const Mask fits = -Mask{((set & ~possible) | (sure & ~set)) == 0};
      in_some |= set & fits;
      in_all &= set | ~fits;
    }
    store.spend(cell_count_ + sets_.size());
    if (in_some == 0) return false;
    for (const int cell : Bits{possible & ~in_some}) store.keep(cell, ~value);
    for (const int cell : Bits{in_all & ~sure}) store.keep(cell, value);
    return true;
  }

 private:
  Var cell_count_;
  std::int64_t position_;
  std::vector<Mask> sets_;
};

}  // namespace

void post_places(Builder& builder, std::int64_t position, std::vector<Mask> sets) {
  const Terms cells = board_positions(builder);
  builder.add_job(
      builder.make<PlacesRule>(static_cast<Var>(cells.size()), position, std::move(sets)),
      Tier::Middle, Passes::One);
  builder.watch_each(cells);
}

}  // namespace pzl::backtrack

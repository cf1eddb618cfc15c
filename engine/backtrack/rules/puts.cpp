// A cell holds the value that its piece puts there.
#include <algorithm>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class PutRule final : public Propagator {
 public:
  static constexpr std::int64_t kFree = -1;

  PutRule(Term cover, Term value, std::vector<std::int64_t> puts)
      : cover_(cover), value_(value), puts_(std::move(puts)) {}

  bool run(Store& store, std::uint32_t /*task*/) const override {
    Mask offered = 0;
    store.spend(6 * store.size(cover_));
    const bool covered = store.filter(cover_, [&](std::int64_t position) {
      const std::int64_t put = puts_[position];
      offered |= put == kFree ? kAll : shifted(1, put);
      return put == kFree || store.has(value_, put);
    });
    if (!covered) return false;
    if (value_.small()) return store.keep(value_.var, offered);
    const std::int64_t put = puts_[store.low(cover_)];
    return !store.fixed(cover_.var) || put == kFree || store.fix(value_, put);
  }

 private:
  Term cover_, value_;
  std::vector<std::int64_t> puts_;  // Per position of the cover, that of the value.
};

}  // namespace

void post_puts(Builder& builder) {
  const SlotCodes& slots = builder.slots();
  const Model& model = slots.model();
  for (CellId cell(0); cell < model.cells.size(); ++cell.index) {
    const Var cover = model.cover_slot(cell);
    std::vector<std::int64_t> puts(slots.span(cover), PutRule::kFree);
    for (std::int64_t position = 0; position < std::ssize(puts); ++position) {
      const SlotValue put = value_put(model, cell, slots.value_at(cover, position));
      puts[position] = slots.position_of(cell, put).value_or(PutRule::kFree);
    }
    if (std::ranges::max(puts) == PutRule::kFree) continue;
    builder.blame({Reason::Kind::Put, cell});
    builder.add_job(
        builder.make<PutRule>(builder.positions(cover), builder.positions(cell), std::move(puts)),
        Tier::Middle, Passes::One);
    builder.watch(cover);
    builder.watch(cell);
  }
}

}  // namespace pzl::backtrack

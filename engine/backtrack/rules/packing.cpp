// Pieces. A placement is a value of every cell that it covers, and is lost or taken by all of them
// together. Each piece has a variable for how many copies are used, and their volumes add up to the
// board's. Leaving a cell bare counts as placing one more piece, of one cell.
#include <algorithm>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class PackingRule final : public Propagator {
 public:
  explicit PackingRule(Builder& builder)
      : cells_(builder.slots().model().cells.size()),
        kinds_(builder.slots().model().pieces.size() + 1) {
    const Model& model = builder.slots().model();
    for (PlacementId id(0); id < model.placements.size(); ++id.index) {
      add_option(model.placements[id].piece, model.cells_of(id));
    }
    for (CellId cell(0); cell < cells_.size(); ++cell.index) {
      if (model.cells[cell].optional) add_option(model.pieces.size(), {&cell, 1});
      cells_[cell].slot = builder.positions(model.cover_slot(cell));
      cells_[cell].lost = builder.cells((cells_[cell].options.size() + 63) / 64);
    }
    settled_ = builder.cells((options_.size() + 63) / 64);
  }

  // The tasks are the cells, and then the kinds.
  void add_jobs(Builder& builder) {
    for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) {
      builder.blame({Reason::Kind::Cover, cell});
      builder.add_job(*this, Tier::Quick, Passes::Several, cell);
      builder.watch(cells_[cell].slot.var);
    }
    const std::vector<Piece>& pieces = builder.slots().model().pieces;
    Addends volume;
    for (std::uint32_t index = 0; index < kinds_.size(); ++index) {
      Kind& kind = kinds_[index];
      const bool bare = index == pieces.size();
      kind.used = builder.variable(0, kind.options.size());
      kind.live = builder.cells(1, kind.options.size());
      kind.laid = builder.cells(1);
      builder.blame({Reason::Kind::Copies, bare ? 0 : index});
      if (!bare) builder.narrow(kind.used, pieces[index].fewest, pieces[index].most);
      kind.job = builder.add_job(*this, Tier::Middle, Passes::Several, cells_.size() + index);
      builder.watch(kind.used.var);
      if (kind.options.empty()) continue;
      const Option& first = options_[kind.options[0]];
      if (kind.even) volume.push_back({kind.used, first.size});
    }
    if (std::ranges::all_of(kinds_, &Kind::even)) {
      post_sum(builder, std::move(volume), cells_.size(), cells_.size());
    }
  }

  bool run(Store& store, std::uint32_t task) const override {
    return task < cells_.size() ? update(store, cells_[task])
                                : update(store, kinds_[task - cells_.size()]);
  }

 private:
  struct Spot {
    std::uint32_t cell, position;
  };
  struct Option {
    std::size_t first_spot;
    std::uint32_t size, kind;
  };
  struct BoardCell {
    Term slot;
    std::vector<std::uint32_t> options;  // Per position.
    CellIndex lost = 0;                  // The positions whose loss has been dealt with.
  };
  struct Kind {
    std::vector<std::uint32_t> options;
    bool even = true;  // All of them cover equally many cells.
    Term used;
    CellIndex live = 0, laid = 0;  // How many options are not dropped; how many are taken.
    JobId job = 0;
  };

  void add_option(std::size_t index, std::span<const CellId> cells) {
    const auto narrow = [](std::size_t n) { return static_cast<std::uint32_t>(n); };
    Kind& kind = kinds_[index];
    if (!kind.options.empty()) kind.even &= options_[kind.options[0]].size == cells.size();
    kind.options.push_back(narrow(options_.size()));
    options_.push_back({spots_.size(), narrow(cells.size()), narrow(index)});
    for (const CellId cell : cells) {
      spots_.push_back({cell, narrow(cells_[cell].options.size())});
      cells_[cell].options.push_back(kind.options.back());
    }
  }

  std::span<const Spot> spots_of(std::uint32_t option) const {
    return {&spots_[options_[option].first_spot], options_[option].size};
  }

  bool is_settled(const Store& store, std::uint32_t option) const {
    return (store.cell(settled_ + option / 64) & bit(option % 64)) != 0;
  }

  // Takes or drops an option on all of its cells, unless it is settled. If it was settled the other
  // way, the change that led here has already failed.
  bool settle(Store& store, std::uint32_t option, bool taken) const {
    if (is_settled(store, option)) return true;
    store.set_cell(settled_ + option / 64, store.cell(settled_ + option / 64) | bit(option % 64));
    const Kind& kind = kinds_[options_[option].kind];
    const CellIndex count = taken ? kind.laid : kind.live;
    store.set_cell(count, taken ? store.cell(count) + 1 : store.cell(count) - 1);
    store.schedule(kind.job);
    store.spend(10 + 5 * Work{options_[option].size});
    return std::ranges::all_of(spots_of(option), [&](Spot spot) {
      const Term slot = cells_[spot.cell].slot;
      return taken ? store.fix(slot, spot.position) : store.remove(slot, spot.position);
    });
  }

  bool update(Store& store, const BoardCell& cell) const {
    if (store.fixed(cell.slot.var) && !settle(store, cell.options[store.low(cell.slot)], true)) {
      return false;
    }
    const std::int64_t size = std::ssize(cell.options);
    for (std::int64_t word = 0; 64 * word < size; ++word) {
      const Mask lost = ~store.word(cell.slot, word) & ~from_bit(size - 64 * word);
      const Mask fresh = lost & ~store.cell(cell.lost + word);
      store.spend(5 + 3 * Work{size_of(fresh)});
      if (fresh != 0) store.set_cell(cell.lost + word, lost);
      for (const int position : Bits{fresh}) {
        if (!settle(store, cell.options[64 * word + position], false)) return false;
      }
    }
    return true;
  }

  bool update(Store& store, const Kind& kind) const {
    const auto laid = static_cast<std::int64_t>(store.cell(kind.laid));
    const auto live = static_cast<std::int64_t>(store.cell(kind.live));
    if (!store.narrow(kind.used, laid, live)) return false;
    const bool needs_all = store.low(kind.used) == live;
    if (laid == live || (!needs_all && store.high(kind.used) > laid)) return true;
    store.spend(kind.options.size());
    return std::ranges::all_of(
        kind.options, [&](std::uint32_t option) { return settle(store, option, needs_all); });
  }

  std::vector<BoardCell> cells_;
  std::vector<Kind> kinds_;
  std::vector<Option> options_;
  std::vector<Spot> spots_;
  CellIndex settled_ = 0;  // A bit per option: it is taken or dropped.
};

}  // namespace

void post_packing(Builder& builder) { builder.make<PackingRule>(builder).add_jobs(builder); }

}  // namespace pzl::backtrack

// A matrix in the making.
//
// An atom is one thing that a solution may contain: a value of an unknown, a placement, or a bare
// cell. Rules drop atoms, or mark them with entries. Last of all, atoms become options that carry
// their marks.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/cover/matrix.hpp"
#include "engine/normal/tabulator.hpp"

namespace pzl {

using AtomId = Id<struct AtomTag>;

inline Reason reason_of(const Constraint& constraint) {
  return {Reason::Kind::Rule, constraint.rule};
}

class Draft final : public Tabulator {
 public:
  // What rules have asked of the options that decide a slot.
  struct Needs {
    // An item with room for several options counts the slot. An option cannot hold an item twice,
    // so the slot must not be decided together with others.
    bool alone = false;
    bool no_default = false;
    // For a cell's value: the only one that it may hold while the cell is bare. If there is one,
    // every placement on the cell puts a value there.
    SlotValue when_bare = kOpen;
  };

  // Throws Refusal if there are too many atoms.
  Draft(const Model& model, const Stop& stop, std::uint64_t budget);

  void throw_if_stopped() const { stop_.throw_if_requested(); }
  void spend(std::uint64_t work) override {
    throw_if_stopped();
    if ((work_ += work) > budget_) throw OverBudget();
  }
  std::uint64_t work() const { return work_; }

  AtomId atom(SlotId slot, SlotValue value) const;
  AtomId atom(PlacementId placement) const { return AtomId(first_placement_ + placement); }
  bool is_live(AtomId atom) const { return live_[atom]; }
  void drop(AtomId atom) { live_[atom] = false; }
  // Those not dropped.
  std::vector<SlotValue> values(SlotId slot) const override;

  std::uint32_t add_item(const Item& item);
  // Covered from `fewest` to `most` times; secondary if that is 0 to 1.
  std::uint32_t add_counting_item(Item item, std::size_t fewest, std::size_t most);
  std::uint32_t add_secondary_item(const Item& item) { return add_counting_item(item, 0, 1); }
  // Adds a primary item that no option covers.
  void refute(Reason reason) { add_item({.reason = reason}); }
  const std::vector<Item>& items() const { return items_; }

  void mark(AtomId atom, Entry entry);
  void mark(SlotId slot, SlotValue value, Entry entry);
  bool has_marks(AtomId atom) const { return last_marks_[atom] != kNoMark; }
  template <class Visit>
  void for_each_mark(AtomId atom, Visit visit) const {
    for (std::uint32_t at = last_marks_[atom]; at != kNoMark; at = marks_[at].earlier) {
      visit(marks_[at].entry);
    }
  }
  // Whether an item is a value that only one slot may hold: of a `distinct`, or a single tile.
  bool is_claim(std::uint32_t item) const;

  Needs& needs(SlotId slot) { return needs_[slot]; }

 private:
  static constexpr std::uint32_t kNoMark = UINT32_MAX;
  struct Mark {
    Entry entry;
    std::uint32_t earlier;  // The mark before it on the same atom.
  };

  const Stop& stop_;
  const std::uint64_t budget_;
  std::uint64_t work_ = 0;
  std::vector<std::vector<SlotValue>> covering_;
  std::vector<std::size_t> first_values_;  // Per unknown.
  std::size_t first_placement_ = 0, first_bare_ = 0;
  std::vector<bool> live_;
  std::vector<std::uint32_t> last_marks_;
  std::vector<Mark> marks_;
  std::vector<Item> items_;
  std::vector<Needs> needs_;
};

}  // namespace pzl

// Turns the options of a matrix, a few at a time, into bit operations on small states.
//
// A state says what a partial solution has done to the items on the frontier: those that have both
// options already dealt with and options still to come. An item has bits only while it is there,
// so a state is as wide as the frontier, not as the matrix.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/cover/bitset/residue.hpp"
#include "engine/cover/bitset/sweep/blockers.hpp"
#include "engine/cover/bitset/vector/kernels.hpp"

namespace pzl::bitset {

// Options that exclude each other. Each state takes one that fits, or goes on without.
struct Stage {
  std::vector<std::uint32_t> options;
  std::vector<Move> moves;
  // Comes first. If it has a pivot, the states without that bit must take an option, and the others
  // cannot.
  std::vector<Sieve> sieve;
  bool has_pivot = false;
  // The first `shortfalls` words of `traps` catch items that leave the frontier still in need, and
  // apply to all states. The others are optional, and only catch states that took an option.
  std::vector<Trap> traps;
  std::size_t shortfalls = 0;

  std::size_t planes() const { return sieve.size(); }
};

class Planner {
 public:
  explicit Planner(const Columns& columns);

  // Starts from one state of zeros. No item may have fewer live options than it needs. The first
  // `spare_planes` planes are left to the caller.
  void begin(Residue& residue, std::size_t spare_planes);
  // Plans a stage for some live options of the item, and drops them from the residue. When none is
  // live any more, the states are the solutions.
  Stage& plan(std::uint32_t item);
  // Adds traps for the items that the last stage may have walled in.
  void trap_walled_in();

  // An item to plan when there is no better idea. Some option is live.
  std::uint32_t any_item();
  // Per plane, the bits that still matter after the last stage.
  std::span<const Word> bits_in_use() const { return in_use_; }
  // The item's plane, and its bits there. It has none unless it is on the frontier.
  std::pair<std::uint32_t, Word> bits_of(std::uint32_t item) const {
    return {fields_[item].plane, fields_[item].bits};
  }
  // Since `begin`, apart from that of the residue.
  Work work() const { return work_; }

 private:
  // The bits of one item. They lie in one plane.
  struct Field {
    Move move;        // What an option does to them, unless it has a colour.
    Word bits = 0;    // None if the item's bounds cannot be broken.
    Word enough = 0;  // The bit that is set once the item needs no more, if it needs any.
    int width = 0;
    std::uint32_t plane = 0;
    std::uint32_t last_stage = 0;  // The last that had one of its options, from 1.
  };

  void enter(std::uint32_t item);
  void enter_counted(std::uint32_t item, Field& field);
  void allocate(Field& field, int width);
  int list_codes(std::uint32_t colours);
  Move coloured_move(const Field& field, const Entry& entry) const;
  void write_moves();
  void retire(std::uint32_t pivot);
  std::span<Trap> add_trap();
  bool trap_if_exposed(std::uint32_t item, std::span<Trap> trap);

  Residue* residue_ = nullptr;
  Blockers blockers_;
  std::vector<Field> fields_;  // Per item; blank unless it is on the frontier.
  std::vector<std::uint32_t> frontier_;
  std::vector<Word> in_use_;
  std::vector<std::vector<Word>> codes_;  // By width, then by the rank of a colour.
  Stage stage_;
  std::uint32_t stage_number_ = 0;
  Work work_ = 0;
};

}  // namespace pzl::bitset

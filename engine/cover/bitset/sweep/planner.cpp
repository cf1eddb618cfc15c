#include "engine/cover/bitset/sweep/planner.hpp"

#include <algorithm>

namespace pzl::bitset {
namespace {

constexpr Word low_bits(int width) { return width == 64 ? ~Word{0} : (Word{1} << width) - 1; }
constexpr Word lowest_bit(Word bits) { return bits & (~bits + 1); }

// The width of a counter whose top bit can tell a count below `goal` from any from there to `most`.
int counter_width(std::int32_t goal, std::int32_t most) {
  return 1 + static_cast<int>(std::bit_width(static_cast<Word>(std::max(goal - 1, most - goal))));
}

// Colours are written as sets of half the bits of a field, so that no colour's bits include
// another's. Returns the least width that has enough of those.
int colour_width(std::uint32_t colours) {
  int width = 2;
  for (std::uint64_t sets = 2; sets < colours; ++width) sets = sets * (width + 1) / (width / 2 + 1);
  return width;
}

// The next larger number with as many bits.
Word next_code(Word code) {
  const Word carried = code + lowest_bit(code);
  return carried | (code ^ carried) >> 2 >> std::countr_zero(code);
}

}  // namespace

Planner::Planner(const Columns& columns)
    : blockers_(columns), fields_(columns.matrix().items.size()) {}

void Planner::begin(Residue& residue, std::size_t spare_planes) {
  residue_ = &residue;
  for (const std::uint32_t item : frontier_) fields_[item] = {};
  frontier_.clear();
  in_use_.assign(spare_planes, ~Word{0});
  stage_number_ = 0;
  work_ = 0;
}

std::uint32_t Planner::any_item() {
  const std::span<const Entry> entries = residue_->matrix().entries_of(residue_->first_live());
  const auto found = std::ranges::find_if(
      entries, [&](const Entry& entry) { return residue_->is_exclusive(entry.item); });
  return (found == entries.end() ? entries.front() : *found).item;
}

Stage& Planner::plan(std::uint32_t item) {
  ++stage_number_;
  const bool exclusive = residue_->is_exclusive(item);
  stage_.options.clear();
  if (exclusive) {
    residue_->append_live(item, stage_.options);
  } else {
    stage_.options.push_back(residue_->first_live(item));
  }

  while (!in_use_.empty() && in_use_.back() == 0) in_use_.pop_back();
  if (in_use_.empty()) in_use_.push_back(0);
  stage_.sieve.clear();
  for (const Word bits : in_use_) stage_.sieve.push_back({.keep = bits});
  for (const std::uint32_t option : stage_.options) {
    for (const Entry& entry : residue_->matrix().entries_of(option)) {
      if (fields_[entry.item].last_stage == 0) enter(entry.item);
      fields_[entry.item].last_stage = stage_number_;
      work_ += 3;
    }
  }

  stage_.has_pivot = exclusive && residue_->need(item) > 0;
  if (stage_.has_pivot) stage_.sieve[fields_[item].plane].pivot = fields_[item].enough;
  write_moves();
  for (const std::uint32_t option : stage_.options) residue_->drop(option);
  retire(stage_.has_pivot ? item : kNoIndex);
  work_ += 60 + frontier_.size();
  return stage_;
}

void Planner::enter(std::uint32_t item) {
  frontier_.push_back(item);
  Field& field = fields_[item];
  const bool needed = residue_->need(item) > 0;
  if (!needed && residue_->count(item) <= residue_->room(item)) return;
  if (residue_->room(item) > 1) return enter_counted(item, field);
  const std::uint32_t colours = residue_->columns().colour_count(item);
  allocate(field, colours == 0 ? 1 : list_codes(colours));
  field.move = {.test = field.bits, .set = field.bits};
  if (needed) field.enough = field.bits;
}

// A counter starts just so far below its top bit that it gets there on reaching its goal. An item
// has one for its room if that can run out, and one for its need unless that is the same.
void Planner::enter_counted(std::uint32_t item, Field& field) {
  const std::int32_t need = residue_->need(item), room = residue_->room(item);
  const std::int32_t most = std::min(room, residue_->count(item));
  const bool can_fill = room < residue_->count(item);
  const int room_width = can_fill ? counter_width(room, most) : 0;
  const int need_width = need > 0 && !(can_fill && need == room) ? counter_width(need, most) : 0;
  allocate(field, room_width + need_width);
  const auto add_counter = [&](int offset, int width, std::int32_t goal) {
    const Word one = lowest_bit(field.bits) << offset, top = one << (width - 1);
    stage_.sieve[field.plane].fill |= top - static_cast<Word>(goal) * one;
    field.move.add |= one;
    return top;
  };
  if (can_fill) field.move.test = add_counter(0, room_width, room);
  if (need > 0) {
    field.enough = need_width > 0 ? add_counter(room_width, need_width, need) : field.move.test;
  }
}

// First fit, which keeps the later planes empty when it can.
void Planner::allocate(Field& field, int width) {
  for (field.plane = 0;; ++field.plane) {
    if (field.plane == in_use_.size()) {
      in_use_.push_back(0);
      stage_.sieve.emplace_back();
    }
    Word starts = ~in_use_[field.plane];
    for (int length = 1; length < width; ++length) starts &= starts >> 1;
    if (starts == 0) continue;
    field.width = width;
    field.bits = low_bits(width) * lowest_bit(starts);
    in_use_[field.plane] |= field.bits;
    return;
  }
}

// Returns the width of the field.
int Planner::list_codes(std::uint32_t colours) {
  const int width = colour_width(colours);
  if (std::ssize(codes_) <= width) codes_.resize(width + 1);
  std::vector<Word>& codes = codes_[width];
  while (codes.size() < colours) {
    codes.push_back(codes.empty() ? low_bits(width / 2) : next_code(codes.back()));
  }
  return width;
}

// Any other colour has a bit that this one lacks, so testing those finds a disagreement.
Move Planner::coloured_move(const Field& field, const Entry& entry) const {
  if (field.bits == 0) return {};
  const Word code =
      codes_[field.width][residue_->columns().colour_rank(entry)] * lowest_bit(field.bits);
  return {.test = field.bits & ~code, .set = code};
}

void Planner::write_moves() {
  stage_.moves.assign(stage_.options.size() * stage_.planes(), {});
  Move* words = stage_.moves.data();
  for (const std::uint32_t option : stage_.options) {
    for (const Entry& entry : residue_->matrix().entries_of(option)) {
      const Field& field = fields_[entry.item];
      const Move move = entry.colour == 0 ? field.move : coloured_move(field, entry);
      words[field.plane].test |= move.test;
      words[field.plane].set |= move.set;
      words[field.plane].add |= move.add;
    }
    words += stage_.planes();
  }
}

// Frees the bits of the items that have no option to come.
void Planner::retire(std::uint32_t pivot) {
  stage_.traps.clear();
  std::erase_if(frontier_, [&](std::uint32_t item) {
    if (residue_->count(item) > 0) return false;
    Field& field = fields_[item];
    if (field.enough != 0 && item != pivot) add_trap()[field.plane].care = field.enough;
    in_use_[field.plane] &= ~field.bits;
    field = {};
    return true;
  });
  stage_.shortfalls = stage_.traps.size();
}

std::span<Trap> Planner::add_trap() {
  stage_.traps.resize(stage_.traps.size() + stage_.planes());
  return std::span(stage_.traps).last(stage_.planes());
}

void Planner::trap_walled_in() {
  for (const std::uint32_t item : frontier_) {
    if (fields_[item].enough == 0 || blockers_.of(item).empty()) continue;
    if (!trap_if_exposed(item, add_trap())) {
      stage_.traps.resize(stage_.traps.size() - stage_.planes());
    }
  }
  work_ += 12 * frontier_.size();
}

// The trap is: the item is in need, and each blocker that has options to come is full. Returns
// whether the last stage can have brought that about.
bool Planner::trap_if_exposed(std::uint32_t item, std::span<Trap> trap) {
  trap[fields_[item].plane].care = fields_[item].enough;
  bool touched = false;
  for (const std::uint32_t blocker : blockers_.of(item)) {
    if (residue_->count(blocker) == 0) continue;
    const Field& field = fields_[blocker];
    if (field.move.test == 0) return false;
    trap[field.plane].care |= field.move.test;
    trap[field.plane].match |= field.move.test;
    touched |= field.last_stage == stage_number_;
  }
  return touched;
}

}  // namespace pzl::bitset

// A puzzle as exact cover, with Knuth's secondary items, colours and multiplicities.
#pragma once

#include <cstdint>
#include <exception>
#include <span>
#include <vector>

#include "engine/model/checker.hpp"
#include "engine/model/part.hpp"
#include "engine/normal/problem.hpp"

namespace pzl {

struct OverBudget : std::exception {};

struct Item {
  // What an item stands for, beyond its reason. Only names depend on it.
  enum class Role : std::uint8_t {
    Whole,    // All of its reason: a cell, a piece, an unknown, a tile, a count or a table.
    Bare,     // The cells that stay bare.
    Value,    // The value `detail`, which a `distinct` allows once.
    Clash,    // Clash number `detail` between two slots.
    Step,     // Step `detail` of a chain.
    State,    // Its colour is where a chain stands after step `detail`.
    View,     // Its colour tells what slot `detail` holds.
    Witness,  // Its colour tells which slot covers item `detail`.
  };

  // A primary item is covered from `fewest` to `most` times. A secondary one is covered at most
  // once, or by any number of options that agree on a colour.
  bool primary = true;
  std::uint32_t fewest = 1, most = 1;
  Reason reason;
  Role role = Role::Whole;
  Sort sort = Sort::Number;  // Of `detail`.
  Integer detail;
};

struct Entry {
  std::uint32_t item = 0;
  std::uint32_t colour = 0;  // 0: none.
};

// The solutions of the matrix that pass its `checks` match those of the puzzle one to one.
struct Matrix {
  std::vector<Item> items;  // The primary ones come first.
  std::uint32_t primary_count = 0;

  // Option i has the entries and decisions from its start up to that of option i + 1. Each option
  // has a primary item, and its items ascend.
  std::vector<std::size_t> entry_starts{0};
  std::vector<Entry> entries;
  // What taking an option says of the puzzle; never a denial. A placement decides all its cells.
  std::vector<std::size_t> decision_starts{0};
  std::vector<Choice> decisions;
  // Per slot, what it holds if no option taken decides it; kOpen if one always does. No option
  // decides a slot's default, and no two options of a solution decide the same slot.
  Assignment defaults;

  // Constraints with no compact encoding, by index in the Problem. They are checked during search.
  // A slot that they read has a default only if no option decides it.
  std::vector<std::uint32_t> checks;

  std::uint64_t work = 0;  // That its tables and chains took.

  std::size_t option_count() const { return entry_starts.size() - 1; }
  std::span<const Entry> entries_of(std::size_t option) const {
    return {entries.data() + entry_starts[option], entries.data() + entry_starts[option + 1]};
  }
  std::span<const Choice> decisions_of(std::size_t option) const {
    return {decisions.data() + decision_starts[option],
            decisions.data() + decision_starts[option + 1]};
  }
};

}  // namespace pzl

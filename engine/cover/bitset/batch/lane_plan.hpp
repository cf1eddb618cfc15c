// The fixed order in which a matrix is reasoned on, whatever the position.
//
// A fact is an option, or a group: the options that two items share. An item is split into groups
// and lone options, its parts, of which a solution has one. When an item has one live part left,
// the group's other item loses its other parts. Sudoku players call that locked candidates.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/cover/matrix.hpp"

namespace pzl::bitset {

class LanePlan {
 public:
  // The number of a fact or an item, times kScale: an address then takes no instruction of its own.
  using Ref = std::uint32_t;
  static constexpr Ref kScale = 8;

  // What is done with a list of facts.
  enum class Rule : std::uint8_t {
    Gather,   // A group, then its options: works out the group from them.
    Spread,   // The same list: passes back to the options what has been learnt of the group.
    OnePart,  // The parts of a primary item.
    One,      // The options of a primary item that is not split.
    AtMostOne,
  };

  // Consecutive lists with one rule and one size, which does not count a leading group.
  struct Run {
    Rule rule;
    std::uint32_t size, lists;
  };

  // Lists that are read in order: each one's size, then its members.
  using Stream = std::vector<Ref>;

  // The matrix is small, with short items, and is plain exact cover with any secondary items.
  static bool fits(const Matrix& matrix);

  explicit LanePlan(const Matrix& matrix);

  // The options come first. Groups are worked out when they are needed, so they share the rest.
  std::size_t fact_count() const { return fact_count_; }
  // One pass. It applies every item at least once.
  std::span<const Run> runs() const { return runs_; }
  std::span<const Ref> operands() const { return operands_; }
  // Of each item, the primary ones first.
  const Stream& options_of_items() const { return options_of_items_; }
  // Of each option, only the primary ones.
  const Stream& items_of_options() const { return items_of_options_; }

 private:
  using Index = std::uint32_t;
  using List = std::vector<Index>;

  struct Group {
    List options, items;  // The items that have all of these options.
  };

  std::vector<std::vector<Group>> find_layers() const;
  void add_stage(std::span<const Group* const> groups);
  void add(Rule rule, const List& facts);

  const Matrix& matrix_;
  std::vector<List> columns_;
  std::size_t fact_count_;
  std::vector<Run> runs_;
  std::vector<Ref> operands_;
  Stream options_of_items_, items_of_options_;
};

}  // namespace pzl::bitset

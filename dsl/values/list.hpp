#pragma once

#include <map>
#include <optional>
#include <vector>

#include "dsl/values/budget.hpp"
#include "dsl/values/value.hpp"

namespace pzl::lang {

using PictureId = Id<struct PictureTag>;

// An integer, or a string by its id. Unlike a Value, it has an order.
struct Key {
  bool is_text = false;
  Integer number;

  friend auto operator<=>(const Key&, const Key&) = default;
};

// Immutable and shared. Its memory is charged to the budget for as long as it lives.
class List {
 public:
  // What has been worked out about a list, so that asking again in a loop costs nothing.
  struct Memo {
    std::optional<std::vector<Key>> keys;    // Of the whole numbers and strings, sorted, distinct.
    std::vector<std::uint32_t> by_position;  // The indices of the cells, in reading order.
    std::optional<std::vector<CellId>> on_board;  // Ascending. Only if the board wraps.
    ListPtr groups;
    std::map<Key, std::size_t> group_of_mark;
    DomainId domain;
  };

  class Iterator {
   public:
    Iterator(const List& list, std::size_t index) : list_(&list), index_(index) {}
    Value operator*() const { return (*list_)[index_]; }
    void operator++() { ++index_; }
    bool operator!=(const Iterator& other) const { return index_ != other.index_; }

   private:
    const List* list_;
    std::size_t index_;
  };

  explicit List(Budget& budget) : budget_(&budget) {}
  List(const List&) = delete;
  List& operator=(const List&) = delete;
  ~List() { budget_->release(bytes_); }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Value operator[](std::size_t index) const;
  Iterator begin() const { return {*this, 0}; }
  Iterator end() const { return {*this, size_}; }

  // A range stores only its first entry.
  bool is_range() const { return entries_.size() < size_; }
  bool is_plain() const { return plain_; }
  bool has_only_cells() const { return only_cells_; }
  bool has_a_cell() const { return some_cell_; }
  bool has_a_link() const { return some_link_; }
  std::size_t depth() const { return depth_; }
  // Valid for a picture itself, not for a list made from one.
  PictureId picture() const { return picture_; }
  // For a list that has only cells.
  const Place& cell(std::size_t index) const { return entries_[index].get<Place>(); }

  Memo& memo() const;
  // Charges for memory that is freed with the list.
  void hold(std::uint64_t bytes) const;

 private:
  friend class ListBuilder;

  std::vector<Value> entries_;
  Budget* budget_;
  mutable std::unique_ptr<Memo> memo_;
  mutable std::uint64_t bytes_ = 0;
  std::uint32_t size_ = 0;
  PictureId picture_;
  std::uint16_t depth_ = 1;
  bool plain_ = true, only_cells_ = true, some_cell_ = false, some_link_ = false;
};

// Checks the limits on lists as one grows.
class ListBuilder {
 public:
  // Refuses at once if `expected` entries would be too many.
  explicit ListBuilder(Budget& budget, const Integer& expected = 0);

  void add(Value entry);
  ListPtr finish(PictureId picture = {});

  static ListPtr range(Budget& budget, const Integer& first, const Integer& last);
  // Refuses at once if `count` lists of `size` entries each would not fit.
  static void foresee_lists(const Budget& budget, const Integer& count, std::size_t size);

 private:
  std::shared_ptr<List> list_;
};

ListPtr list_of(Budget& budget, std::initializer_list<Value> entries);
// The list of `entry(0)`, `entry(1)`, ..., made in that order.
template <class Entry>
ListPtr list_of(Budget& budget, const Integer& size, const Entry& entry) {
  ListBuilder list(budget, size);
  for (std::size_t i = 0, end = size.small(); i < end; ++i) list.add(entry(i));
  return list.finish();
}

}  // namespace pzl::lang

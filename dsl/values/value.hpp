// What an expression stands for while a file is expanded.
#pragma once

#include <memory>
#include <type_traits>
#include <variant>

#include "engine/model/model.hpp"

namespace pzl::lang {

class List;
struct Selection;
struct Sifted;
using ListPtr = std::shared_ptr<const List>;
using SelectionPtr = std::shared_ptr<const Selection>;
using SiftedPtr = std::shared_ptr<const Sifted>;
using MarkId = Id<struct MarkTag>;

// No value: that of a name whose statement failed, or of an option that is undefined.
struct Missing {};

// A constant that is not whole, in lowest terms, with a positive bottom.
struct Ratio {
  Integer top, bottom;
};
using RatioPtr = std::shared_ptr<const Ratio>;

struct Text {
  TextId id;
  Span source;  // Of its characters, if it was typed in a file. A picture's errors point there.
};

// A cell: a position, and the mark that it carries.
struct Place {
  std::int32_t x = 0, y = 0, z = 0;
  MarkId mark{0};

  Point at() const { return {x, y, z}; }
};

// One of Model::links.
struct Link {
  std::uint32_t index = 0;

  friend auto operator<=>(const Link&, const Link&) = default;
};

// A truth value with unknowns in it. It is always defined.
struct Claim {
  NodeId holds;
};

// A number or string with unknowns in it. Where `defined` holds, `bottom` is positive and the value
// is top / bottom, or the text with the id `top` if `is_text` holds.
//
// Neither a Claim nor a Term ever turns into a constant, even if its node is one: what is an error
// and what is only undefined must not hang on how well the graph folds.
struct Term {
  NodeId top, bottom, defined, is_text;
  // It is 0 or 1, and may also stand for a truth value. Unlike a Claim, it may be undefined.
  bool is_truth = false;
  bool divides_exactly = false;  // It is whole, though its bottom may not be 1.
};

class Value {
  using Variant = std::variant<Missing, bool, Integer, RatioPtr, Text, Place, Link, Claim, Term,
                               ListPtr, SelectionPtr, SiftedPtr>;

 public:
  Value() = default;
  template <class T>
  requires(!std::is_same_v<T, Value> && std::is_constructible_v<Variant, std::in_place_type_t<T>>)
      Value(T value)
      : variant_(std::in_place_type<T>, std::move(value)) {}
  // Out of line, since they are long and needed everywhere.
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  template <class T>
  bool is() const {
    return std::holds_alternative<T>(variant_);
  }
  template <class T>
  const T* as() const {
    return std::get_if<T>(&variant_);
  }
  template <class T>
  const T& get() const {
    return std::get<T>(variant_);
  }

  bool is_truth() const { return is<bool>() || is<Claim>(); }
  // A list, or a selection among lists.
  bool is_listlike() const;
  // A cell, or a selection among cells.
  bool is_celllike() const;
  // A constant number, string or truth value, or a list with only such things in it.
  bool is_plain() const;
  // How many lists and selections lie inside each other.
  std::size_t depth() const;
  // The memory that it holds and that nothing else has been charged for.
  std::uint64_t extra_bytes() const;

 private:
  Variant variant_;
};

// One of several cells, or of several lists, as picked by unknowns: `board[x]`, `a if x > 1 else
// b`.
struct Selection {
  NodeId index, defined;
  ListPtr options;  // Some may be Missing.
  bool of_lists = false;
  mutable Value settled;  // The value of the cell, or the list entry by entry, once asked for.
};

// A list whose filter reads unknowns. Only `show` and `draw` can make one. It is not listlike, so
// whatever needs a constant length refuses it.
struct Sifted {
  ListPtr entries;
  std::vector<NodeId> listed;  // Per entry, whether the filters keep it.
};

}  // namespace pzl::lang

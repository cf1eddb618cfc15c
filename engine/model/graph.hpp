// The expressions of a model, as one shared graph.
//
// Every node is an integer that is defined for every assignment. Truth is 0 or 1 and a string is
// its index in Model::texts. Fractions and undefined values never get here: the language carries a
// denominator and an "is defined" condition beside each expression and folds them into comparisons.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/id.hpp"
#include "base/integer.hpp"

namespace pzl {

using NodeId = Id<struct NodeTag>;

// In the comments, x are a node's operands and d its data.
enum class Op : std::uint8_t {
  Constant,  // d0

  // Leaves. Each reads one slot: an unknown, or the placement that covers cell d0.
  Unknown,   // The value of unknown d0.
  Owner,     // The name of the piece on cell d0; text 0 ("") if it is bare.
  Area,      // The size of the placement on cell d0; 0 if it is bare.
  Together,  // The placement on cell d0 also covers cell d1.
  Taken,     // The placement on cell d0 is placement d1.

  Sum,      // d0 * x0 + d1 * x1 + ... + the last of d
  Digits,   // The x as a number in base d0, first digit highest.
  Product,  // x0 * x1 * ...
  Divide,   // x0 // x1, rounded down; 0 if x1 is 0.
  Modulo,   // x0 % x1, with the sign of x1; 0 if x1 is 0.
  Power,    // x0 ** x1; 0 if x1 is negative.
  Abs,
  Min,
  Max,
  If,       // x1 if x0, else x2
  Element,  // x(1 + x0); 0 if there is no such operand.
  Index,    // The least i with x(1 + i) == x0; the number of those operands if there is none.

  // Truth values.
  Equal,
  AtMost,  // x0 <= x1
  Not,
  And,
  Or,
  Divides,  // x1 is a multiple of x0; 0 divides only 0.
  Prime,
  Distinct,
  Table,      // The x equal some row of d, which holds rows of that length one after another.
  Runs,       // The non-zero stretches of the first d0 operands have the other operands as lengths.
  Connected,  // The true x are one group, or none; d lists the edges, as pairs of operand indices.
  Tour,       // Going from 0 to x0, from i to x(i), visits every index once and comes back.
  Agree,      // At most one x is true, or all the true ones have the same non-zero colour in d.

  // These read edges. Edge i is there if x(i) is true, and joins the cells d(2i) < d(2i + 1). The
  // pairs ascend, so none is repeated. See edges.hpp.
  Linked,   // The edges that are there form one network, or there are none.
  Acyclic,  // They close no loop.
  Closed,   // They join the ends of no edge that is not there.
  // A number. After the edges come constant cells: a start, then any that are to be counted,
  // ascending. It is how many of those, or else of all cells, are the start or are joined to it.
  Reach,
};

// How a node's value is shown. Engines need not care.
enum class Sort : std::uint8_t { Number, Truth, Text };

enum class Family : std::uint8_t { Constant, Leaf, Number, Truth };

// No switch over Op has a default, so the compiler lists the places that a new operation must join.
// Code that tests for a few operations instead must be right for all the others.
constexpr Family family_of(Op op) {
  switch (op) {
    case Op::Constant:
      return Family::Constant;
    case Op::Unknown:
    case Op::Owner:
    case Op::Area:
    case Op::Together:
    case Op::Taken:
      return Family::Leaf;
    case Op::Sum:
    case Op::Digits:
    case Op::Product:
    case Op::Divide:
    case Op::Modulo:
    case Op::Power:
    case Op::Abs:
    case Op::Min:
    case Op::Max:
    case Op::If:
    case Op::Element:
    case Op::Index:
    case Op::Reach:
      return Family::Number;
    case Op::Equal:
    case Op::AtMost:
    case Op::Not:
    case Op::And:
    case Op::Or:
    case Op::Divides:
    case Op::Prime:
    case Op::Distinct:
    case Op::Table:
    case Op::Runs:
    case Op::Connected:
    case Op::Tour:
    case Op::Agree:
    case Op::Linked:
    case Op::Acyclic:
    case Op::Closed:
      return Family::Truth;
  }
  std::abort();
}
constexpr bool is_leaf(Op op) { return family_of(op) == Family::Leaf; }
constexpr bool gives_truth(Op op) { return family_of(op) == Family::Truth; }

// Operands always come before the nodes that use them, so a pass in order of id needs no recursion.
// None may use it: a chain of `let`s makes the graph as deep as the file is long.
class Graph {
 public:
  // The most digits that the bound of an expression may have. Op::Digits has no limit.
  static constexpr std::size_t kMostDigits = 10'000;

  std::size_t size() const { return nodes_.size(); }
  Op op(NodeId id) const { return nodes_[id].op; }
  Sort sort(NodeId id) const { return nodes_[id].sort; }
  // Adding a node invalidates both spans.
  std::span<const NodeId> operands(NodeId id) const {
    return {operands_.data() + nodes_[id].first_operand, nodes_[id].operand_count};
  }
  std::span<const Integer> data(NodeId id) const {
    return {data_.data() + nodes_[id].first_datum, nodes_[id].datum_count};
  }
  // Every value of the node lies in [low, high].
  const Integer& low(NodeId id) const { return nodes_[id].low; }
  const Integer& high(NodeId id) const { return nodes_[id].high; }
  std::size_t stored_data() const { return data_.size(); }
  bool is_constant(NodeId id) const { return op(id) == Op::Constant; }

  // Equal nodes are made once, so equal ids mean equal expressions.
  NodeId constant(const Integer& value, Sort sort = Sort::Number);
  NodeId truth(bool value) { return constant(value, Sort::Truth); }
  NodeId leaf(Op op, const std::vector<Integer>& data, Sort sort, const Integer& low,
              const Integer& high);
  // Gives a constant where the operands or their bounds decide the value, and drops operands that
  // do not matter. Throws Refusal if a bound passes kMostDigits.
  NodeId make(Op op, std::vector<NodeId> operands, std::vector<Integer> data = {});

  // The nodes that `roots` depend on, themselves included, in order of id.
  std::vector<NodeId> cone(std::span<const NodeId> roots) const;

 private:
  struct Node {
    Op op;
    Sort sort;
    std::uint32_t hash;
    std::uint32_t first_operand, operand_count;
    std::uint32_t first_datum, datum_count;
    Integer low, high;
  };

  NodeId intern(Op op, Sort sort, std::span<const NodeId> operands, std::span<const Integer> data,
                const Integer& low, const Integer& high);
  // Where the data lie in `data_`. Long lists are stored once.
  std::uint32_t stored(std::span<const Integer> data, std::uint64_t hash);
  void grow_index();

  std::vector<Node> nodes_;
  std::vector<NodeId> operands_;
  std::vector<Integer> data_;
  std::unordered_map<std::uint64_t, std::uint32_t> long_data_;  // By hash.
  std::vector<NodeId> index_;                                   // Open addressing, by Node::hash.
};

}  // namespace pzl

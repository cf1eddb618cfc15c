// The expressions of a model as MiniZinc text.
#pragma once

#include <optional>
#include <string>

#include "engine/export/minizinc/helpers.hpp"
#include "engine/export/minizinc/identifiers.hpp"
#include "engine/normal/linear.hpp"

namespace pzl {

// Thrown for an expression that cannot be brought within Gecode's integers.
struct TooWideForGecode {};

class MiniZincExpressions {
 public:
  MiniZincExpressions(const Model& model, Identifiers& names, MiniZincHelpers& helpers);

  // The lines that require a truth value, after those that define the subexpressions with names.
  std::string constraints(NodeId holds);

 private:
  // How tightly the outermost operator binds.
  enum class Binding : std::uint8_t { Logic, Comparison, Sum, Product, Atom };
  struct Phrase {
    std::string text;
    Binding binding = Binding::Atom;
    bool is_bool = false;
    int depth = 0;
  };
  struct Addend {
    Integer weight;
    std::string text;
  };

  // In expressions.cpp: the walk, and phrases as operands.
  void translate(NodeId root);
  void settle(NodeId node, Phrase phrase);
  std::string define(const std::string& type, const std::string& text);
  std::string at_root(NodeId node);
  std::string number(NodeId node, Binding needed = Binding::Logic) const;
  std::string truth(NodeId node, Binding needed = Binding::Logic) const;
  std::string numbers(std::span<const NodeId> nodes) const;
  std::string truths(std::span<const NodeId> nodes) const;

  // In operations.cpp.
  Phrase phrase_of(NodeId node);
  Phrase of_negation(NodeId node) const;
  Phrase of_sum(NodeId node) const;
  Phrase of_division(bool wants_remainder, const std::string& dividend, bool is_natural,
                     NodeId divisor);
  static std::string sum_text(const std::vector<Addend>& addends, const Integer& offset);

  // In large_numbers.cpp: a node that fits 32 bits, with operands that do not.
  void measure();
  bool is_wide(NodeId node) const { return sizes_[node] > kLargestMiniZincInteger; }
  Phrase of_wide_operands(NodeId node);
  std::optional<LinearForm> narrow_terms(std::vector<WeightedNode> sum,
                                         const Integer& modulus) const;
  std::optional<Phrase> by_small_weights(NodeId node);
  std::optional<Phrase> by_carries(NodeId node);
  std::optional<Phrase> by_lookup(NodeId node, const Integer& widest_dial);

  const Model& model_;
  const Graph& graph_;
  Identifiers& names_;
  MiniZincHelpers& helpers_;
  // Per node, a bound on it and on the numbers met in working it out.
  std::vector<Integer> sizes_;
  std::vector<std::uint32_t> uses_;
  std::vector<bool> reached_;
  std::vector<Phrase> phrases_;
  std::string lines_;
};

// The constant arguments of MiniZinc calls, from the data of nodes.

// Of an Op::Table: "[| 1, 2 | 2, 4 |]", without the rows that the bounds rule out. Nothing if that
// is all of them.
std::optional<std::string> rows_argument(const Graph& graph, NodeId table, Identifiers& names);
// Of an Op::Connected: a set of neighbours per operand.
std::string neighbours_argument(const Graph& graph, NodeId connected);
// Of an Op::Agree.
std::string colours_argument(const Graph& graph, NodeId agree);
// Of an Op::Runs: what `regular` takes after its list, for 1 as blank and 2 as filled. Nothing
// unless the lengths are constants that fit the line.
std::optional<std::string> automaton_arguments(const Graph& graph, NodeId runs);

}  // namespace pzl

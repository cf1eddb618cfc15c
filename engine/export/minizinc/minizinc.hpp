// The parts from which minizinc.cpp writes a model.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "engine/model/grid.hpp"
#include "engine/normal/linear.hpp"

namespace pzl {

// What the parts of a model are called in MiniZinc.

// Gecode's integers have 32 bits. Two numbers within this can be added or compared safely.
inline constexpr std::int64_t kLargestMiniZincInteger = 1'000'000'000;

// The file's own names are kept wherever MiniZinc allows.
class Identifiers {
 public:
  explicit Identifiers(const Model& model);

  // A name like `wanted` that is neither reserved nor given out before.
  std::string fresh(std::string_view wanted);
  // The same name for the same word each time, apart from all of the file's.
  const std::string& own(const std::string& word);

  // "A", "cell_2_3", "q[3]", "link_A_to_B".
  const std::string& unknown(SlotId slot) const { return unknowns_[slot]; }
  const std::string& variable(std::size_t index) const { return variables_[index]; }
  // A number, or the name of a text.
  std::string value(Sort sort, const Integer& value);
  // What the variable of an unknown holds for a value: the value, or its position if the domain is
  // too large for Gecode.
  std::string stored(const Domain& domain, SlotValue value);
  static bool stores_position(const Domain& domain);
  // A grid with more axes than MiniZinc can print is one list, row by row.
  static Grid array_of(const Variable& variable);

  // Declares the texts that `value` has named.
  const std::string& text_constants() const { return text_constants_; }

 private:
  const Model& model_;
  std::unordered_set<std::string> used_;
  std::unordered_map<std::string, std::size_t> repeats_;
  std::unordered_map<std::string, std::string> own_;
  std::vector<std::string> unknowns_, variables_, texts_;
  std::string text_constants_;
};

// The definitions that a MiniZinc export may need.
// Every function is total and has no free variable. So it means the same under `not`, and adds no
// solutions.
class MiniZincHelpers {
 public:
  // "name(arguments)", for a helper or a global constraint.
  std::string call(std::string_view name, std::string_view arguments);
  // The includes and definitions of those that were called.
  std::string definitions() const;

 private:
  std::set<std::string, std::less<>> called_;
};

// The expressions of a model as MiniZinc text.

// Thrown for an expression that cannot be brought within Gecode's integers.
struct TooWideForGecode {};

class MiniZincExpressions {
 public:
  MiniZincExpressions(const Model& model, Identifiers& names, MiniZincHelpers& helpers);

  // The lines that require a truth value, after those that define the subexpressions with names.
  std::string constraints(NodeId holds);
  // The same for the lines that declare a variable and make it equal to a number.
  std::string named_number(const std::string& name, NodeId value);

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
  struct NarrowSum {
    std::vector<Addend> addends;
    std::vector<Integer> sizes;  // Per addend, a bound on it without its weight.
    Integer offset;
    bool is_natural = true;  // No addend is negative without its weight.
  };

  struct Network {
    NodeId node;  // The first that reads it.
    std::string leaders, arguments;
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
  PieceId piece_counted_by(NodeId node) const;
  std::string copies_of(PieceId piece);
  Phrase of_division(bool wants_remainder, const std::string& dividend, bool is_natural,
                     NodeId divisor);
  static std::string sum_text(const std::vector<Addend>& addends, const Integer& offset);

  // In networks.cpp.
  const Network& network_of(NodeId node);
  Phrase of_network(NodeId node);

  // In large_numbers.cpp: a node that fits 32 bits, with operands that do not.
  void measure();
  bool is_wide(NodeId node) const { return sizes_[node] > kLargestMiniZincInteger; }
  Phrase of_wide_operands(NodeId node);
  std::optional<NarrowSum> narrow_sum(std::vector<WeightedNode> sum, const Integer& modulus,
                                      const Integer& radix);
  std::vector<std::string> digits_of(NodeId term, const Integer& radix);
  std::optional<Phrase> by_small_weights(NodeId node, const Integer& radix);
  std::optional<Phrase> by_carries(NodeId node, const Integer& radix);
  std::string position_of(NodeId unknown);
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
  std::map<PieceId, std::string> copies_;  // The variables that `copies_of` has defined.
  std::vector<Network> networks_;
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

// Turns nodes of the expression graph into terms and literals, with the rules that define them.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/backtrack/compile/degree_finder.hpp"
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {

class Lowering {
 public:
  Lowering(Builder& builder, DegreeFinder degrees, const Stop& stop);

  Term term(NodeId node);
  Terms terms(std::span<const NodeId> nodes);
  // True where the node is not 0.
  Literal literal(NodeId node);
  Literals literals(std::span<const NodeId> nodes);
  // The node as a literal, if it is 0 or 1.
  std::optional<Literal> as_truth(NodeId node);
  // A sum as weighted literals, if every term is 0 or 1 and the weights are small.
  std::optional<std::vector<WeightedLiteral>> as_tally(std::span<const NodeId> nodes,
                                                       std::span<const Integer> weights);
  // A term that equals the weighted sum.
  Term sum(std::span<const NodeId> nodes, std::span<const Integer> weights, const Integer& offset);
  // The node must lie within these bounds.
  void narrow(NodeId node, const Bounds& bounds);

  // Nodes that are met again get new variables, so that each rule is blamed for its own. Does
  // nothing once that has grown costly.
  void stop_sharing();
  // Posts the rules on regions, which wait for all that is asked of them. It comes last.
  void post_networks();

 private:
  // A node has one of these at first, and the others as they are asked for.
  struct Form {
    std::uint32_t era = 0;  // It is lowered if this is the current one.
    std::optional<Term> term;
    std::optional<Literal> literal;
    std::optional<std::uint32_t> function;
  };
  // A node that depends on one variable needs none of its own until it meets another.
  struct Function {
    Var var;
    std::vector<Integer> values;  // Per position.
  };

  struct AskedNetwork {
    NodeId node;    // The first that reads it.
    Reason reason;  // Its rule.
    Literals there;
    RegionQuestions questions;
  };

  Form& lowered(NodeId node);
  Form lower(NodeId node);
  Form lower_leaf(NodeId node);

  // In functions.cpp.
  std::optional<Var> source_of(NodeId node) const;
  std::vector<std::int64_t> positions_of(Var var) const;
  Integer value_at(NodeId node, std::int64_t position) const;
  std::optional<Form> tabulate(NodeId node);
  Form add_function(Function function);
  Term materialise(const Function& function);
  Literal nonzero(Term x);

  // In operations.cpp, where each operation is registered.
  Form lower_operation(NodeId node);  // Empty if the operation has no rule.
  Term lower_selection(NodeId node);
  Term lower_sum(NodeId node);
  std::optional<Term> lower_digits(NodeId node);
  std::optional<Term> lower_small_pair(NodeId node);
  Term lower_arithmetic(NodeId node);
  std::optional<Literal> lower_distinct(NodeId node);
  std::optional<Literal> lower_table(NodeId node);
  std::optional<Literal> lower_runs(NodeId node);
  Term evaluated(NodeId node);
  Term new_result(NodeId node);

  // In networks.cpp.
  RegionQuestions& questions_on(NodeId node);
  Form lower_reach(NodeId node);
  Literal lower_network(NodeId node);

  Builder& builder_;
  DegreeFinder degrees_;
  const Graph& graph_;
  const Stop& stop_;
  std::vector<Form> forms_;
  std::vector<Function> functions_;
  std::vector<AskedNetwork> networks_;
  std::uint32_t era_ = 1;
  std::size_t operands_lowered_ = 0;
  std::int64_t table_budget_ = 4'000'000;
  NodeId narrowed_node_;
  Bounds narrowed_bounds_;
};

}  // namespace pzl::backtrack

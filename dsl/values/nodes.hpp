// Makes nodes in the plain, flat forms that the engines specialise on.
#pragma once

#include "dsl/values/session.hpp"

namespace pzl::lang {

// A weighted sum. Short sums among its terms are taken apart; long ones are not, so that a `let`
// costs the same however often it is used. Nor is one that has a spelling.
class LinearSum {
 public:
  explicit LinearSum(Session& session) : session_(session) {}

  void add(NodeId node, const Integer& weight = 1);
  void add_constant(const Integer& number) { offset_ += number; }
  NodeId finish();

 private:
  Session& session_;
  std::vector<NodeId> nodes_;
  std::vector<Integer> weights_;
  Integer offset_;
};

// weight * node + offset
NodeId scaled(Session& session, NodeId node, const Integer& weight, const Integer& offset = 0);
NodeId product_node(Session& session, const std::vector<NodeId>& factors);

NodeId all_node(Session& session, const std::vector<NodeId>& truths);
NodeId any_node(Session& session, const std::vector<NodeId>& truths);
NodeId not_node(Session& session, NodeId truth);
NodeId equal_node(Session& session, NodeId a, NodeId b);
NodeId less_node(Session& session, NodeId a, NodeId b);
NodeId between_node(Session& session, NodeId node, const Integer& low, const Integer& high);

// Brings the terms to one bottom, and gives it. Constant bottoms meet at their least multiple.
NodeId share_bottom(Session& session, std::span<Term> terms);

// Takes a common factor out of a short sum and a constant bottom.
void reduce_fraction(Session& session, NodeId& top, NodeId& bottom);

// Throws Refusal if it has too many digits.
const Integer& within_digit_limit(const Integer& number);

}  // namespace pzl::lang

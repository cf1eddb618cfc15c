#include "engine/normal/linear.hpp"

#include <algorithm>

namespace pzl {

std::optional<LinearForm> linear_form(const Graph& graph, std::vector<WeightedNode> sum,
                                      const Integer& modulus, std::int64_t& budget) {
  const auto reduced = [&](const Integer& n) { return modulus == 0 ? n : floor_mod(n, modulus); };
  // A heap, highest id first: all of a node's weight is in before it is opened, so a shared sum is
  // opened once.
  const auto lower = [](const WeightedNode& a, const WeightedNode& b) { return a.node < b.node; };
  const auto push = [&](NodeId node, const Integer& weight) {
    sum.push_back({node, weight});
    std::push_heap(sum.begin(), sum.end(), lower);
  };
  std::make_heap(sum.begin(), sum.end(), lower);

  LinearForm form;
  while (!sum.empty()) {
    const NodeId node = sum.front().node;
    Integer weight;
    for (; !sum.empty() && sum.front().node == node; sum.pop_back()) {
      weight += sum.front().weight;
      std::pop_heap(sum.begin(), sum.end(), lower);
    }
    weight = reduced(weight);
    if (weight == 0) continue;

    const Op op = graph.op(node);
    const std::span<const NodeId> x = graph.operands(node);
    const std::span<const Integer> d = graph.data(node);
    if ((op == Op::Sum || op == Op::Digits) && x.size() > 1 && (budget -= std::ssize(x)) < 0) {
      return std::nullopt;
    }
    if (op == Op::Constant) {
      form.offset += weight * d[0];
    } else if (op == Op::Sum) {
      form.offset += weight * d.back();
      for (std::size_t at = 0; at < x.size(); ++at) push(x[at], weight * d[at]);
    } else if (op == Op::Digits) {
      for (std::size_t at = x.size(); at-- > 0; weight = reduced(weight * d[0]))
        push(x[at], weight);
    } else {
      form.terms.push_back(node);
      form.weights.push_back(weight);
    }
  }
  std::reverse(form.terms.begin(), form.terms.end());
  std::reverse(form.weights.begin(), form.weights.end());
  form.offset = reduced(form.offset);
  return form;
}

Integer largest_sum(const Graph& graph, std::span<const NodeId> terms,
                    std::span<const Integer> weights) {
  Integer size;
  for (std::size_t at = 0; at < terms.size(); ++at) {
    size += abs(weights[at]) * std::max(abs(graph.low(terms[at])), abs(graph.high(terms[at])));
  }
  return size;
}

}  // namespace pzl

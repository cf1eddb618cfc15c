// Rules whose numbers pass 32 bits, restated in numbers that do not.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/wording.hpp"
#include "engine/export/minizinc/minizinc.hpp"
#include "engine/model/meaning.hpp"

namespace pzl {

// MiniZinc flattens nested sums and multiplies in any order, so what counts is the sum or the
// product of the operands' sizes. Sizes are capped just past the limit.
void MiniZincExpressions::measure() {
  const Integer cap = kLargestMiniZincInteger + 1;
  sizes_.reserve(graph_.size());
  for (NodeId node(0); node < graph_.size(); ++node.index) {
    const Op op = graph_.op(node);
    const std::span<const NodeId> x = graph_.operands(node);
    const std::span<const Integer> d = graph_.data(node);
    Integer size = op == Op::Sum ? abs(d.back()) : Integer(op == Op::Product);
    for (std::size_t at = 0; at < x.size() && size < cap; ++at) {
      const Integer& operand = sizes_[x[at]];
      if (op == Op::Sum) size += abs(d[at]) * operand;
      if (op == Op::Digits) size = size * abs(d[0]) + operand;
      if (op == Op::Product) size *= operand;
    }
    sizes_.push_back(
        std::min(cap, std::max({Integer(1), size, abs(graph_.low(node)), abs(graph_.high(node))})));
  }
}

MiniZincExpressions::Phrase MiniZincExpressions::of_wide_operands(NodeId node) {
  const Op op = graph_.op(node);
  std::optional<Phrase> phrase;
  if (op == Op::Divides || op == Op::Modulo) phrase = by_small_weights(node);
  if (op == Op::Equal || op == Op::AtMost) phrase = by_carries(node);
  for (const std::int64_t widest_dial : {kLargestMiniZincInteger, std::int64_t{100}}) {
    if (!phrase) phrase = by_lookup(node, widest_dial);
  }
  if (!phrase) throw TooWideForGecode();
  return *phrase;
}

std::optional<LinearForm> MiniZincExpressions::narrow_terms(std::vector<WeightedNode> sum,
                                                            const Integer& modulus) const {
  std::int64_t budget = 10'000'000;
  std::optional<LinearForm> form = linear_form(graph_, std::move(sum), modulus, budget);
  if (form && std::ranges::any_of(form->terms, [&](NodeId term) { return is_wide(term); }))
    form.reset();
  return form;
}

// A remainder by a constant needs only the remainders of the weights.
std::optional<MiniZincExpressions::Phrase> MiniZincExpressions::by_small_weights(NodeId node) {
  const bool is_test = graph_.op(node) == Op::Divides;
  const NodeId divisor = graph_.operands(node)[is_test ? 0 : 1];
  const NodeId dividend = graph_.operands(node)[is_test ? 1 : 0];
  if (!graph_.is_constant(divisor) || is_wide(divisor) || graph_.low(divisor) == 0)
    return std::nullopt;
  const std::optional<LinearForm> form = narrow_terms({{dividend, 1}}, abs(graph_.low(divisor)));
  if (!form) return std::nullopt;
  std::vector<Addend> addends;
  Integer size = form->offset;
  bool is_natural = true;
  for (std::size_t at = 0; at < form->terms.size(); ++at) {
    addends.push_back({form->weights[at], number(form->terms[at], Binding::Atom)});
    size += form->weights[at] * sizes_[form->terms[at]];
    is_natural = is_natural && graph_.low(form->terms[at]) >= 0;
  }
  if (size > kLargestMiniZincInteger) return std::nullopt;
  const Phrase left =
      of_division(true, fmt::format("({})", sum_text(addends, form->offset)), is_natural, divisor);
  return is_test ? Phrase{left.text + " = 0", Binding::Comparison, true} : left;
}

// The difference of two sums is worked out as on paper, a column of digits at a time. Each column
// leaves a digit that is not negative, so the last carry has the sign of the whole.
std::optional<MiniZincExpressions::Phrase> MiniZincExpressions::by_carries(NodeId node) {
  const std::span<const NodeId> x = graph_.operands(node);
  std::optional<LinearForm> form = narrow_terms({{x[1], 1}, {x[0], -1}}, 0);
  if (!form) return std::nullopt;
  Integer size = 2;
  for (const NodeId term : form->terms) size += sizes_[term];
  Integer base = 1000;
  while (base > 1 && 2 * base * size > kLargestMiniZincInteger) base = floor_div(base, 10);
  if (base == 1) return std::nullopt;
  const auto take_digit = [&](Integer& rest) {
    Integer digit = rest.sign() * floor_mod(abs(rest), base);
    rest = floor_div(rest - digit, base);
    return digit;
  };
  const auto is_spent = [](const Integer& rest) { return rest == 0; };
  std::string carry = "0";
  std::vector<std::string> digit_tests;
  while (form->offset != 0 || !std::ranges::all_of(form->weights, is_spent)) {
    std::vector<Addend> addends{{1, carry}};
    for (std::size_t at = 0; at < form->terms.size(); ++at) {
      const Integer digit = take_digit(form->weights[at]);
      if (digit != 0) addends.push_back({digit, number(form->terms[at], Binding::Atom)});
    }
    const std::string column = define("int", sum_text(addends, take_digit(form->offset)));
    carry = define("int", helpers_.call("floor_div", fmt::format("{}, {}", column, base.str())));
    digit_tests.push_back(fmt::format("{} = {} * {}", column, base.str(), carry));
  }
  if (graph_.op(node) == Op::AtMost) return Phrase{carry + " >= 0", Binding::Comparison, true};
  digit_tests.push_back(carry + " = 0");
  return Phrase{fmt::format("forall([{}])", joined(digit_tests, std::identity())), Binding::Atom,
                true};
}

// A list of the node's value for every combination of the small numbers under it, its dials.
// It looks through any whose range is wider than `widest_dial`.
std::optional<MiniZincExpressions::Phrase> MiniZincExpressions::by_lookup(
    NodeId node, const Integer& widest_dial) {
  constexpr std::int64_t kLongestLookup = 1'000'000, kMostLookupEffort = 50'000'000;
  struct Dial {
    NodeId node;
    Integer low, size;
  };
  std::vector<Dial> dials;
  std::map<std::uint32_t, Integer> values{{node, 0}};
  std::vector<NodeId> inner{node};
  for (std::size_t next = 0; next < inner.size();) {
    for (const NodeId member : graph_.operands(inner[next++])) {
      if (!values.try_emplace(member, graph_.low(member)).second || graph_.is_constant(member))
        continue;
      const Integer range = graph_.high(member) - graph_.low(member) + 1;
      if (!is_wide(member) && (range <= widest_dial || is_leaf(graph_.op(member)))) {
        dials.push_back({member, graph_.low(member), range});
      } else if (is_leaf(graph_.op(member))) {
        dials.push_back({member, 0, model_.domain(leaf_slot(model_, member)).values.size()});
      } else {
        inner.push_back(member);
      }
    }
  }
  std::ranges::sort(inner, {}, &NodeId::index);
  Integer length = 1, offset = 1;
  std::vector<Addend> addends;
  for (const Dial& dial : dials) {
    addends.push_back({length, is_wide(dial.node) ? names_.unknown(leaf_slot(model_, dial.node))
                                                  : number(dial.node, Binding::Atom)});
    offset -= length * dial.low;
    length *= dial.size;
    if (length > kLongestLookup || length * values.size() > kMostLookupEffort ||
        abs(offset) > kLargestMiniZincInteger) {
      return std::nullopt;
    }
  }
  std::string entries;
  std::vector<Integer> operands;
  for (std::int64_t entry = 0; entry < length; ++entry) {
    std::int64_t rest = entry;
    for (const Dial& dial : dials) {
      const auto at = static_cast<SlotValue>(rest % dial.size.small());
      rest /= dial.size.small();
      values[dial.node] = is_wide(dial.node) ? leaf_value(model_, dial.node, at) : dial.low + at;
    }
    for (const NodeId member : inner) {
      operands.clear();
      for (const NodeId operand : graph_.operands(member)) operands.push_back(values[operand]);
      values[member] = meaning(graph_.op(member), operands, graph_.data(member));
    }
    entries.append(entry == 0 ? "" : ", ").append(values[node].str());
  }
  return Phrase{fmt::format("[{}][{}]", entries, sum_text(addends, offset))};
}

}  // namespace pzl

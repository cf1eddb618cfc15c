// Rules whose numbers pass 32 bits, restated in numbers that do not.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/mapped.hpp"
#include "base/wording.hpp"
#include "engine/export/minizinc/minizinc.hpp"
#include "engine/model/meaning.hpp"

namespace pzl {
namespace {

constexpr std::int64_t kLongestLookup = 1'000'000;

// The lowest digit, with the sign of the number, as `mod` and `div` have it.
Integer take_digit(Integer& rest, const Integer& base) {
  Integer digit = rest.sign() * floor_mod(abs(rest), base);
  rest = floor_div(rest - digit, base);
  return digit;
}

bool are_spent(const std::vector<Integer>& rests) {
  return std::ranges::all_of(rests, [](const Integer& rest) { return rest == 0; });
}

}  // namespace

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
  // Terms are kept whole if that will do, and otherwise cut into ever smaller digits.
  for (const std::int64_t radix : {kLargestMiniZincInteger, std::int64_t{1000}, std::int64_t{10}}) {
    const std::size_t written = lines_.size();
    if (op == Op::Divides || op == Op::Modulo) phrase = by_small_weights(node, radix);
    if (op == Op::Equal || op == Op::AtMost) phrase = by_carries(node, radix);
    if (phrase) break;
    lines_.resize(written);
  }
  for (const std::int64_t widest_dial : {kLargestMiniZincInteger, std::int64_t{100}}) {
    if (!phrase) phrase = by_lookup(node, widest_dial);
  }
  if (!phrase) throw TooWideForGecode();
  return *phrase;
}

// The sum with no term larger than `radix`, and with its weights reduced by a `modulus` other than
// 0.
std::optional<MiniZincExpressions::NarrowSum> MiniZincExpressions::narrow_sum(
    std::vector<WeightedNode> sum, const Integer& modulus, const Integer& radix) {
  std::int64_t budget = 10'000'000;
  const std::optional<LinearForm> form = linear_form(graph_, std::move(sum), modulus, budget);
  if (!form) return std::nullopt;
  NarrowSum narrow{.offset = form->offset};
  for (std::size_t at = 0; at < form->terms.size(); ++at) {
    const NodeId term = form->terms[at];
    std::vector<std::string> digits = digits_of(term, radix);
    if (digits.empty()) return std::nullopt;
    Integer weight = form->weights[at];
    for (std::string& digit : digits) {
      narrow.addends.push_back({weight, std::move(digit)});
      narrow.sizes.push_back(std::min(sizes_[term], radix));
      weight = modulus == 0 ? weight * radix : floor_mod(weight * radix, modulus);
    }
    narrow.is_natural = narrow.is_natural && graph_.low(term) >= 0;
  }
  return narrow;
}

// The lowest first, each with the sign of the term. None if the term cannot be cut.
std::vector<std::string> MiniZincExpressions::digits_of(NodeId term, const Integer& radix) {
  if (sizes_[term] <= radix) return {number(term, Binding::Atom)};
  const std::string range = fmt::format("-{0}..{0}", radix.str());
  std::vector<std::string> digits;
  if (!is_wide(term)) {
    const std::string whole = define("int", number(term));
    for (Integer unit = 1; unit <= sizes_[term]; unit *= radix) {
      digits.push_back(
          define(range, fmt::format("{} div {} mod {}", whole, unit.str(), radix.str())));
    }
  } else if (graph_.op(term) == Op::Unknown) {
    // Its variable holds a position, so each digit is looked up.
    const SlotId slot = leaf_slot(model_, term);
    for (std::vector<Integer> rests = model_.domain(slot).values; !are_spent(rests);) {
      if (Integer(digits.size() + 1) * rests.size() > kLongestLookup) return {};
      std::string entries;
      for (Integer& rest : rests)
        entries.append(entries.empty() ? "" : ", ").append(take_digit(rest, radix).str());
      digits.push_back(define(range, fmt::format("[{}][{} + 1]", entries, names_.unknown(slot))));
    }
  }
  return digits;
}

// A remainder by a constant needs only the remainders of the weights.
std::optional<MiniZincExpressions::Phrase> MiniZincExpressions::by_small_weights(
    NodeId node, const Integer& radix) {
  const bool is_test = graph_.op(node) == Op::Divides;
  const NodeId divisor = graph_.operands(node)[is_test ? 0 : 1];
  const NodeId dividend = graph_.operands(node)[is_test ? 1 : 0];
  if (!graph_.is_constant(divisor) || is_wide(divisor) || graph_.low(divisor) == 0)
    return std::nullopt;
  const std::optional<NarrowSum> sum = narrow_sum({{dividend, 1}}, abs(graph_.low(divisor)), radix);
  if (!sum) return std::nullopt;
  Integer size = sum->offset;
  for (std::size_t at = 0; at < sum->sizes.size(); ++at)
    size += sum->addends[at].weight * sum->sizes[at];
  if (size > kLargestMiniZincInteger) return std::nullopt;
  const Phrase left = of_division(true, fmt::format("({})", sum_text(sum->addends, sum->offset)),
                                  sum->is_natural, divisor);
  return is_test ? Phrase{left.text + " = 0", Binding::Comparison, true} : left;
}

// The difference of two sums is worked out as on paper, a column of digits at a time. Each column
// leaves a digit that is not negative, so the last carry has the sign of the whole.
std::optional<MiniZincExpressions::Phrase> MiniZincExpressions::by_carries(NodeId node,
                                                                           const Integer& radix) {
  const std::span<const NodeId> x = graph_.operands(node);
  std::optional<NarrowSum> sum = narrow_sum({{x[1], 1}, {x[0], -1}}, 0, radix);
  if (!sum) return std::nullopt;
  Integer size = 2;
  for (const Integer& term_size : sum->sizes) size += term_size;
  Integer base = 1000;
  while (base > 1 && 2 * base * size > kLargestMiniZincInteger) base = floor_div(base, 10);
  if (base == 1) return std::nullopt;
  std::vector<Integer> weights = mapped(sum->addends, &Addend::weight);
  std::string carry = "0";
  std::vector<std::string> digit_tests;
  while (sum->offset != 0 || !are_spent(weights)) {
    std::vector<Addend> addends{{1, carry}};
    for (std::size_t at = 0; at < weights.size(); ++at) {
      const Integer digit = take_digit(weights[at], base);
      if (digit != 0) addends.push_back({digit, sum->addends[at].text});
    }
    const std::string column = define("int", sum_text(addends, take_digit(sum->offset, base)));
    carry = define("int", helpers_.call("floor_div", fmt::format("{}, {}", column, base.str())));
    digit_tests.push_back(fmt::format("{} = {} * {}", column, base.str(), carry));
  }
  if (graph_.op(node) == Op::AtMost) return Phrase{carry + " >= 0", Binding::Comparison, true};
  digit_tests.push_back(carry + " = 0");
  return Phrase{fmt::format("forall([{}])", joined(digit_tests, std::identity())), Binding::Atom,
                true};
}

std::string MiniZincExpressions::position_of(NodeId unknown) {
  const SlotId slot = leaf_slot(model_, unknown);
  if (is_wide(unknown)) return names_.unknown(slot);
  const std::string values = joined(model_.domain(slot).values, plain_digits);
  return helpers_.call("first_index", fmt::format("[{}], {}", values, names_.unknown(slot)));
}

// A list of the node's value for every combination of the small numbers under it, its dials.
// It looks through any whose range is wider than `widest_dial`, and turns a larger unknown with few
// values by its position among them.
std::optional<MiniZincExpressions::Phrase> MiniZincExpressions::by_lookup(
    NodeId node, const Integer& widest_dial) {
  constexpr std::int64_t kMostLookupEffort = 50'000'000, kFewValues = 1000;
  struct Dial {
    NodeId node;
    Integer low, size;
    bool by_position = false;
  };
  std::vector<Dial> dials;
  std::map<std::uint32_t, Integer> values{{node, 0}};
  std::vector<NodeId> inner{node};
  for (std::size_t next = 0; next < inner.size();) {
    for (const NodeId member : graph_.operands(inner[next++])) {
      if (!values.try_emplace(member, graph_.low(member)).second || graph_.is_constant(member))
        continue;
      const Integer range = graph_.high(member) - graph_.low(member) + 1;
      const auto value_count = [&] {
        return model_.domain(leaf_slot(model_, member)).values.size();
      };
      if (graph_.op(member) == Op::Unknown &&
          (is_wide(member) || (sizes_[member] > widest_dial && value_count() <= kFewValues))) {
        dials.push_back({member, 0, value_count(), true});
      } else if (!is_wide(member) && (range <= widest_dial || is_leaf(graph_.op(member)))) {
        dials.push_back({member, graph_.low(member), range});
      } else {
        inner.push_back(member);
      }
    }
  }
  std::ranges::sort(inner, {}, &NodeId::index);
  Integer length = 1, offset = 1;
  std::vector<Addend> addends;
  for (const Dial& dial : dials) {
    addends.push_back(
        {length, dial.by_position ? position_of(dial.node) : number(dial.node, Binding::Atom)});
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
      values[dial.node] = dial.by_position ? leaf_value(model_, dial.node, at) : dial.low + at;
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

// Adding up.
#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/sat/sums.hpp"

namespace pzl::sat {
namespace {

// A tree may take this many clauses for each value of an addend, before binary is the better buy.
double affordable_pairs(const Circuit& circuit, Addends addends) {
  double values = 0;
  for (const Addend& addend : addends) values += static_cast<double>(addend.number->values.size());
  return circuit.is_crowded() ? 8 * values : std::min(150 * values, 8 * values + 200'000);
}

Bounds within(const Bounds& window, const Bounds& range) {
  return {std::clamp(window.low, range.low, range.high),
          std::clamp(window.high, range.low, range.high)};
}

// The window for some addends, given that for their sum with the others.
Bounds window_beside(const Bounds& window, Addends others) {
  const Bounds range = range_of(others);
  return {window.low - range.high, window.high - range.low};
}

// Addends of one sign are summed together, which lets two counts be compared step by step.
std::pair<Addends, Addends> halves(Addends addends) {
  const auto sign = [](const Addend& addend) { return addend.weight.sign(); };
  std::size_t middle = std::ranges::lower_bound(addends, 0, {}, sign) - addends.begin();
  if (middle == 0 || middle == addends.size()) middle = addends.size() / 2;
  return {addends.first(middle), addends.subspan(middle)};
}

void sort_for_tree(std::vector<Addend>& addends) {
  std::ranges::stable_sort(addends, {}, [](const Addend& addend) {
    return std::pair(addend.weight.sign(), abs(addend.weight));
  });
}

// Upper bounds for a tree: the values of its sum, and the pairs of values that it adds.
struct TreeSize {
  double values, pairs;
  Integer unit;  // It divides the gaps between the sums.
};

TreeSize tree_size(Addends addends, const Bounds& wide) {
  if (addends.size() == 1) {
    const std::vector<Integer>& values = addends[0].number->values;
    const Integer gap = values.size() == 2 ? values[1] - values[0] : 1;
    return {static_cast<double>(values.size()), 0, abs(addends[0].weight) * gap};
  }
  const Bounds window = within(wide, range_of(addends));
  const auto [left, right] = halves(addends);
  const TreeSize a = tree_size(left, window_beside(window, right));
  const TreeSize b = tree_size(right, window_beside(window, left));
  const Integer unit = gcd(a.unit, b.unit);
  const double pairs = a.values * b.values;
  return {std::min(pairs, ceil_div(window.high - window.low, unit).to_double() + 1),
          a.pairs + b.pairs + pairs, unit};
}

}  // namespace

void drop_constants(Sum& sum) {
  std::erase_if(sum.addends, [&](const Addend& addend) {
    const bool is_fixed = addend.number->low == addend.number->high;
    if (is_fixed) sum.offset += addend.weight * addend.number->low;
    return is_fixed;
  });
}

// So few that a claim can take a clause for each choice of values from all but one of them.
std::optional<std::vector<Addend>> Sums::few_addends(std::vector<Addend> addends,
                                                     const Bounds& window) {
  constexpr double kFewChoices = 16;
  double choices = 1, widest = 1;
  for (const Addend& addend : addends) {
    choices *= static_cast<double>(addend.number->values.size());
    widest = std::max(widest, static_cast<double>(addend.number->values.size()));
  }
  choices /= widest;
  const double affordable = affordable_pairs(circuit_, addends);
  if (choices <= kFewChoices || (addends.size() <= 3 && choices <= affordable)) return addends;
  sort_for_tree(addends);
  const auto [left, right] = halves(addends);
  const Bounds of_left = window_beside(window, right), of_right = window_beside(window, left);
  if (tree_size(left, of_left).pairs + tree_size(right, of_right).pairs > affordable)
    return std::nullopt;
  return std::vector{tree(left, of_left), tree(right, of_right)};
}

Addend Sums::tree(Addends addends, const Bounds& wide) {
  if (addends.size() == 1) return addends[0];
  // A sum and its negation share their gates.
  if (addends.back().weight < 0) {
    const auto opposite = [](const Addend& addend) {
      return Addend{addend.number, -addend.weight};
    };
    return opposite(tree(mapped(addends, opposite), {-wide.high, -wide.low}));
  }
  const Bounds window = within(wide, range_of(addends));
  const auto [left, right] = halves(addends);
  const Addend first = tree(left, window_beside(window, right));
  return {&add(first, tree(right, window_beside(window, left)), window), 1};
}

Number& Sums::add(const Addend& a, const Addend& b, const Bounds& window) {
  constexpr std::size_t kBytesPerEntry = 160;
  Number*& made = added_[{a.number, b.number, a.weight, b.weight, window.low, window.high}];
  if (made) return *made;
  const Rungs x(numbers_, *a.number, a.weight), y(numbers_, *b.number, b.weight);
  std::vector<Integer> sums;
  for (const Integer& left : x.amounts) {
    circuit_.charge(y.amounts.size());
    for (const Integer& right : y.amounts)
      sums.push_back(std::clamp(left + right, window.low, window.high));
  }
  circuit_.charge(0, kBytesPerEntry);
  std::vector<Integer> values = sums;
  sort_unique(values);
  Number& sum = numbers_.fresh_order(std::move(values));
  const std::size_t rows = x.amounts.size(), columns = y.amounts.size();
  for (std::size_t at = 0; at < sums.size(); ++at) {
    const std::size_t i = at / columns, j = at % columns, k = sum.count_below(sums[at]);
    // A neighbouring pair with the same sum has a stronger clause.
    if ((i == 0 || sums[at - columns] != sums[at]) && (j == 0 || sums[at - 1] != sums[at]))
      circuit_.require_any({-x.reached[i], -y.reached[j], numbers_.from(sum, k)});
    if ((i + 1 == rows || sums[at + columns] != sums[at]) &&
        (j + 1 == columns || sums[at + 1] != sums[at]))
      circuit_.require_any({x.reached[i + 1], y.reached[j + 1], -numbers_.from(sum, k + 1)});
  }
  return *(made = &sum);
}

Bits Sums::binary_total(Addends addends) {
  return math_.sum(
      mapped(addends, [&](const Addend& one) { return numbers_.times(*one.number, one.weight); }));
}

// It compares the two sides of the sum, so that nothing is subtracted.
Literal Sums::binary_test(const Claim& claim) {
  std::vector<Addend> added, taken;
  for (const auto& [number, weight] : claim.addends)
    (weight > 0 ? added : taken).push_back({number, abs(weight)});
  const Bits plus = binary_total(added), minus = binary_total(taken);
  const auto sides = [&](const Integer& bound) {
    const Bits gap = constant_bits(abs(bound));
    return bound < 0 ? std::pair(math_.add(plus, gap), minus)
                     : std::pair(plus, math_.add(minus, gap));
  };
  const auto& [low, high] = claim.wanted;
  Literal holds = kTrue;
  if (claim.has_upper() || low == high) {
    const auto [left, right] = sides(high);
    if (low == high) return math_.equal(left, right);
    holds = math_.at_most(left, right);
  }
  if (!claim.has_lower()) return holds;
  const auto [left, right] = sides(low);
  return circuit_.both(holds, math_.at_most(right, left));
}

Number* Sums::listed_total(Sum sum) {
  drop_constants(sum);
  std::vector<Addend>& addends = sum.addends;
  if (addends.empty()) return &numbers_.constant(sum.offset);
  if (!std::ranges::all_of(addends, &Number::is_listed, &Addend::number)) return nullptr;
  sort_for_tree(addends);
  const Bounds range = range_of(addends);
  if (tree_size(addends, range).pairs > affordable_pairs(circuit_, addends)) return nullptr;
  const Addend all = tree(addends, range);
  return &numbers_.scaled(*all.number, all.weight, sum.offset);
}

Number& Sums::total_up_to(Addends addends, const Integer& most) {
  return *tree(addends, {range_of(addends).low, most}).number;
}

Number& Sums::total(Sum sum) {
  if (Number* listed = listed_total(sum)) return *listed;
  drop_constants(sum);
  const Bounds range = range_of(sum.addends);
  return numbers_.from_bits(math_.add(binary_total(sum.addends), constant_bits(sum.offset)),
                            range.low + sum.offset, range.high + sum.offset);
}

// An automaton, whose state is the residue so far.
Number& Sums::residue(Sum sum, const Integer& modulus) {
  constexpr int kMostStates = 150;
  drop_constants(sum);
  if (modulus > (circuit_.is_crowded() ? 8 : kMostStates) ||
      !std::ranges::all_of(sum.addends, &Number::is_listed, &Addend::number)) {
    const Bits all = math_.add(binary_total(sum.addends), constant_bits(sum.offset));
    return numbers_.from_bits(math_.divide(all, constant_bits(modulus)).second, 0, modulus - 1);
  }
  Number* state = &numbers_.constant(floor_mod(sum.offset, modulus));
  for (const Addend& addend : sum.addends) {
    const auto reduced = [&](const Integer& n) { return floor_mod(n * addend.weight, modulus); };
    Number& step = numbers_.map(*addend.number, mapped(addend.number->values, reduced));
    state = &numbers_.combine(*state, step, [&](const Integer& a, const Integer& b) {
      return floor_mod(a + b, modulus);
    });
  }
  return *state;
}

}  // namespace pzl::sat

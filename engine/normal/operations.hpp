// The operations of the graph as the searches compute them, on machine words or exact integers.
// The checker has its own, in model/meaning.cpp, and tests make the two agree.
#pragma once

#include <algorithm>
#include <span>

#include "base/ambient_stop.hpp"
#include "base/disjoint_sets.hpp"
#include "engine/model/graph.hpp"

namespace pzl::operations {

// Words wrap on the way, which is exact when the bounds show that the result fits.
inline std::int64_t multiply_add(std::int64_t a, std::int64_t b, std::int64_t c) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b) +
                                   static_cast<std::uint64_t>(c));
}
inline Integer multiply_add(const Integer& a, const Integer& b, const Integer& c) {
  if (!a.is_small() || !b.is_small()) AmbientStop::current().throw_if_requested();
  return a * b + c;
}
inline std::int64_t remainder(std::int64_t a, std::int64_t b) {
  const std::int64_t left = a % b;
  return left != 0 && (left < 0) != (b < 0) ? left + b : left;
}
inline Integer remainder(const Integer& a, const Integer& b) {
  if (!a.is_small()) AmbientStop::current().throw_if_requested();
  return floor_mod(a, b);
}
inline std::int64_t quotient(std::int64_t a, std::int64_t b) { return (a - remainder(a, b)) / b; }
inline Integer quotient(const Integer& a, const Integer& b) {
  if (!a.is_small()) AmbientStop::current().throw_if_requested();
  return floor_div(a, b);
}
inline std::int64_t word(std::int64_t n) { return n; }
inline std::int64_t word(const Integer& n) { return n.small(); }

template <class Number>
Number raised(Number base, Number exponent) {
  Number result = exponent >= 0;
  while (exponent > 0) {
    if (remainder(exponent, Number(2)) != 0) result = multiply_add(result, base, Number(0));
    exponent = quotient(exponent, Number(2));
    if (exponent > 0) base = multiply_add(base, base, Number(0));
  }
  return result;
}

template <class Number>
bool runs_match(std::span<Number> line, std::span<Number> lengths) {
  std::size_t matched = 0;
  std::int64_t length = 0;
  for (std::size_t at = 0; at <= line.size(); ++at) {
    if (at < line.size() && line[at] != 0) {
      ++length;
    } else if (length > 0) {
      if (matched == lengths.size() || lengths[matched++] != length) return false;
      length = 0;
    }
  }
  return matched == lengths.size();
}

template <class Number>
bool members_join(std::span<Number> x, std::span<const Number> edges) {
  DisjointSets sets(x.size());
  std::int64_t groups = std::ssize(x) - std::count(x.begin(), x.end(), 0);
  for (std::size_t edge = 0; edge < edges.size(); edge += 2) {
    const std::int64_t a = word(edges[edge]), b = word(edges[edge + 1]);
    if (x[a] != 0 && x[b] != 0) groups -= sets.join(a, b);
  }
  return groups <= 1;
}

// A walk that first comes back after n steps has met no index twice.
template <class Number>
bool goes_round(std::span<Number> next) {
  std::int64_t here = 0;
  for (std::size_t left = next.size(); left-- > 0;) {
    here = word(next[here]);
    if (here < 0 || here >= std::ssize(next) || (here == 0) != (left == 0)) return false;
  }
  return true;
}

template <class Number>
bool one_colour(std::span<Number> x, std::span<const Number> colours) {
  const Number* first = nullptr;
  for (std::size_t at = 0; at < x.size(); ++at) {
    if (x[at] == 0) continue;
    if (first && (*first == 0 || *first != colours[at])) return false;
    first = &colours[at];
  }
  return true;
}

template <class Number>
std::int64_t on_edges(Op op, std::span<Number> x, std::span<const Number> ends) {
  const std::size_t edges = ends.size() / 2;
  std::int64_t cells = 0;
  for (const Number& end : ends) cells = std::max(cells, word(end) + 1);
  for (const Number& named : x.subspan(edges)) cells = std::max(cells, word(named) + 1);
  DisjointSets sets(cells);
  std::vector<bool> touched(cells);
  std::int64_t drawn = 0, merges = 0;
  for (std::size_t edge = 0; edge < edges; ++edge) {
    if (x[edge] == 0) continue;
    const std::int64_t a = word(ends[2 * edge]), b = word(ends[2 * edge + 1]);
    ++drawn;
    merges += sets.join(a, b);
    touched[a] = touched[b] = true;
  }
  if (op == Op::Linked) return std::count(touched.begin(), touched.end(), true) - merges <= 1;
  if (op == Op::Acyclic) return merges == drawn;
  if (op == Op::Closed) {
    for (std::size_t edge = 0; edge < edges; ++edge) {
      const std::int64_t a = word(ends[2 * edge]), b = word(ends[2 * edge + 1]);
      if (x[edge] == 0 && sets.leader(a) == sets.leader(b)) return 0;
    }
    return 1;
  }
  const std::size_t start = sets.leader(word(x[edges]));
  const std::span<Number> counted = x.subspan(edges + 1);
  std::int64_t reached = 0;
  for (const Number& cell : counted) reached += sets.leader(word(cell)) == start;
  for (std::int64_t cell = 0; counted.empty() && cell < cells; ++cell)
    reached += sets.leader(cell) == start;
  return reached;
}

// `x` is scratch space that holds the operands.
template <class Number>
Number compute(Op op, std::span<Number> x, std::span<const Number> d) {
  Number result = 0;
  switch (op) {
    case Op::Sum:
      result = d.back();
      for (std::size_t at = 0; at < x.size(); ++at) result = multiply_add(d[at], x[at], result);
      return result;
    case Op::Digits:
      for (const Number& digit : x) result = multiply_add(result, d[0], digit);
      return result;
    case Op::Product:
      result = 1;
      for (const Number& factor : x) result = multiply_add(result, factor, Number(0));
      return result;
    case Op::Divide:
      return x[1] == 0 ? result : quotient(x[0], x[1]);
    case Op::Modulo:
      return x[1] == 0 ? result : remainder(x[0], x[1]);
    case Op::Power:
      return raised(x[0], x[1]);
    case Op::Abs:
      return x[0] < 0 ? -x[0] : x[0];
    case Op::Min:
    case Op::And:
      return *std::min_element(x.begin(), x.end());
    case Op::Max:
    case Op::Or:
      return *std::max_element(x.begin(), x.end());
    case Op::If:
      return x[x[0] != 0 ? 1 : 2];
    case Op::Element:
      return x[0] < 0 || word(x[0]) >= std::ssize(x) - 1 ? result : x[word(x[0]) + 1];
    case Op::Index:
      return std::find(x.begin() + 1, x.end(), x[0]) - x.begin() - 1;
    case Op::Equal:
      return x[0] == x[1];
    case Op::AtMost:
      return x[0] <= x[1];
    case Op::Not:
      return x[0] == 0;
    case Op::Divides:
      return (x[0] == 0 ? x[1] : remainder(x[1], x[0])) == 0;
    case Op::Prime:
      return is_prime(x[0]);
    case Op::Distinct:
      std::sort(x.begin(), x.end());
      return std::adjacent_find(x.begin(), x.end()) == x.end();
    case Op::Table:
      for (auto row = d.begin(); row != d.end(); row += std::ssize(x)) {
        if (std::equal(x.begin(), x.end(), row)) return 1;
      }
      return 0;
    case Op::Runs:
      return runs_match(x.first(word(d[0])), x.subspan(word(d[0])));
    case Op::Connected:
      return members_join(x, d);
    case Op::Tour:
      return goes_round(x);
    case Op::Agree:
      return one_colour(x, d);
    case Op::Linked:
    case Op::Acyclic:
    case Op::Closed:
    case Op::Reach:
      return on_edges(op, x, d);
    case Op::Constant:
      return d[0];
    case Op::Unknown:
    case Op::Owner:
    case Op::Area:
    case Op::Together:
    case Op::Taken:
      break;
  }
  std::abort();
}

}  // namespace pzl::operations

#include "engine/model/meaning.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/disjoint_sets.hpp"
#include "base/lists.hpp"

namespace pzl {
namespace {

using Numbers = std::span<const Integer>;

bool is_true(const Integer& value) { return value != 0; }

// Halving keeps a long number from costing the square of its length.
Integer digits_value(Numbers digits, const Integer& base) {
  if (digits.size() <= 1) return digits.empty() ? 0 : digits[0];
  const std::size_t half = digits.size() / 2;
  return digits_value(digits.first(half), base) * power(base, digits.size() - half) +
         digits_value(digits.subspan(half), base);
}

Integer power_value(const Integer& base, const Integer& exponent) {
  if (exponent < 0) return 0;
  // Only -1, 0 and 1 can have a huge exponent, and then its parity is all that matters.
  return power(base, (exponent.is_small() ? exponent : 2 + floor_mod(exponent, 2)).small());
}

bool is_a_row(Numbers x, Numbers rows) {
  for (std::size_t at = 0; at < rows.size(); at += x.size()) {
    if (std::ranges::equal(x, rows.subspan(at, x.size()))) return true;
  }
  return false;
}

bool has_runs(Numbers line, Numbers lengths) {
  std::vector<Integer> found;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == 0) continue;
    if (at == 0 || line[at - 1] == 0) found.emplace_back(0);
    found.back() += 1;
  }
  return std::ranges::equal(found, lengths);
}

bool is_one_group(Numbers members, Numbers edges) {
  DisjointSets sets(members.size());
  auto groups = std::ranges::count_if(members, is_true);
  for (std::size_t edge = 0; edge < edges.size(); edge += 2) {
    const auto a = static_cast<std::size_t>(edges[edge].small());
    const auto b = static_cast<std::size_t>(edges[edge + 1].small());
    if (is_true(members[a]) && is_true(members[b]) && sets.join(a, b)) --groups;
  }
  return groups <= 1;
}

bool is_tour(Numbers next) {
  std::set<Integer> visited;
  Integer here = 0;
  while (visited.size() < next.size()) {
    if (here < 0 || here >= next.size() || !visited.insert(here).second) return false;
    here = next[here.small()];
  }
  return here == 0;
}

bool colours_agree(Numbers taken, Numbers colours) {
  std::vector<Integer> seen;
  for (std::size_t at = 0; at < taken.size(); ++at) {
    if (is_true(taken[at])) seen.push_back(colours[at]);
  }
  return seen.size() <= 1 ||
         (seen[0] != 0 && std::ranges::count(seen, seen[0]) == std::ssize(seen));
}

// The cells, joined by the edges that are there.
struct Joined {
  Joined(Numbers x, Numbers ends) {
    for (const Numbers named : {ends, x.subspan(ends.size() / 2)}) {
      for (const Integer& cell : named) cells = std::max<std::size_t>(cells, cell.small() + 1);
    }
    sets.reset(cells);
    for (std::size_t edge = 0; edge < ends.size() / 2; ++edge) {
      if (is_true(x[edge]) && !sets.join(ends[2 * edge].small(), ends[2 * edge + 1].small()))
        has_loop = true;
    }
  }
  bool together(const Integer& a, const Integer& b) {
    return sets.leader(a.small()) == sets.leader(b.small());
  }

  std::size_t cells = 0;
  DisjointSets sets;
  bool has_loop = false;
};

bool is_one_network(Numbers x, Numbers ends) {
  Joined joined(x, ends);
  const auto first = std::ranges::find_if(x, is_true) - x.begin();
  for (std::size_t edge = first; edge < x.size(); ++edge) {
    if (is_true(x[edge]) && !joined.together(ends[2 * edge], ends[2 * first])) return false;
  }
  return true;
}

bool is_closed(Numbers x, Numbers ends) {
  Joined joined(x, ends);
  for (std::size_t edge = 0; edge < x.size(); ++edge) {
    if (is_true(x[edge]) != joined.together(ends[2 * edge], ends[2 * edge + 1])) return false;
  }
  return true;
}

Integer reach_of(Numbers x, Numbers ends) {
  Joined joined(x, ends);
  const auto is_reached = [&](const Integer& cell) {
    return joined.together(x[ends.size() / 2], cell);
  };
  const Numbers counted = x.subspan(ends.size() / 2 + 1);
  if (!counted.empty()) return std::ranges::count_if(counted, is_reached);
  return std::ranges::count_if(indices<Integer>(joined.cells), is_reached);
}

}  // namespace

Integer meaning(Op op, Numbers x, Numbers d) {
  switch (op) {
    case Op::Sum:
      return std::inner_product(x.begin(), x.end(), d.begin(), d.back());
    case Op::Digits:
      return digits_value(x, d[0]);
    case Op::Product:
      return std::accumulate(x.begin(), x.end(), Integer(1), std::multiplies());
    case Op::Divide:
      return x[1] == 0 ? 0 : floor_div(x[0], x[1]);
    case Op::Modulo:
      return x[1] == 0 ? 0 : floor_mod(x[0], x[1]);
    case Op::Power:
      return power_value(x[0], x[1]);
    case Op::Abs:
      return abs(x[0]);
    case Op::Min:
      return *std::min_element(x.begin(), x.end());
    case Op::Max:
      return *std::max_element(x.begin(), x.end());
    case Op::If:
      return is_true(x[0]) ? x[1] : x[2];
    case Op::Element:
      return x[0] >= 0 && x[0] < x.size() - 1 ? x[1 + x[0].small()] : 0;
    case Op::Index:
      return std::find(x.begin() + 1, x.end(), x[0]) - (x.begin() + 1);
    case Op::Equal:
      return x[0] == x[1];
    case Op::AtMost:
      return x[0] <= x[1];
    case Op::Not:
      return !is_true(x[0]);
    case Op::And:
      return std::ranges::all_of(x, is_true);
    case Op::Or:
      return std::ranges::any_of(x, is_true);
    case Op::Divides:
      return x[0] == 0 ? x[1] == 0 : floor_mod(x[1], x[0]) == 0;
    case Op::Prime:
      return is_prime(x[0]);
    case Op::Distinct:
      return std::set<Integer>(x.begin(), x.end()).size() == x.size();
    case Op::Table:
      return is_a_row(x, d);
    case Op::Runs:
      return has_runs(x.first(d[0].small()), x.subspan(d[0].small()));
    case Op::Connected:
      return is_one_group(x, d);
    case Op::Tour:
      return is_tour(x);
    case Op::Agree:
      return colours_agree(x, d);
    case Op::Linked:
      return is_one_network(x, d);
    case Op::Acyclic:
      return !Joined(x, d).has_loop;
    case Op::Closed:
      return is_closed(x, d);
    case Op::Reach:
      return reach_of(x, d);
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

}  // namespace pzl

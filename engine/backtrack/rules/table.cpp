// A table over any terms. The rows are sorted by each column, so only those within the bounds of
// the most telling column are read.
#include <algorithm>

#include "base/lists.hpp"
#include "base/mapped.hpp"
#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class TableRule final : public Propagator {
 public:
  TableRule(Terms terms, std::vector<std::int64_t> entries)
      : terms_(std::move(terms)), entries_(std::move(entries)), sorted_(terms_.size()) {
    for (std::size_t column = 0; column < terms_.size(); ++column) {
      Rows& rows = sorted_[column];
      rows = indices(entries_.size() / terms_.size());
      std::ranges::stable_sort(rows, {}, [&](std::uint32_t row) { return entry(row, column); });
    }
  }

  bool run(Store& store, std::uint32_t /*task*/) const override {
    Rows live;
    const std::span<const std::uint32_t> rows = candidates(store);
    std::copy_if(rows.begin(), rows.end(), std::back_inserter(live),
                 [&](std::uint32_t row) { return is_live(store, row); });
    store.spend(terms_.size() * (60 + 4 * rows.size() + 30 * live.size()));
    if (live.empty()) return false;
    std::vector<std::int64_t> values(live.size());
    for (std::size_t column = 0; column < terms_.size(); ++column) {
      for (std::size_t at = 0; at < live.size(); ++at) values[at] = entry(live[at], column);
      if (!keep_only(store, terms_[column], values)) return false;
    }
    return true;
  }

 private:
  using Rows = std::vector<std::uint32_t>;

  std::int64_t entry(std::size_t row, std::size_t column) const {
    return entries_[row * terms_.size() + column];
  }

  std::span<const std::uint32_t> candidates(const Store& store) const {
    std::span<const std::uint32_t> best = sorted_[0];
    for (std::size_t column = 0; column < terms_.size(); ++column) {
      const Rows& rows = sorted_[column];
      const auto first_above = [&](std::int64_t value) {
        return std::partition_point(rows.begin(), rows.end(),
                                    [&](std::uint32_t row) { return entry(row, column) <= value; });
      };
      const std::span<const std::uint32_t> within(first_above(store.low(terms_[column]) - 1),
                                                  first_above(store.high(terms_[column])));
      if (within.size() < best.size()) best = within;
    }
    return best;
  }

  bool is_live(const Store& store, std::size_t row) const {
    for (std::size_t column = 0; column < terms_.size(); ++column) {
      if (!store.has(terms_[column], entry(row, column))) return false;
    }
    return true;
  }

  static bool keep_only(Store& store, Term x, std::vector<std::int64_t>& values) {
    constexpr std::uint64_t kMostFiltered = 1 << 20;
    std::sort(values.begin(), values.end());
    if (!store.narrow(x, values.front(), values.back())) return false;
    if (store.size(x) > kMostFiltered) return true;
    store.spend(10 * store.size(x));
    return store.filter(x, [&](std::int64_t value) {
      return std::binary_search(values.begin(), values.end(), value);
    });
  }

  Terms terms_;
  std::vector<std::int64_t> entries_;
  std::vector<Rows> sorted_;  // Per column.
};

// The rows that lie within the terms' first domains.
std::vector<std::int64_t> possible_rows(const Builder& builder, const Terms& terms,
                                        std::span<const Integer> rows) {
  const auto possible = [&](Term x, const Integer& value) {
    const Bounds range = builder.bounds(x);
    return value >= range.low && value <= range.high &&
           (!x.small() || (builder.allowed(x.var) & bit(value.small() - x.base)) != 0);
  };
  std::vector<std::int64_t> entries;
  for (; !rows.empty(); rows = rows.subspan(terms.size())) {
    if (!std::equal(terms.begin(), terms.end(), rows.begin(), possible)) continue;
    for (const Integer& value : rows.first(terms.size())) entries.push_back(value.small());
  }
  return entries;
}

}  // namespace

void post_table(Builder& builder, Terms terms, std::span<const Integer> rows) {
  std::vector<std::int64_t> entries = possible_rows(builder, terms, rows);
  const std::vector<Var> vars = mapped(terms, &Term::var);
  if (terms.size() <= kLongestRule && std::ranges::all_of(terms, &Term::small) &&
      !has_repeat(vars)) {
    std::vector<std::uint8_t> positions(entries.size());
    for (std::size_t at = 0; at < entries.size(); ++at) {
      positions[at] = static_cast<std::uint8_t>(entries[at] - terms[at % terms.size()].base);
    }
    return post_small_table(builder, vars, positions);
  }
  builder.add_job(builder.make<TableRule>(terms, std::move(entries)), Tier::Slow);
  builder.watch_each(terms);
}

}  // namespace pzl::backtrack

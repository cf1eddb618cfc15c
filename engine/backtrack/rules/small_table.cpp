// A table over Small variables. The rows that are still possible are kept as a bit set, and a value
// stays while one of them has it.
#include <array>
#include <cassert>

#include "engine/backtrack/rules/rules.hpp"

namespace pzl::backtrack {
namespace {

class SmallTableRule final : public Propagator {
 public:
  SmallTableRule(Builder& builder, const std::vector<Var>& vars,
                 const std::vector<std::uint8_t>& rows)
      : words_((rows.size() / vars.size() + 63) / 64), live_(builder.cells(words_)) {
    for (const Var var : vars) {
      columns_.push_back({var, stride_, builder.cells(1, builder.allowed(var))});
      stride_ += highest(builder.allowed(var)) + 1;
    }
    rows_with_.resize(words_ * stride_);
    for (std::int64_t row = 0, at = 0; at < std::ssize(rows); ++row) {
      builder.cell(live_ + row / 64) |= bit(row % 64);
      for (const Column& column : columns_) {
        rows_with_[row / 64 * stride_ + column.offset + rows[at++]] |= bit(row % 64);
      }
    }
  }

  bool run(Store& store, std::uint32_t /*task*/) const override {
    std::array<Pending, kLongestRule> changes, doubts;
    std::size_t change_count = 0, doubt_count = 0;
    for (const Column& column : columns_) {
      const Mask domain = store.mask(column.var);
      const Mask lost = store.cell(column.seen) & ~domain;
      if (lost != 0) {
        const bool by_loss = size_of(lost) < size_of(domain);
        changes[change_count++] = {&column, by_loss ? lost : domain, by_loss};
      }
      doubts[doubt_count] = {&column, domain, false};
      doubt_count += !at_most_one(domain);
    }
    store.spend(5 * columns_.size() + words_);
    if (!scan(store, {changes.data(), change_count}, {doubts.data(), doubt_count})) return false;
    for (const Pending& doubt : std::span(doubts.data(), doubt_count)) {
      store.keep(doubt.column->var, ~doubt.values);
    }
    for (const Column& column : columns_) {
      const Mask domain = store.mask(column.var);
      if (store.cell(column.seen) != domain) store.set_cell(column.seen, domain);
    }
    return true;
  }

 private:
  struct Column {
    Var var;
    std::size_t offset;
    CellIndex seen;  // The domain that the live rows reflect.
  };
  struct Pending {
    const Column* column;
    Mask values;
    bool lost;  // The values are those that went, and not those that stay.
  };

  // Drops the rows that the changes rule out, and clears from the doubts each value that a live row
  // has. Returns whether any row is left.
  bool scan(Store& store, std::span<const Pending> changes, std::span<Pending> doubts) const {
    bool any = false;
    for (std::size_t word = 0; word < words_; ++word) {
      Mask live = store.cell(live_ + word);
      if (live == 0) continue;
      const Mask* rows_with = &rows_with_[word * stride_];
      for (const Pending& change : changes) {
        Mask rows = 0;
        for (const int value : Bits{change.values})
          rows |= rows_with[change.column->offset + value];
        live &= change.lost ? ~rows : rows;
      }
      if (live != store.cell(live_ + word)) store.set_cell(live_ + word, live);
      store.spend(4 * changes.size());
      if (live == 0) continue;
      any = true;
      store.spend(8 * doubts.size());
      for (Pending& doubt : doubts) {
        for (const int value : Bits{doubt.values}) {
          doubt.values ^= Mask{(rows_with[doubt.column->offset + value] & live) != 0} << value;
        }
      }
    }
    return any;
  }

  std::size_t words_;
  CellIndex live_;
  std::size_t stride_ = 0;
  std::vector<Column> columns_;
  std::vector<Mask> rows_with_;  // Per word of rows, column and value.
};

}  // namespace

void post_small_table(Builder& builder, const std::vector<Var>& vars,
                      const std::vector<std::uint8_t>& rows) {
  assert(vars.size() <= kLongestRule && rows.size() % vars.size() == 0);
  if (vars.size() == 2) {
    std::array<Mask, 64> partners{};
    for (std::size_t at = 0; at < rows.size(); at += 2) partners[rows[at]] |= bit(rows[at + 1]);
    return post_relation(builder, vars[0], vars[1], partners);
  }
  constexpr std::size_t kMostMiddleEntries = 4096;
  builder.add_job(builder.make<SmallTableRule>(builder, vars, rows),
                  rows.size() <= kMostMiddleEntries ? Tier::Middle : Tier::Slow, Passes::One);
  for (const Var var : vars) builder.watch(var);
}

}  // namespace pzl::backtrack

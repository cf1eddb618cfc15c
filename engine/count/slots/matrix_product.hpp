// Multiplies a long row of small matrices, pairing those of like size so that long numbers are
// multiplied few times.
#pragma once

#include <algorithm>
#include <cassert>
#include <vector>

#include "engine/count/meter.hpp"

namespace pzl::layered {

struct CountMatrix {
  std::size_t rows = 1, columns = 1;
  std::vector<Integer> entries;  // Row by row.
};

class MatrixProduct {
 public:
  explicit MatrixProduct(Meter& meter) : meter_(meter) {}

  // It has as many rows as the one before has columns.
  void append(CountMatrix matrix) {
    push(std::move(matrix));
    while (factors_.size() > 1 && factors_.end()[-2].words < 2 * factors_.back().words) {
      join_last_two();
    }
  }

  // The first matrix had one row, and the last one column.
  Integer finish() {
    while (factors_.size() > 1) join_last_two();
    assert(factors_.empty() || factors_[0].matrix.entries.size() == 1);
    return factors_.empty() ? 1 : factors_[0].matrix.entries[0];
  }

 private:
  struct Factor {
    CountMatrix matrix;
    std::size_t words = 0;  // Of its longest entry.
  };

  void push(CountMatrix matrix) {
    std::size_t bits = 0;
    for (const Integer& entry : matrix.entries) bits = std::max(bits, entry.bits());
    factors_.push_back({std::move(matrix), bits / 64 + 1});
  }

  void join_last_two() {
    const Factor right = std::move(factors_.back());
    factors_.pop_back();
    const Factor left = std::move(factors_.back());
    factors_.pop_back();
    const CountMatrix& a = left.matrix;
    const CountMatrix& b = right.matrix;
    assert(a.columns == b.rows);
    CountMatrix product{a.rows, b.columns, std::vector<Integer>(a.rows * b.columns)};
    for (std::size_t row = 0; row < a.rows; ++row) {
      for (std::size_t column = 0; column < b.columns; ++column) {
        for (std::size_t via = 0; via < a.columns; ++via) {
          meter_.spend(100 + left.words * std::min<std::size_t>(right.words, 500));
          product.entries[row * b.columns + column] +=
              a.entries[row * a.columns + via] * b.entries[via * b.columns + column];
        }
      }
    }
    push(std::move(product));
  }

  Meter& meter_;
  std::vector<Factor> factors_;  // Each is over twice as long as the next.
};

}  // namespace pzl::layered

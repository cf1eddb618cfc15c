// Multiplies a long row of small matrices, pairing those of like size so that long numbers are
// multiplied few times.
#pragma once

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
  void append(CountMatrix matrix);
  // The first matrix had one row, and the last one column.
  Integer finish();

 private:
  struct Factor {
    CountMatrix matrix;
    std::size_t words = 0;  // Of its longest entry.
  };

  void push(CountMatrix matrix);
  void join_last_two();

  Meter& meter_;
  std::vector<Factor> factors_;  // Each is over twice as long as the next.
};

}  // namespace pzl::layered

// The items and options of a matrix in the user's words. The text is raw, as in model/names.hpp.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "engine/cover/matrix.hpp"
#include "engine/normal/problem.hpp"

namespace pzl {

// The model and the matrix must outlive it. Names describe; two items may share one.
class MatrixNames {
 public:
  // Given the matrix's constraints, a rule that stands for several is named as that.
  MatrixNames(const Model& model, const Matrix& matrix,
              std::span<const Constraint> constraints = {});

  // "cell(2, 3)", "piece F", "tile 7", "columns: 5", "multiple of seven (k = 3), step 2".
  std::string item(std::uint32_t index) const;
  // "F on (0, 0) (1, 0) (1, 1)", "q[3] = 5", "A = 1, B = 4", "cage total, case 12".
  std::string option(std::uint32_t index) const;

 private:
  std::string reason_name(Reason reason) const;
  const Model& model_;
  const Matrix& matrix_;
  SourceMap sources_;
  std::map<RuleId, std::size_t> fellows_;  // How many other rules were gathered with one.
};

}  // namespace pzl

// The events of a search in the user's words. The text is raw.
#pragma once

#include <optional>
#include <string>

#include "engine/cover/matrix_names.hpp"
#include "engine/explain/open_engine.hpp"
#include "engine/explain/trace/tracer.hpp"
#include "engine/reasons/citation.hpp"

namespace pzl {

// The engine must outlive it.
class TraceWords {
 public:
  explicit TraceWords(const OpenEngine& engine);

  // "A = 3", "F on (0, 0) (1, 0) (1, 1)". Empty at the root.
  std::string choice(const TraceNode& node) const;
  // "B is not 1, 3", "B = 4", "drop 2 options: q[1] = 0; q[2] = 0". It names at most `most` values.
  std::string finding(const Finding& finding, std::size_t most) const;
  // The unknown, the cell or the item of the matrix that a finding is about.
  std::string subject(const Finding& finding) const;
  // The name of one of a finding's values.
  std::string value(const Finding& finding, std::size_t index) const;

  // Whether a link or a border loses one of two values, and the next finding says what it then
  // holds.
  bool goes_without_saying(const Finding& finding) const;
  // Whether it only says what a given says.
  bool is_given(const Finding& finding) const;
  Reason reason(const Finding& finding) const;
  Citation cause(const Finding& finding) const { return cause(reason(finding)); }
  Citation cause(Reason reason) const { return citations_.of(reason); }

  // Exact cover only.
  const MatrixNames& names() const { return *names_; }

 private:
  std::string decision(SlotId slot, SlotValue value) const;

  const Model& model_;
  const Matrix* matrix_;
  Citations citations_;
  std::optional<MatrixNames> names_;
};

}  // namespace pzl

// Tests the constraints in Matrix::checks while a search takes options and gives them back.
#pragma once

#include <optional>
#include <vector>

#include "engine/cover/forecast.hpp"
#include "engine/cover/matrix.hpp"
#include "engine/normal/formula.hpp"
#include "engine/search/search.hpp"

namespace pzl {

// One per thread. The problem and the matrix must outlive it.
class Checks {
 public:
  Checks(const Problem& problem, const Matrix& matrix);

  bool empty() const { return checks_.empty(); }
  // Whether they can all hold, before any option is taken.
  bool hold_at_first();
  // Whether they can still all hold. Either way, the option must be given back.
  bool take(std::uint32_t option);
  void give_back(std::uint32_t option);
  // The rule that the last test found broken.
  std::optional<Reason> broken() const { return broken_; }
  Work work() const { return work_; }

 private:
  struct Check {
    Forecast forecast;
    // Of its one constraint, for when no slot is open. The constraints on large networks share a
    // check instead, whose forecast is then exact.
    std::optional<Formula> formula = {};
    RuleId rule = {};
    std::size_t cost = 0;
    std::size_t open_slots = 0;
    // A large rule is forecast only at every so many slots, which keeps the cost per slot bounded.
    std::size_t stride = 1;
    bool is_due = false;
  };

  void add(Check check, std::span<const SlotId> slots);
  bool passes(Check& check);

  const Matrix& matrix_;
  std::vector<Check> checks_;
  std::vector<std::vector<std::uint32_t>> readers_;  // Per slot, the checks that wait for it.
  std::vector<std::uint32_t> due_;
  Assignment assignment_;
  std::optional<Reason> broken_;
  Work work_ = 0;
};

}  // namespace pzl

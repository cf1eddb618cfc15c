#include "dsl/values/budget.hpp"

#include <string>

#include "base/refusal.hpp"
#include "base/wording.hpp"
#include "dsl/limits.hpp"

namespace pzl::lang {

void Budget::check_work() {
  constexpr std::uint64_t kStepsBetweenChecks = 4096;
  stop_.throw_if_requested();
  if (spent_ > limits::kWorkSteps) {
    throw Refusal("expanding the file takes more than " + with_commas(limits::kWorkSteps) +
                  " steps, the limit of its work budget");
  }
  next_check_ = spent_ + kStepsBetweenChecks;
}

void Budget::foresee(std::uint64_t bytes) const {
  if (held_ + bytes <= limits::kMemoryBytes) return;
  throw Refusal("expanding the file takes more than " + std::to_string(limits::kMemoryBytes >> 20) +
                " MiB, the limit of its memory budget");
}

}  // namespace pzl::lang

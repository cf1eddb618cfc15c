#include "dsl/values/budget.hpp"

#include <string>
#include <utility>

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
  if (held_ + bytes <= limits::kMemoryBytes) return check_reserved(bytes);
  throw Refusal("expanding the file takes more than " + std::to_string(limits::kMemoryBytes >> 20) +
                " MiB, the limit of its memory budget");
}

void Budget::check_reserved(std::uint64_t more) const {
  if (held_ + tables_reserved_ + more <= limits::kReservedBytes + tables_held_) return;
  throw Refusal("with room to grow, expanding the file takes more than " +
                with_commas(limits::kReservedBytes >> 20) + " MiB, the limit of its memory budget");
}

void Budget::resize(Table& table, std::uint64_t size) {
  if (size > table.capacity) {
    const std::uint64_t capacity = std::max(size, 2 * table.size);
    tables_reserved_ += table.entry_bytes * (capacity - std::exchange(table.capacity, capacity));
  }
  tables_held_ += table.charged_bytes * (size - std::exchange(table.size, size));
}

}  // namespace pzl::lang

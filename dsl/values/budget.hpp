// What one expansion may spend. It counts steps and bytes by fixed rules and never reads a clock,
// so a file loads on every machine or on none.
#pragma once

#include <cstdint>

#include "base/integer.hpp"
#include "base/stop.hpp"

namespace pzl::lang {

// Each charge may throw Refusal or Stopped.
class Budget {
 public:
  explicit Budget(const Stop& stop) : stop_(stop) {}

  void work(std::uint64_t steps) {
    if ((spent_ += steps) >= next_check_) check_work();
  }
  // Charges for multiplying or dividing these, which covers adding them too.
  void work_on(const Integer& a, const Integer& b) {
    if (!a.is_small() || !b.is_small()) work(8 + (a.bits() / 256 + 1) * (b.bits() / 256 + 1));
  }

  // Checks that so many more bytes could be held.
  void foresee(std::uint64_t bytes) const;
  void hold(std::uint64_t bytes) {
    foresee(bytes);
    held_ += bytes;
  }
  void release(std::uint64_t bytes) { held_ -= bytes; }

  const Stop& stop() const { return stop_; }

 private:
  void check_work();

  const Stop& stop_;
  std::uint64_t spent_ = 0, next_check_ = 0, held_ = 0;
};

// The memory that an integer holds outside itself.
inline std::uint64_t heap_bytes(const Integer& number) {
  return number.is_small() ? 0 : 64 + number.bits() / 8;
}

}  // namespace pzl::lang

// What one expansion may spend. It counts steps and bytes by fixed rules and never reads a clock,
// so a file loads on every machine or on none.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/integer.hpp"
#include "base/stop.hpp"

namespace pzl::lang {

// Follows a vector of the model, which doubles when it is full and for a moment holds both blocks.
struct Table {
  std::uint64_t entry_bytes;    // In the vector.
  std::uint64_t charged_bytes;  // How much of `Budget::hold` per entry is for the vector.
  std::uint64_t size = 0, capacity = 0;
};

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
  // Checks that the table could grow to this size.
  void foresee(const Table& table, std::uint64_t size) const {
    if (size > table.capacity) check_reserved(table.entry_bytes * std::max(size, 2 * table.size));
  }
  // Keeps count of growth that has been foreseen.
  void resize(Table& table, std::uint64_t size);
  void add_entry(Table& table) {
    foresee(table, table.size + 1);
    resize(table, table.size + 1);
  }

  const Stop& stop() const { return stop_; }

 private:
  void check_work();
  void check_reserved(std::uint64_t more) const;

  const Stop& stop_;
  std::uint64_t spent_ = 0, next_check_ = 0, held_ = 0;
  std::uint64_t tables_reserved_ = 0, tables_held_ = 0;
};

// The memory that an integer holds outside itself.
inline std::uint64_t heap_bytes(const Integer& number) {
  return number.is_small() ? 0 : 64 + number.bits() / 8;
}

}  // namespace pzl::lang

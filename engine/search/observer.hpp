#pragma once

#include <cstdint>

#include "engine/model/checker.hpp"
#include "engine/model/part.hpp"

namespace pzl {

// Hears what `Search::start`, `fork` and `descend` do. `explore` tells nobody, and so pays nothing.
class Observer {
 public:
  virtual ~Observer() = default;

  // The branch taken decides this. One option of a matrix may decide several slots, or none.
  virtual void chose(const Choice& /*choice*/) {}
  // Reasoning settled a slot (`denied` is false) or removed one of its values (`denied` is true).
  virtual void deduced(const Choice& /*choice*/, Reason /*reason*/) {}
  virtual void failed(Reason /*reason*/) {}

  // Exact cover only, by index in the matrix. `item` is the one that caused the removal.
  virtual void branched_on_item(std::uint32_t /*item*/) {}
  virtual void chose_option(std::uint32_t /*option*/) {}
  virtual void covered_item(std::uint32_t /*item*/) {}
  virtual void removed_option(std::uint32_t /*option*/, std::uint32_t /*item*/) {}
};

}  // namespace pzl

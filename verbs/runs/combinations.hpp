#pragma once

#include <optional>
#include <string>
#include <vector>

#include "verbs/command/command.hpp"

namespace pzl {

// Every combination of the values of --for, with the last flag changing fastest.
class Combinations {
 public:
  // Throws Refusal if a list or a file gives no values.
  explicit Combinations(Command& command);

  std::optional<std::vector<Setting>> next();

 private:
  struct Axis {
    std::string name;
    std::vector<std::string> values;
    std::size_t at = 0;
  };
  std::vector<Axis> axes_;
  bool done_ = false;
};

}  // namespace pzl

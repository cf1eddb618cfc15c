#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/integer.hpp"
#include "cli/posix/stopping.hpp"

namespace pzl {

// "40 s", "3 h", "1.2k years".
std::string rough_duration(double seconds);

// Shows how a run is going, once it has taken a second and if stderr is a terminal.
class ProgressMeter {
 public:
  // What is counted: "solution".
  explicit ProgressMeter(std::string_view noun) : noun_(noun) {}

  // `share` is from 0 to 1; 0 if it is not known.
  void show(double share, const Integer& so_far);

 private:
  struct Sample {
    double seconds = 0, share = 0;
    Integer so_far;
  };

  std::string_view noun_;
  Stopwatch watch_;
  // Rates are taken from here, since a resumed run does not start at nothing.
  std::optional<Sample> first_;
  double next_show_ = 1;
};

}  // namespace pzl

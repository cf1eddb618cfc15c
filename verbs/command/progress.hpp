#pragma once

#include <optional>
#include <string_view>

#include "base/integer.hpp"
#include "base/stopwatch.hpp"
#include "verbs/host.hpp"

namespace pzl {

// Shows how a run is going, once it has taken a second.
class ProgressMeter {
 public:
  // What is counted: "solution".
  ProgressMeter(Host& host, std::string_view noun) : host_(host), noun_(noun) {}

  // `share` is from 0 to 1; 0 if it is not known.
  void show(double share, const Integer& so_far);
  // The best value so far, and what the best cannot be better than.
  void show_best(const std::optional<Integer>& best, const Integer& bound);

 private:
  struct Sample {
    double seconds = 0, share = 0;
    Integer so_far;
  };

  Host& host_;
  std::string_view noun_;
  Stopwatch watch_;
  // Rates are taken from here, since a resumed run does not start at nothing.
  std::optional<Sample> first_;
  double next_show_ = 1;
};

}  // namespace pzl

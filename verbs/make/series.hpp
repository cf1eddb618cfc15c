// Makes one puzzle after another, on any number of threads and in an order that the seed fixes.
#pragma once

#include <functional>

#include "engine/explain/hint/path.hpp"
#include "show/pages/pages.hpp"
#include "verbs/command/options.hpp"
#include "verbs/make/true_expectations.hpp"

namespace pzl::making {

struct Order {
  std::uint64_t seed = 0;
  std::size_t count = 1;
  std::optional<Options::GradeRange> grades;
  bool is_for_booklet = false;
  unsigned threads = 1;
};

// What one try comes to.
struct Product {
  std::optional<Miss> miss;
  Restated file;
  std::size_t givens = 0;
  std::optional<Grade> grade;  // If the order needs it. For a miss, it may be too low.
  Booklet::Entry entry;
};

struct Taker {
  // Gets the tries in order, and gives how many more are sure to be of use; 0 ends the series.
  std::function<std::size_t(Product)> take;
  // Called now and then while it waits.
  std::function<void()> tick;
};

// `done` is the scheme's stop, which it requests at the end. Throws Stopped if that came sooner.
void run_series(Scheme& scheme, Stop& done, const Order& order, const SolveOptions& options,
                const Taker& taker);

}  // namespace pzl::making

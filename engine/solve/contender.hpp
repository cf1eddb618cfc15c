// One method at work on a list of jobs. It can be paused at any time, and keeps what it has done.
#pragma once

#include <cmath>

#include "engine/search/exploration.hpp"
#include "engine/solve/compiled.hpp"

namespace pzl {

struct Standing;

class Contender {
 public:
  enum class Status {
    Paused,
    Finished,
    Ended,      // By the Stop, or by one of the hooks.
    Restarted,  // It is paused, and has lost its work on one job.
    GaveUp
  };
  struct Turn {
    double budget = 0;
    unsigned threads = 1;
    std::size_t bytes = 0;
    double spare = 0;  // For a step that cannot be paused, and whose cost is not known.
  };
  struct Estimate {
    double remaining = 0;     // Work.
    double doubt = HUGE_VAL;  // It may well need this many times as much.
    bool overrun = false;     // It has taken far more than its sample promised.
  };

  virtual ~Contender() = default;

  // It may do less than the budget, if its next step would take more.
  virtual Status run(const Turn& turn) = 0;
  // Spends about this much on a better estimate.
  virtual void sample(double /*budget*/) {}
  // Nothing until it has seen enough.
  virtual std::optional<Estimate> estimate() const = 0;

  virtual const Tallies& tallies() const = 0;
  virtual double share_done() const = 0;
  virtual Work work() const = 0;  // Samples included.
  virtual std::uint64_t nodes() const = 0;
  virtual std::size_t bytes() const { return 0; }
  // Whether its work so far could be shared by threads, and is the same on any number.
  virtual bool has_slices() const { return false; }
};

// What a contender is set to do. All that it names must outlive the contender.
struct Commission {
  Compiled& puzzle;
  Method method;
  std::span<const Job> jobs;
  Exploration::Options hooks;
  Standing* standing = nullptr;  // If set, it looks for the best solution of its one job.
  bool may_give_up = false;      // Or else it throws Refusal if the puzzle does not fit it.
};

std::unique_ptr<Contender> make_searching(Commission commission);
std::unique_ptr<Contender> make_deciding(Commission commission);
// Only the best-value table visits solutions. The others ignore the jobs' own looks at them.
std::unique_ptr<Contender> make_layering(Commission commission);

// Tallies one solution of a job, and shows it if it is kept. Returns whether to go on.
bool hand_over(const Assignment& solution, Tallies& tallies, std::size_t job,
               const Exploration::Options& hooks);

// Saturates.
Work as_work(double amount);

}  // namespace pzl

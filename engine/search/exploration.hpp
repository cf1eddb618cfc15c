// Goes through a list of parts, on one thread or by work stealing on many. Solutions come out in
// the order of the parts and their trees either way.
#pragma once

#include <list>
#include <memory>
#include <span>
#include <vector>

#include "engine/search/job.hpp"
#include "engine/search/walk.hpp"

namespace pzl {

class Exploration {
 public:
  struct Options {
    // If set, gets each kept solution, on the calling thread, until it declines.
    SolutionVisitor visit;
    // If set, is called on the calling thread as work gets done, and returns whether to go on.
    std::function<bool()> watch;
    const Stop* stop = &Stop::never();
  };

  enum class Status { Paused, Finished, Ended };

  // The engine and the jobs must outlive it.
  Exploration(const Engine& engine, std::span<const Job> jobs, Options options);

  // Works until all is done, or `visit`, `watch` or the Stop end it for good, or about `budget` is
  // spent; then a later call goes on from there.
  Status run(Work budget, unsigned threads);

  // For the caller's own use between runs. It has learnt what it can of the tree.
  Search& lend_search();
  // About what it takes to bring a cursor to where the work stands, as after lending it.
  double resuming_work() const;

  // These may be read in `watch` and between runs.
  const Tallies& tallies() const { return tallies_; }
  std::uint64_t nodes() const { return nodes_; }
  Work work() const { return work_; }
  double share_done() const { return share_done_ / size_; }
  double size() const { return size_; }  // Of all the jobs.

 private:
  class Pool;

  struct Task {
    std::size_t job = 0;
    Walk walk;
    // The rest is for Pool.
    bool owned = false;
    bool done = false;
    std::vector<Assignment> waiting;  // Kept solutions that `visit` has yet to see.
  };

  // What one short turn at a task got done.
  struct Turn {
    Stretch stretch;
    Tally tally;
    double share = 0;
  };

  // `deliver` gets the kept solutions, if they are wanted.
  Turn take_turn(Task& task, Search& search, Work budget, const SolutionVisitor& deliver) const;
  void record(const Task& task, const Turn& turn);
  Search& own_search();
  void drop_first_task();
  Status run_alone(Work budget);

  const Engine& engine_;
  const std::span<const Job> jobs_;
  const Options options_;
  std::list<Task> tasks_;  // In the order of their solutions.
  // A Search learns as it works, so all are kept. The last is the calling thread's.
  std::vector<std::unique_ptr<Search>> searches_;
  bool search_is_at_front_ = false;

  Tallies tallies_;
  std::uint64_t nodes_ = 0;
  Work work_ = 0;
  double size_ = 0, share_done_ = 0;
};

// Work between looks at the Stop and at idle threads.
inline constexpr Work kTurnWork = 4'000'000;

}  // namespace pzl

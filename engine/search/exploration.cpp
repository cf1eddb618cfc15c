#include "engine/search/exploration.hpp"

#include <algorithm>
#include <utility>

#include "engine/search/pool.hpp"

namespace pzl {

Exploration::Exploration(const Engine& engine, std::span<const Job> jobs, Options options)
    : engine_(engine), jobs_(jobs), options_(std::move(options)), tallies_(jobs) {
  for (std::size_t job = 0; job < jobs_.size(); ++job) {
    tasks_.push_back({.job = job});
    size_ += jobs_[job].size;
  }
}

Exploration::Status Exploration::run(Work budget, unsigned threads) {
  // Each thread would begin by going down the whole path again.
  if (8 * resuming_work() > static_cast<double>(budget)) threads = 1;
  try {
    // A short search is over before threads could help.
    const Status status = run_alone(threads > 1 ? std::min(budget, kTurnWork) : budget);
    if (status != Status::Paused || threads <= 1 || budget <= kTurnWork) return status;
    search_is_at_front_ = false;
    return Pool(*this, budget - kTurnWork, threads).run();
  } catch (const Stopped&) {
    return Status::Ended;
  }
}

Search& Exploration::own_search() {
  if (searches_.empty()) searches_.push_back(engine_.make_search());
  return *searches_.back();
}

Search& Exploration::lend_search() {
  search_is_at_front_ = false;
  return own_search();
}

double Exploration::resuming_work() const {
  const std::size_t depth = tasks_.empty() ? 0 : tasks_.front().walk.depth();
  return static_cast<double>(depth) * static_cast<double>(work_) / static_cast<double>(nodes_ + 1);
}

void Exploration::drop_first_task() {
  tasks_.pop_front();
  tallies_.whole = tasks_.empty() ? jobs_.size() : tasks_.front().job;
}

Exploration::Status Exploration::run_alone(Work budget) {
  Search& search = own_search();
  for (Work spent = 0; !tasks_.empty();) {
    if (spent >= budget) return Status::Paused;
    if (options_.stop->requested()) return Status::Ended;
    Task& task = tasks_.front();
    bool wanted = true;
    const SolutionVisitor deliver = [&](const Assignment& solution) {
      return wanted = options_.visit(solution);
    };
    if (!std::ranges::all_of(std::exchange(task.waiting, {}), deliver)) return Status::Ended;
    if (!task.walk.finished()) {
      const Work before = search.work();
      if (!std::exchange(search_is_at_front_, true)) task.walk.resume(search, jobs_[task.job].part);
      const Work resuming = search.work() - before;
      Turn turn = take_turn(task, search, std::min(budget, kTurnWork), deliver);
      turn.stretch.work += resuming;
      record(task, turn);
      spent += turn.stretch.work;
    }
    if (task.walk.finished()) {
      drop_first_task();
      search_is_at_front_ = false;
    }
    if (!wanted || (options_.watch && !options_.watch())) return Status::Ended;
  }
  return Status::Finished;
}

Exploration::Turn Exploration::take_turn(Task& task, Search& search, Work budget,
                                         const SolutionVisitor& deliver) const {
  const Job& job = jobs_[task.job];
  Turn turn;
  // Judging and showing solutions is not counted as Work, and may take far longer than finding
  // them.
  const SolutionVisitor sift = [&](const Assignment& solution) {
    if (!job.count_in(turn.tally, solution)) return !options_.stop->requested();
    return (!options_.visit || deliver(solution)) && !options_.stop->requested();
  };
  const bool sifts = job.looks_at_solutions() || options_.visit;
  const double share_before = task.walk.share_left();
  turn.stretch = task.walk.advance(search, budget, sifts ? &sift : nullptr);
  if (!sifts) turn.tally = job.tally_of(turn.stretch.solutions);
  turn.share = share_before - task.walk.share_left();
  return turn;
}

void Exploration::record(const Task& task, const Turn& turn) {
  tallies_.add(task.job, turn.tally);
  nodes_ += turn.stretch.nodes;
  work_ += turn.stretch.work;
  share_done_ += turn.share * jobs_[task.job].size;
}

}  // namespace pzl

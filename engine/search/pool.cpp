#include "engine/search/pool.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace pzl {
namespace {

// These bound the memory that solutions take while they wait for their turn to be shown.
constexpr std::size_t kBytesPerTurn = 1 << 19;
constexpr std::size_t kMostWaitingBytes = 8 << 20;

std::size_t bytes_of(const std::vector<Assignment>& solutions) {
  if (solutions.empty()) return 0;
  return solutions.size() * (2 * sizeof(Assignment) + solutions[0].size() * sizeof(SlotValue));
}

}  // namespace

Exploration::Pool::Pool(Exploration& exploration, Work budget, unsigned threads)
    : all_(exploration),
      work_limit_(all_.work_ + std::min(budget, UINT64_MAX - all_.work_)),
      threads_(threads) {
  for (Task& task : all_.tasks_) {
    task.owned = task.done = task.walk.finished();
    unowned_ += !task.owned;
    waiting_bytes_ += bytes_of(task.waiting);
  }
}

Exploration::Status Exploration::Pool::run() {
  crew_.start(
      threads_, [this] { work(); }, 1);
  const Status status = supervise();
  crew_.finish();
  return status;
}

Exploration::Status Exploration::Pool::supervise() {
  const Options& options = all_.options_;
  Crew::Lock lock = crew_.lock();
  while (!all_.tasks_.empty()) {
    if (crew_.dismissed || options.stop->requested()) return Status::Ended;
    if (options.watch && !options.watch()) return Status::Ended;
    if (all_.work_ >= work_limit_) return Status::Paused;
    Task& first = all_.tasks_.front();
    if (!first.waiting.empty()) {
      const std::vector<Assignment> solutions = std::exchange(first.waiting, {});
      waiting_bytes_ -= bytes_of(solutions);
      crew_.changed.notify_all();
      lock.unlock();
      for (const Assignment& solution : solutions) {
        if (!options.visit(solution) || options.stop->requested()) return Status::Ended;
      }
      lock.lock();
    } else if (first.done) {
      all_.drop_first_task();
      crew_.changed.notify_all();
    } else {
      crew_.changed.wait_for(lock, std::chrono::milliseconds(20));
    }
  }
  return Status::Finished;
}

void Exploration::Pool::work() {
  std::unique_ptr<Search> search;
  Crew::Lock lock = crew_.lock();
  if (!all_.searches_.empty()) {
    search = std::move(all_.searches_.back());
    all_.searches_.pop_back();
  }
  for (TaskAt task = claim(lock); task != all_.tasks_.end(); task = claim(lock)) {
    lock.unlock();
    if (!search) search = all_.engine_.make_search();
    task->walk.resume(*search, all_.jobs_[task->job].part);
    lock.lock();
    work_on(task, *search, lock);
  }
  if (search) all_.searches_.push_back(std::move(search));
}

// Always the earliest free task, so the first task never lacks a thread while others wait on it.
Exploration::Pool::TaskAt Exploration::Pool::claim(Crew::Lock& lock) {
  ++idle_;
  crew_.changed.wait(lock, [&] { return crew_.dismissed || unowned_ > 0; });
  --idle_;
  if (crew_.dismissed) return all_.tasks_.end();
  const auto task = std::ranges::find(all_.tasks_, false, &Task::owned);
  task->owned = true;
  --unowned_;
  return task;
}

bool Exploration::Pool::has_room(TaskAt task) const {
  return waiting_bytes_ < kMostWaitingBytes ||
         (task == all_.tasks_.begin() && task->waiting.empty());
}

void Exploration::Pool::work_on(TaskAt task, Search& search, Crew::Lock& lock) {
  std::vector<Assignment> found;
  const SolutionVisitor collect = [&](const Assignment& solution) {
    found.push_back(solution);
    return bytes_of(found) < kBytesPerTurn;
  };
  while (!task->done) {
    crew_.changed.wait(lock, [&] { return crew_.dismissed || has_room(task); });
    if (crew_.dismissed) return;
    lock.unlock();
    const Turn turn = all_.take_turn(*task, search, kTurnWork, collect);
    lock.lock();

    all_.record(*task, turn);
    task->done = task->walk.finished();
    bool news = task->done || !found.empty();
    waiting_bytes_ += bytes_of(found);
    std::move(found.begin(), found.end(), std::back_inserter(task->waiting));
    found.clear();
    if (idle_ > unowned_) {
      Walk& walk = task->walk;
      if (auto tail = all_.options_.visit ? walk.give_all_but_near() : walk.give_far_half()) {
        all_.tasks_.insert(std::next(task), {.job = task->job, .walk = std::move(*tail)});
        ++unowned_;
        news = true;
      }
    }
    if (news) crew_.changed.notify_all();
  }
}

}  // namespace pzl

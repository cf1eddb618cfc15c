#include "base/team.hpp"

#include <algorithm>
#include <utility>

#include "base/stopwatch.hpp"

namespace pzl {
namespace {

// Waking a thread takes longer than most waits between loops, so it first looks for a while.
template <class Ready>
void linger_until(Ready ready) {
  constexpr double kSeconds = 2e-4;
  for (const Stopwatch watch; !ready() && watch.seconds() < kSeconds;) {
  }
}

}  // namespace

void Team::for_each(std::size_t size, unsigned threads, const Task& task) {
  const auto members = static_cast<unsigned>(std::min<std::size_t>(threads, size));
  if (members <= 1) {
    for (std::size_t index = 0; index < size; ++index) task(index, 0);
    return;
  }
  if (members > started_) crew_.start((started_ = members) - 1, [this] { serve(); });
  Crew::Lock lock = crew_.lock();
  while (ranges_.size() < members) ranges_.emplace_back();
  for (unsigned member = 0; member < members; ++member) {
    ranges_[member].next = size * member / members;
    ranges_[member].end = size * (member + 1) / members;
  }
  task_ = &task;
  members_ = members;
  ++loops_;
  lock.unlock();
  crew_.changed.notify_all();

  work(0, task);
  linger_until([&] { return busy_ == 0; });
  lock.lock();
  task_ = nullptr;
  idle_.wait(lock, [&] { return busy_ == 0; });
  if (fault_) std::rethrow_exception(std::exchange(fault_, nullptr));
}

void Team::serve() {
  Crew::Lock lock = crew_.lock();
  const unsigned member = arrived_++;
  for (std::size_t seen = 0;;) {
    crew_.changed.wait(lock, [&] { return crew_.dismissed || loops_ != seen; });
    if (crew_.dismissed) return;
    seen = loops_;
    if (task_ == nullptr || member >= members_) continue;
    const Task& task = *task_;
    ++busy_;
    lock.unlock();
    work(member, task);
    lock.lock();
    if (--busy_ == 0) idle_.notify_one();
    lock.unlock();
    linger_until([&] { return loops_ != seen; });
    lock.lock();
  }
}

// First its own range, and then what is left of the others.
void Team::work(unsigned member, const Task& task) {
  try {
    for (unsigned turn = 0; turn < members_; ++turn) {
      Range& range = ranges_[(member + turn) % members_];
      while (range.next < range.end) {
        if (const std::size_t index = range.next++; index < range.end) task(index, member);
      }
    }
  } catch (...) {
    const Crew::Lock lock = crew_.lock();
    if (!fault_) fault_ = std::current_exception();
    for (Range& range : ranges_) range.next = range.end;
  }
}

}  // namespace pzl

#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace pzl {

// Threads that share one lock. The first exception in any of them dismisses them all, and is thrown
// again by `finish`.
class Crew {
 public:
  using Lock = std::unique_lock<std::mutex>;

  ~Crew() { dismiss_and_join(); }

  // If the system refuses some of the threads, the others do the work. Throws if too few start.
  void start(unsigned threads, const std::function<void()>& work, unsigned fewest = 0);
  void finish();

  Lock lock() { return Lock(mutex_); }

  // These two are used with the lock held.
  bool dismissed = false;
  std::condition_variable changed;

 private:
  void dismiss_and_join();

  std::mutex mutex_;
  std::vector<std::thread> threads_;
  std::exception_ptr fault_;
};

}  // namespace pzl

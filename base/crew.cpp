#include "base/crew.hpp"

#include <system_error>

#include "base/ambient_stop.hpp"

namespace pzl {

void Crew::start(unsigned threads, const std::function<void()>& work, unsigned fewest) {
  const auto guarded = [this, work, stop = &AmbientStop::current()] {
    const AmbientStop ambient(*stop);
    try {
      work();
    } catch (...) {
      const Lock held = lock();
      if (!fault_) fault_ = std::current_exception();
      dismissed = true;
      changed.notify_all();
    }
  };
  try {
    while (threads_.size() < threads) threads_.emplace_back(guarded);
  } catch (const std::system_error&) {
    if (threads_.size() < fewest) throw;
  }
}

void Crew::finish() {
  dismiss_and_join();
  if (fault_) std::rethrow_exception(fault_);
}

void Crew::dismiss_and_join() {
  {
    const Lock held = lock();
    dismissed = true;
  }
  changed.notify_all();
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
}

}  // namespace pzl

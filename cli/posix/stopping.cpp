#include "cli/posix/stopping.hpp"

#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <ctime>
#include <mutex>
#include <thread>

namespace pzl {
namespace {

constexpr int kStoppedExitCode = 3;
// Longer than any run, and short enough for the clock's nanoseconds.
constexpr double kLongestWait = 1e9;

constinit Stop interrupt_stop;
std::atomic<std::int64_t> first_interrupt_ms = 0;
std::atomic<const char*> doomed_file = nullptr;

// Tools such as timeout send each signal twice, so only a later one is a second request.
void on_interrupt(int /*signal*/) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t now_ms = std::int64_t{now.tv_sec} * 1000 + now.tv_nsec / 1'000'000;
  std::int64_t first_ms = 0;
  if (!first_interrupt_ms.compare_exchange_strong(first_ms, now_ms) && now_ms - first_ms > 1000) {
    if (const char* path = doomed_file) unlink(path);
    _exit(kStoppedExitCode);
  }
  interrupt_stop.request();
}

}  // namespace

void handle_signals() {
  struct sigaction action {};
  action.sa_handler = on_interrupt;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under nohup, a hang-up is ignored and must stay so.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

const Stop& interrupts() { return interrupt_stop; }

void remove_on_abort(const char* path) { doomed_file = path; }

struct Deadline::Timer {
  std::mutex lock;
  std::condition_variable wake;
  bool cancelled = false;
  std::thread thread;
};

Deadline::Deadline(std::optional<double> seconds, const Stop& parent) : stop_(&parent) {
  if (seconds) start(*seconds);
}

void Deadline::start(double seconds) {
  const auto end = std::chrono::steady_clock::now() +
                   std::chrono::duration<double>(std::min(seconds, kLongestWait));
  timer_ = std::make_unique<Timer>();
  timer_->thread = std::thread([this, end, &timer = *timer_] {
    std::unique_lock hold(timer.lock);
    if (timer.wake.wait_until(hold, end, [&] { return timer.cancelled; })) return;
    passed_ = true;
    stop_.request();
  });
}

Deadline::~Deadline() {
  if (!timer_) return;
  {
    const std::scoped_lock hold(timer_->lock);
    timer_->cancelled = true;
  }
  timer_->wake.notify_one();
  timer_->thread.join();
}

}  // namespace pzl

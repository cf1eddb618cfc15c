// Signals, the clock and the cores.
#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <csignal>
#include <ctime>
#include <mutex>
#include <thread>

#include "cli/posix/host.hpp"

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

// A file gets the lowest free descriptor, and would then be read or written as that stream. Each
// stand-in fails as the closed stream does.
void fill_closed_streams() {
  if (fcntl(STDIN_FILENO, F_GETFD) < 0) open("/dev/null", O_WRONLY);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/", O_RDONLY);
  }
}

}  // namespace

PosixHost::PosixHost() : readers_(interrupt_stop) {
  fill_closed_streams();
  struct sigaction action {};
  action.sa_handler = on_interrupt;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under nohup, a hang-up is ignored and must stay so.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

const Stop& PosixHost::interrupts() const { return interrupt_stop; }

void remove_on_abort(const char* path) { doomed_file = path; }

Host::Alarm PosixHost::set_alarm(double seconds, std::function<void()> ring) {
  const std::chrono::duration<double> wait(std::min(seconds, kLongestWait));
  return std::make_shared<std::jthread>(
      [wait, ring = std::move(ring)](const std::stop_token& dropped) {
        std::mutex lock;
        std::unique_lock hold(lock);
        std::condition_variable_any().wait_for(hold, dropped, wait, [] { return false; });
        if (!dropped.stop_requested()) ring();
      });
}

// By default the cores that we may run on, which on a cluster are fewer than the machine has.
unsigned PosixHost::threads(std::optional<unsigned> asked) const {
  if (asked) return *asked;
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace pzl

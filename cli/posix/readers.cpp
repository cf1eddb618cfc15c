// A stream that other processes share must stay in blocking mode, and an interrupt wakes only one
// thread. So a timer sends a signal, the tick, which a thread accepts only while it waits here.
#include "cli/posix/readers.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>
#include <ctime>
#include <optional>

namespace pzl {
namespace {

constexpr int kTickSignal = SIGURG;
constexpr long kTickNanoseconds = 50'000'000;
constexpr int kMostIdleTicks = 7;

void mask_ticks(int how) {
  sigset_t ticks;
  sigemptyset(&ticks);
  sigaddset(&ticks, kTickSignal);
  pthread_sigmask(how, &ticks, nullptr);
}

struct AcceptingTicks {
  AcceptingTicks() { mask_ticks(SIG_UNBLOCK); }
  AcceptingTicks(const AcceptingTicks&) = delete;
  ~AcceptingTicks() { mask_ticks(SIG_BLOCK); }
};

// A pipe takes this much whole or not at all, so a reader that is given up is not left with half a
// count.
std::string_view first_lines(std::string_view bytes) {
  if (bytes.size() <= PIPE_BUF) return bytes;
  const std::size_t end = bytes.rfind('\n', PIPE_BUF - 1);
  return bytes.substr(0, end == std::string_view::npos ? PIPE_BUF : end + 1);
}

}  // namespace

Readers::Readers(const Stop& interrupts) : interrupts_(interrupts) {
  mask_ticks(SIG_BLOCK);
  struct sigaction action {};
  action.sa_handler = [](int) {};
  sigaction(kTickSignal, &action, nullptr);
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = kTickSignal;
  const itimerspec period{{0, kTickNanoseconds}, {0, kTickNanoseconds}};
  timer_t timer{};
  if (timer_create(CLOCK_MONOTONIC, &event, &timer) == 0) timer_settime(timer, 0, &period, nullptr);
}

ssize_t Readers::wait_for(const std::function<ssize_t()>& call) {
  ssize_t result = call();
  while (result < 0 && errno == EINTR) {
    if (must_end() && ++idle_ticks_ >= kMostIdleTicks) break;
    result = call();
  }
  // Once a reader is given up, a short note that still fits in its pipe earns it no more time.
  if (result >= 0 && (idle_ticks_ < kMostIdleTicks || !must_end())) idle_ticks_ = 0;
  return result;
}

int Readers::write_all(int descriptor, std::string_view bytes) {
  struct stat facts {};
  if (bytes.empty()) return 0;
  if (fstat(descriptor, &facts) != 0) return errno;
  const std::function<ssize_t()> write_lines = [&] {
    const std::string_view lines = first_lines(bytes);
    pollfd room{descriptor, POLLOUT, 0};
    while (true) {
      const ssize_t sent = write(descriptor, lines.data(), lines.size());
      if (sent >= 0 || errno != EAGAIN || poll(&room, 1, -1) < 0) return sent;
    }
  };
  const bool is_file = S_ISREG(facts.st_mode);
  std::optional<AcceptingTicks> ticks;
  if (!is_file) ticks.emplace();
  while (!bytes.empty()) {
    const ssize_t sent =
        is_file ? write(descriptor, bytes.data(), bytes.size()) : wait_for(write_lines);
    if (sent >= 0) {
      bytes.remove_prefix(sent);
    } else if (!is_file || errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

int Readers::open_stream(const std::string& path) {
  const AcceptingTicks ticks;
  return static_cast<int>(wait_for([&] { return open(path.c_str(), O_WRONLY | O_CLOEXEC); }));
}

}  // namespace pzl

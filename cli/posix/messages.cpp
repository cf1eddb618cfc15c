// Everything that goes to stderr. The progress line is the last on the terminal.
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "cli/posix/host.hpp"

namespace pzl {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

bool obeys_escapes(int descriptor) {
  return isatty(descriptor) == 1 && environment("TERM") != "dumb";
}

}  // namespace

bool takes_colour(int descriptor) {
  return obeys_escapes(descriptor) && environment("NO_COLOR").empty();
}

bool PosixHost::messages_want_colour() const { return takes_colour(STDERR_FILENO); }

void PosixHost::replace_progress(std::string_view text, bool is_progress) {
  constexpr std::string_view kEraseLine = "\r\x1b[K";
  const std::scoped_lock hold(stderr_lock_);
  const std::string bytes = std::string(progress_is_shown_ ? kEraseLine : "").append(text);
  if (stderr_stalled_ && readers_.must_end()) return;
  stderr_stalled_ = readers_.write_all(STDERR_FILENO, bytes) == EINTR;
  progress_is_shown_ = is_progress;
}

void PosixHost::show_progress(std::string_view line) {
  if (line.empty()) return replace_progress("", false);
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  if (!obeys_escapes(STDERR_FILENO) || (foreground > 0 && foreground != getpgrp())) return;
  // A line that wraps cannot be erased.
  winsize window{};
  const bool sized = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
  replace_progress(line.substr(0, sized ? window.ws_col - 1 : 79), true);
}

}  // namespace pzl

#include "cli/posix/messages.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "dsl/diagnostic.hpp"

namespace pzl {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

std::mutex stderr_lock;
bool progress_is_shown = false;
std::optional<bool> colour_flag;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

void replace_progress(std::string_view text, bool is_progress) {
  const std::scoped_lock hold(stderr_lock);
  std::string bytes(progress_is_shown ? kEraseLine : "");
  bytes += text;
  std::fwrite(bytes.data(), 1, bytes.size(), stderr);
  progress_is_shown = is_progress;
}

void print_unplaced(Diagnostic::Severity severity, const std::string& message,
                    const std::string& help) {
  print_message(render({severity, {}, message, help}, {}, messages_have_colour()));
}

}  // namespace

bool wants_colour(std::optional<bool> flag, bool is_terminal) {
  return flag.value_or(is_terminal && environment("NO_COLOR").empty() &&
                       environment("TERM") != "dumb");
}

void colour_messages(std::optional<bool> flag) { colour_flag = flag; }

bool messages_have_colour() { return wants_colour(colour_flag, isatty(STDERR_FILENO) == 1); }

void print_message(std::string_view text) { replace_progress(text, false); }

void print_error(const std::string& message, const std::string& help) {
  print_unplaced(Diagnostic::Severity::Error, message, help);
}

void print_warning(const std::string& message, const std::string& help) {
  print_unplaced(Diagnostic::Severity::Warning, message, help);
}

void print_note(const std::string& message, const std::string& help) {
  print_unplaced(Diagnostic::Severity::Note, message, help);
}

bool can_show_progress() {
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  const bool in_background = foreground > 0 && foreground != getpgrp();
  return isatty(STDERR_FILENO) == 1 && !in_background && environment("TERM") != "dumb";
}

void show_progress(std::string_view line) {
  // A line that wraps cannot be erased.
  winsize window{};
  const bool sized = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
  replace_progress(line.substr(0, sized ? window.ws_col - 1 : 79), true);
}

void hide_progress() { replace_progress("", false); }

}  // namespace pzl

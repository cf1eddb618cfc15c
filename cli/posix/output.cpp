#include "cli/posix/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/refusal.hpp"
#include "base/wording.hpp"
#include "cli/posix/folders.hpp"
#include "cli/posix/messages.hpp"
#include "cli/posix/stopping.hpp"

namespace pzl {
namespace {

constexpr std::size_t kOutputBlock = 1 << 16;
constexpr int kMostLinks = 40;
constexpr int kMillisecondsForReader = 1000;

// A link stays a link: the file that it points to is replaced.
std::string followed_links(std::string path) {
  char link[PATH_MAX];
  for (int links = 0; links < kMostLinks; ++links) {
    const ssize_t size = readlink(path.c_str(), link, sizeof link);
    if (size <= 0) break;
    path = (link[0] == '/' ? "" : folder_of(path)).append(link, size);
  }
  return path;
}

bool is_open_as(int descriptor, const struct stat& file) {
  struct stat stream {};
  return fstat(descriptor, &stream) == 0 && stream.st_dev == file.st_dev &&
         stream.st_ino == file.st_ino;
}

// Waits for that. An error counts as room, since the write will report it.
bool has_room(int descriptor, int milliseconds) {
  pollfd waiting{descriptor, POLLOUT, 0};
  return poll(&waiting, 1, milliseconds) != 0;
}

unsigned new_file_mode() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

}  // namespace

Output::Output(const std::string& path, Stop* on_failure) : path_(path), on_failure_(on_failure) {
  struct stat file {};
  const int absence = path == "-" || stat(path.c_str(), &file) == 0 ? 0 : errno;
  if (absence == ENOENT) {
    open_temporary(new_file_mode());
  } else if (absence != 0) {
    error_ = absence;
  } else if (path == "-" || is_open_as(STDOUT_FILENO, file)) {
    descriptor_ = STDOUT_FILENO;
  } else if (is_open_as(STDERR_FILENO, file)) {
    descriptor_ = STDERR_FILENO;
  } else if (!S_ISREG(file.st_mode)) {
    open_stream();
  } else if (access(path.c_str(), W_OK) == 0) {
    open_temporary(file.st_mode & 0777);
  } else {
    error_ = errno;
  }
  throw_if_failed();
  terminal_ = isatty(descriptor_) == 1;
}

void Output::open_stream() {
  descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  owned_ = descriptor_ >= 0;
  if (!owned_ && errno == EINTR) throw Stopped();
  if (!owned_) error_ = errno;
}

void Output::open_temporary(unsigned mode) {
  target_ = followed_links(path_);
  temporary_ = folder_of(target_) + ".pzl-XXXXXX";
  descriptor_ = mkstemp(temporary_.data());
  owned_ = descriptor_ >= 0;
  if (!owned_) {
    error_ = errno;
    return;
  }
  remove_on_abort(temporary_.c_str());
  fchmod(descriptor_, mode);  // Some file systems have no modes, and that is no reason to fail.
}

Output::~Output() {
  if (owned_) close(descriptor_);
  if (temporary_.empty()) return;
  remove_on_abort(nullptr);
  unlink(temporary_.c_str());
}

void Output::write(std::string_view text) {
  empty_ = empty_ && text.empty();
  if (!terminal_ && buffer_.size() + text.size() < kOutputBlock) {
    buffer_ += text;
    return;
  }
  flush();
  send(text);
}

void Output::flush() {
  send(buffer_);
  buffer_.clear();
}

void Output::send(std::string_view bytes) {
  if (terminal_ && !bytes.empty()) hide_progress();
  while (!bytes.empty() && error_ == 0) {
    // After an interrupt, a reader that has stalled must not keep us alive.
    const bool hurried = is_stream() && interrupts().requested();
    if (hurried && !has_room(descriptor_, kMillisecondsForReader)) return fail(EPIPE);
    const std::size_t size = hurried ? std::min<std::size_t>(bytes.size(), PIPE_BUF) : bytes.size();
    const ssize_t sent = ::write(descriptor_, bytes.data(), size);
    if (sent >= 0) {
      bytes.remove_prefix(sent);
    } else if (errno == EAGAIN) {
      has_room(descriptor_, kMillisecondsForReader);
    } else if (errno != EINTR) {
      fail(errno);
    }
  }
}

void Output::fail(int error) {
  if (error_ == 0) error_ = error;
  if (on_failure_) on_failure_->request();
}

void Output::commit() {
  flush();
  if (!temporary_.empty() && error_ == 0) {
    if (fsync(descriptor_) != 0 || std::rename(temporary_.c_str(), target_.c_str()) != 0) {
      fail(errno);
    } else {
      remove_on_abort(nullptr);
      temporary_.clear();
    }
  }
  throw_if_failed();
}

void Output::throw_if_failed() const {
  if (error_ == 0 || reader_left()) return;
  throw Refusal(fmt::format("cannot write to {}: {}",
                            path_ == "-" ? "the standard output" : in_quotes(path_),
                            std::strerror(error_)));
}

void Output::check_reader() {
  pollfd state{descriptor_, 0, 0};
  if (is_stream() && poll(&state, 1, 0) > 0 && (state.revents & POLLERR) != 0) fail(EPIPE);
}

bool Output::reader_left() const { return error_ == EPIPE; }

}  // namespace pzl

// Buffered results. A device or a pipe is written as it goes; any other path gets a temporary file
// beside it.
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/wording.hpp"
#include "cli/posix/host.hpp"

namespace pzl {
namespace {

constexpr std::size_t kOutputBlock = 1 << 16;
constexpr int kMostLinks = 40;
constexpr int kMillisecondsForReader = 1000;

// With its slash; empty for the working folder.
std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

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

[[noreturn]] void refuse_writing(const std::string& name, int error) {
  throw Refusal("cannot write to " + name + ": " + std::strerror(error));
}

class PosixOutput : public Output {
 public:
  PosixOutput(Host& host, const std::string& path, Stop* on_failure)
      : host_(host),
        name_(path == "-" ? "the standard output" : in_quotes(path)),
        on_failure_(on_failure) {
    descriptor_ = open_path(path);
    if (descriptor_ < 0 && errno == EINTR) throw Stopped();
    if (descriptor_ < 0) refuse_writing(name_, errno);
    terminal_ = isatty(descriptor_) == 1;
  }
  PosixOutput(const PosixOutput&) = delete;

  ~PosixOutput() override {
    if (owned_) ::close(descriptor_);
    if (temporary_.empty()) return;
    remove_on_abort(nullptr);
    unlink(temporary_.c_str());
  }

  void flush() override {
    send(buffer_);
    buffer_.clear();
  }

  bool close(bool whole) override {
    if (whole || is_stream()) flush();
    if (whole && !temporary_.empty() && error_ == 0) put_in_place();
    if (error_ != 0 && !reader_left()) refuse_writing(name_, error_);
    return whole || is_stream();
  }

  bool wants_colour() const override { return takes_colour(descriptor_); }
  bool reader_left() const override { return error_ == EPIPE; }

  void check_reader() override {
    pollfd state{descriptor_, 0, 0};
    if (is_stream() && poll(&state, 1, 0) > 0 && (state.revents & POLLERR) != 0) fail(EPIPE);
  }

 private:
  bool is_stream() const { return target_.empty(); }

  // These two give a descriptor, or -1 with `errno` set.
  int open_path(const std::string& path) {
    struct stat file {};
    if (path == "-") return STDOUT_FILENO;
    if (stat(path.c_str(), &file) != 0)
      return errno == ENOENT ? open_temporary(path, new_file_mode()) : -1;
    if (is_open_as(STDOUT_FILENO, file)) return STDOUT_FILENO;
    if (is_open_as(STDERR_FILENO, file)) return STDERR_FILENO;
    owned_ = true;
    if (!S_ISREG(file.st_mode)) return open(path.c_str(), O_WRONLY | O_CLOEXEC);
    return access(path.c_str(), W_OK) == 0 ? open_temporary(path, file.st_mode & 0777) : -1;
  }

  int open_temporary(const std::string& path, unsigned mode) {
    owned_ = true;
    target_ = followed_links(path);
    temporary_ = folder_of(target_) + ".pzl-XXXXXX";
    const int descriptor = mkstemp(temporary_.data());
    if (descriptor < 0) return -1;
    remove_on_abort(temporary_.c_str());
    fchmod(descriptor, mode);  // Some file systems have no modes, and that is no reason to fail.
    return descriptor;
  }

  void put_in_place() {
    if (fsync(descriptor_) != 0 || std::rename(temporary_.c_str(), target_.c_str()) != 0)
      return fail(errno);
    remove_on_abort(nullptr);
    temporary_.clear();
  }

  // On a terminal, the text shows at once.
  void append(std::string_view text) override {
    if (!terminal_ && buffer_.size() + text.size() < kOutputBlock) {
      buffer_ += text;
      return;
    }
    flush();
    send(text);
  }

  void send(std::string_view bytes) {
    if (terminal_ && !bytes.empty()) host_.show_progress("");
    while (!bytes.empty() && error_ == 0) {
      // After an interrupt, a reader that has stalled must not keep us alive.
      const bool hurried = is_stream() && host_.interrupts().requested();
      if (hurried && !has_room(descriptor_, kMillisecondsForReader)) return fail(EPIPE);
      const std::size_t size =
          hurried ? std::min<std::size_t>(bytes.size(), PIPE_BUF) : bytes.size();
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

  void fail(int error) {
    if (error_ == 0) error_ = error;
    if (on_failure_) on_failure_->request();
  }

  Host& host_;
  std::string name_;
  std::string target_, temporary_;  // The target has its links followed.
  Stop* on_failure_;
  int descriptor_ = -1, error_ = 0;
  bool owned_ = false, terminal_ = false;
  std::string buffer_;
};

}  // namespace

std::unique_ptr<Output> PosixHost::open_output(const std::string& path, Stop* on_failure) {
  return std::make_unique<PosixOutput>(*this, path, on_failure);
}

// The name is claimed in one step, so nothing that appears meanwhile can be overwritten.
bool PosixHost::create_file(const std::string& path, std::string_view text) {
  const int claim = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  const int error = errno;
  if (claim < 0 && error == EEXIST) return false;
  if (claim < 0) refuse_writing(in_quotes(path), error);
  close(claim);
  try {
    write_file(path, text);
  } catch (...) {
    unlink(path.c_str());
    throw;
  }
  return true;
}

}  // namespace pzl

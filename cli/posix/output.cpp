// Buffered results. A device or a pipe is written as it goes; any other path gets a temporary file
// beside it.
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/wording.hpp"
#include "cli/posix/host.hpp"
#include "cli/posix/paths.hpp"

namespace pzl {
namespace {

constexpr std::size_t kOutputBlock = 1 << 16;

// Makes a rename outlast a power cut. Not every folder allows it, and that is no reason to fail.
void sync_folder_of(const std::string& path) {
  const int folder = open((folder_of(path) + '.').c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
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
  PosixOutput(Host& host, Readers& readers, const std::string& path, Stop* on_failure)
      : host_(host),
        readers_(readers),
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
    if (reader_stalled()) return false;
    if (error_ != 0 && !reader_left()) refuse_writing(name_, error_);
    return whole || is_stream();
  }

  bool wants_colour() const override { return takes_colour(descriptor_); }
  bool reader_left() const override { return error_ == EPIPE; }
  bool reader_stalled() const override { return is_stream() && error_ == EINTR; }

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
    if (!S_ISREG(file.st_mode)) return readers_.open_stream(path);
    return access(path.c_str(), W_OK) == 0 ? open_temporary(path, file.st_mode & 0777) : -1;
  }

  int open_temporary(const std::string& path, unsigned mode) {
    owned_ = true;
    target_ = followed_links(path);  // A link stays a link.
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
    sync_folder_of(target_);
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
    if (bytes.empty() || error_ != 0) return;
    if (terminal_) host_.show_progress("");
    if (const int error = readers_.write_all(descriptor_, bytes)) fail(error);
  }

  void fail(int error) {
    if (error_ == 0) error_ = error;
    if (on_failure_) on_failure_->request();
  }

  Host& host_;
  Readers& readers_;
  std::string name_;
  std::string target_, temporary_;  // The target has its links followed.
  Stop* on_failure_;
  int descriptor_ = -1, error_ = 0;
  bool owned_ = false, terminal_ = false;
  std::string buffer_;
};

}  // namespace

std::unique_ptr<Output> PosixHost::open_output(const std::string& path, Stop* on_failure) {
  return std::make_unique<PosixOutput>(*this, readers_, path, on_failure);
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

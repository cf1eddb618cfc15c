#include "cli/posix/input.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "base/refusal.hpp"
#include "base/wording.hpp"

namespace pzl {
namespace {

constexpr int kMillisecondsBetweenChecks = 50;

}  // namespace

PathKind kind_of_path(const std::string& path) {
  struct stat facts {};
  if (stat(path.c_str(), &facts) != 0) {
    return errno == ENOENT || errno == ENOTDIR ? PathKind::Missing : PathKind::File;
  }
  return S_ISDIR(facts.st_mode) ? PathKind::Folder : PathKind::File;
}

bool is_same_file(const std::string& input, const std::string& output) {
  struct stat in {};
  struct stat out {};
  if (stat(output.c_str(), &out) != 0) return input == output;
  if ((input == "-" ? fstat(STDIN_FILENO, &in) : stat(input.c_str(), &in)) != 0) return false;
  return S_ISREG(in.st_mode) && in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

InputFile::InputFile(const std::string& path, const Stop& stop)
    : name_(path == "-" ? "<stdin>" : path), stop_(&stop), owned_(path != "-") {
  if (owned_ && kind_of_path(path) == PathKind::Folder) {
    throw Refusal(in_quotes(path) + " is a folder, not a file");
  }
  // Without O_NONBLOCK, opening a named pipe waits for its writer and cannot be stopped.
  descriptor_ = owned_ ? open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC) : STDIN_FILENO;
  struct stat facts {};
  if (descriptor_ < 0 || fstat(descriptor_, &facts) != 0) refuse(errno);
  if (S_ISREG(facts.st_mode)) size_ = facts.st_size;
}

InputFile::~InputFile() {
  if (owned_) close(descriptor_);
}

void InputFile::refuse(int error) const {
  throw Refusal(fmt::format("cannot read {}: {}", in_quotes(name_), std::strerror(error)));
}

std::size_t InputFile::read_some(char* buffer, std::size_t size) {
  while (true) {
    stop_->throw_if_requested();
    pollfd waiting{descriptor_, POLLIN, 0};
    if (!size_ && poll(&waiting, 1, kMillisecondsBetweenChecks) <= 0) continue;
    const ssize_t got = read(descriptor_, buffer, size);
    if (got >= 0) {
      bytes_read_ += got;
      return got;
    }
    if (errno != EINTR && errno != EAGAIN) refuse(errno);
  }
}

std::string InputFile::read_all(std::size_t most_bytes, std::string_view what) {
  const auto check_size = [&](std::size_t size) {
    if (size <= most_bytes) return;
    throw Refusal(fmt::format("{} is larger than the limit of {} MiB for {}", in_quotes(name_),
                              most_bytes >> 20, what));
  };
  check_size(size_.value_or(0));
  std::string bytes;
  bytes.reserve(size_.value_or(0));
  char block[1 << 16];
  while (const std::size_t got = read_some(block, sizeof block)) {
    check_size(bytes.size() + got);
    bytes.append(block, got);
  }
  return bytes;
}

ByteSource InputFile::source() {
  return [this](char* buffer, std::size_t size) { return read_some(buffer, size); };
}

double InputFile::share_read() const {
  return size_ > 0U ? static_cast<double>(bytes_read_) / static_cast<double>(*size_) : 0;
}

}  // namespace pzl

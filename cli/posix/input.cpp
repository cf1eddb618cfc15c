// Looking at paths, and reading files and pipes in a way that can be stopped.
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include "base/wording.hpp"
#include "cli/posix/host.hpp"

namespace pzl {
namespace {

constexpr int kMillisecondsBetweenChecks = 50;

[[noreturn]] void refuse_reading(const std::string& name, int error) {
  throw Refusal("cannot read " + in_quotes(name) + ": " + std::strerror(error));
}

}  // namespace

Host::PathKind PosixHost::kind_of(const std::string& path) const {
  struct stat facts {};
  if (stat(path.c_str(), &facts) != 0) {
    return errno == ENOENT || errno == ENOTDIR ? PathKind::Missing : PathKind::File;
  }
  return S_ISDIR(facts.st_mode) ? PathKind::Folder : PathKind::File;
}

bool PosixHost::is_same_file(const std::string& input, const std::string& output) const {
  struct stat in {};
  struct stat out {};
  if (stat(output.c_str(), &out) != 0) return input == output;
  if ((input == "-" ? fstat(STDIN_FILENO, &in) : stat(input.c_str(), &in)) != 0) return false;
  return S_ISREG(in.st_mode) && in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

std::vector<std::string> PosixHost::files_under(const std::string& folder, const Stop& stop) const {
  std::vector<std::string> files;
  std::string last = folder;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end;
       entry != end && !error; entry.increment(error)) {
    stop.throw_if_requested();
    last = entry->path().string();
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (kind_of(last) != PathKind::Folder) {
      files.push_back(last);
    }
  }
  if (error) refuse_reading(last, error.value());
  return files;
}

Host::OpenFile PosixHost::open_input(const std::string& path, const Stop& stop) {
  const bool owned = path != "-";
  const std::string name = owned ? path : "<stdin>";
  // Without O_NONBLOCK, opening a named pipe waits for its writer and cannot be stopped.
  const int descriptor =
      owned ? open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC) : STDIN_FILENO;
  struct stat facts {};
  if (descriptor < 0 || fstat(descriptor, &facts) != 0) refuse_reading(name, errno);
  const bool is_plain = S_ISREG(facts.st_mode);
  const std::shared_ptr<void> closer(nullptr, [=](void*) { return owned ? close(descriptor) : 0; });
  const auto source = [=, &stop, kept_open = closer](char* buffer, std::size_t size) {
    while (true) {
      stop.throw_if_requested();
      pollfd waiting{descriptor, POLLIN, 0};
      if (!is_plain && poll(&waiting, 1, kMillisecondsBetweenChecks) <= 0) continue;
      const ssize_t got = read(descriptor, buffer, size);
      if (got >= 0) return static_cast<std::size_t>(got);
      if (errno != EINTR && errno != EAGAIN) refuse_reading(name, errno);
    }
  };
  const auto is_ready = [descriptor, kept_open = closer] {
    pollfd waiting{descriptor, POLLIN, 0};
    return poll(&waiting, 1, 0) > 0;
  };
  return {source, is_plain ? std::optional<std::size_t>(facts.st_size) : std::nullopt, is_ready};
}

}  // namespace pzl

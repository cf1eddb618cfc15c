// A claim is a lock on an empty file beside the claimed one, which is itself replaced at each
// write. The system drops the lock when the process ends, so a file that is left behind holds
// nothing.
#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <thread>

#include "cli/posix/host.hpp"
#include "cli/posix/paths.hpp"

namespace pzl {
namespace {

// A process that has just been killed keeps its lock until its memory is freed.
constexpr int kTriesToLock = 10;
constexpr std::chrono::milliseconds kPauseBetweenTries(25);

std::string lock_file_of(const std::string& path) {
  constexpr std::size_t kLongestName = 240;
  const std::string target = followed_links(path), folder = folder_of(target);
  std::string name = target.substr(folder.size());
  if (name.size() > kLongestName) name.erase(kLongestName / 2, name.size() - kLongestName);
  return folder + '.' + name + ".lock";
}

// NFS locks only a file that is open for writing, which another user's file may not allow.
int open_lock_file(const std::string& path) {
  constexpr int kFlags = O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
  const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | kFlags, 0666);
  return descriptor >= 0 ? descriptor : open(path.c_str(), O_RDONLY | kFlags);
}

}  // namespace

// A folder that cannot be written and a file system with no locks refuse nobody.
std::optional<Host::Claim> PosixHost::claim(const std::string& path) {
  const std::string lock_file = lock_file_of(path);
  for (int tries = 0; tries < kTriesToLock; ++tries) {
    const int descriptor = open_lock_file(lock_file);
    if (descriptor < 0) return Claim();
    const bool is_free = flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
    // The last holder may have removed the file since we opened it.
    struct stat facts {};
    if (is_free && stat(lock_file.c_str(), &facts) == 0 && is_open_as(descriptor, facts)) {
      return Claim(nullptr, [=](void*) {
        unlink(lock_file.c_str());
        close(descriptor);
      });
    }
    close(descriptor);
    std::this_thread::sleep_for(kPauseBetweenTries);
  }
  return std::nullopt;
}

}  // namespace pzl

// Where a path leads.
#pragma once

#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <string>

namespace pzl {

// With its slash; empty for the working folder.
inline std::string folder_of(const std::string& path) {
  return path.substr(0, path.rfind('/') + 1);
}

// The file at the end of the links need not exist.
inline std::string followed_links(std::string path) {
  constexpr int kMostLinks = 40;
  char link[PATH_MAX];
  for (int links = 0; links < kMostLinks; ++links) {
    const ssize_t size = readlink(path.c_str(), link, sizeof link);
    if (size <= 0) break;
    path = (link[0] == '/' ? "" : folder_of(path)).append(link, size);
  }
  return path;
}

inline bool is_open_as(int descriptor, const struct stat& file) {
  struct stat stream {};
  return fstat(descriptor, &stream) == 0 && stream.st_dev == file.st_dev &&
         stream.st_ino == file.st_ino;
}

}  // namespace pzl

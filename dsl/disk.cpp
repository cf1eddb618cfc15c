#include "dsl/disk.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "dsl/limits.hpp"

namespace pzl {

std::string read_from_disk(const std::string& path) {
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  std::string bytes;
  char block[4096];
  while (file && !std::ferror(file.get())) {
    if (std::feof(file.get()) || bytes.size() > lang::limits::kFileBytes) return bytes;
    bytes.append(block, std::fread(block, 1, sizeof block, file.get()));
  }
  throw Refusal(std::generic_category().message(errno));
}

std::string DiskReader::canonical_path(const std::string& path) const {
  std::error_code error;
  const std::filesystem::path canonical = std::filesystem::weakly_canonical(path, error);
  return error ? path : canonical.string();
}

std::string DiskReader::read_used(const std::string& path) const {
  // A device or a pipe might never end.
  std::error_code error;
  if (std::filesystem::is_regular_file(path, error)) return read_from_disk(path);
  throw Refusal(error ? error.message() : "it is not a plain file");
}

}  // namespace pzl

#include "verbs/command/input_file.hpp"

#include <fmt/core.h>

#include "base/wording.hpp"

namespace pzl {

InputFile::InputFile(Host& host, const std::string& path, const Stop& stop)
    : is_standard_(path == "-"), name_(is_standard_ ? "<stdin>" : path) {
  if (!is_standard_ && host.kind_of(path) == Host::PathKind::Folder) {
    throw Refusal(in_quotes(path) + " is a folder, not a file");
  }
  file_ = host.open_input(path, stop);
}

std::string InputFile::read_all(std::size_t most_bytes, std::string_view what) {
  const auto check_size = [&](std::size_t size) {
    if (size <= most_bytes) return;
    throw Refusal(fmt::format("{} is larger than the limit of {} MiB for {}", in_quotes(name_),
                              most_bytes >> 20, what));
  };
  check_size(file_.size.value_or(0));
  std::string bytes;
  bytes.reserve(file_.size.value_or(0));
  char block[1 << 16];
  while (const std::size_t got = file_.source(block, sizeof block)) {
    check_size(bytes.size() + got);
    bytes.append(block, got);
  }
  return bytes;
}

ByteSource InputFile::source() {
  return [this](char* buffer, std::size_t size) {
    const std::size_t got = file_.source(buffer, size);
    bytes_read_ += got;
    return got;
  };
}

double InputFile::share_read() const {
  return file_.size > 0U ? static_cast<double>(bytes_read_) / static_cast<double>(*file_.size) : 0;
}

}  // namespace pzl

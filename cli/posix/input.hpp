// Reading files and pipes in a way that can be stopped.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/stop.hpp"
#include "dsl/formats/bytes.hpp"

namespace pzl {

// A path that cannot be looked at is a File: opening it will say why.
enum class PathKind { Missing, Folder, File };
PathKind kind_of_path(const std::string& path);

// Whether writing to `output` would replace `input`, which may be "-".
bool is_same_file(const std::string& input, const std::string& output);

// Everything here throws Refusal, naming the file and the cause, and Stopped.
class InputFile {
 public:
  // "-" is the standard input.
  InputFile(const std::string& path, const Stop& stop);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  const std::string& name() const { return name_; }
  // Whether opening it again gives the same bytes.
  bool can_reopen() const { return owned_ && size_; }

  // `what` names the limit: "a .pzl file". A file on disk that passes it is not read at all.
  std::string read_all(std::size_t most_bytes, std::string_view what);
  // For reading piece by piece. This file must outlive it.
  ByteSource source();
  // How much is read, from 0 to 1; 0 if the size is not known.
  double share_read() const;

 private:
  std::size_t read_some(char* buffer, std::size_t size);
  [[noreturn]] void refuse(int error) const;

  std::string name_;
  const Stop* stop_;
  int descriptor_ = -1;
  bool owned_ = false;
  std::optional<std::size_t> size_;
  std::size_t bytes_read_ = 0;
};

}  // namespace pzl

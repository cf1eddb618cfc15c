#pragma once

#include "verbs/host.hpp"

namespace pzl {

// A path or "-", open for reading. Everything here throws Refusal, naming the file and the cause,
// and Stopped.
class InputFile {
 public:
  InputFile(Host& host, const std::string& path, const Stop& stop);

  const std::string& name() const { return name_; }
  // Whether opening it again gives the same bytes.
  bool can_reopen() const { return !is_standard_ && file_.size; }

  // `what` names the limit: "a .pzl file". A file of known size that passes it is not read at all.
  std::string read_all(std::size_t most_bytes, std::string_view what);
  // For reading piece by piece. This file must outlive it.
  ByteSource source();
  // How much is read, from 0 to 1; 0 if the size is not known.
  double share_read() const;

 private:
  bool is_standard_;
  std::string name_;
  Host::OpenFile file_;
  std::size_t bytes_read_ = 0;
};

}  // namespace pzl

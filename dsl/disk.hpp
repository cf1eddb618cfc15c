// The file system, for the programs that have one: the command and the installed library.
#pragma once

#include "dsl/load.hpp"

namespace pzl {

// Stops just past the limit on a .pzl file's size, which `load` then reports. Throws Refusal, with
// only the cause.
std::string read_from_disk(const std::string& path);

struct DiskReader : FileReader {
  std::string canonical_path(const std::string& path) const override;
  std::string read_used(const std::string& path) const override;
};

}  // namespace pzl

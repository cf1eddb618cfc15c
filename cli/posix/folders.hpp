#pragma once

#include <string>
#include <vector>

#include "base/stop.hpp"

namespace pzl {

// The .pzl files at any depth, sorted. Hidden entries and links to folders are passed over. Throws
// Refusal and Stopped.
std::vector<std::string> puzzle_files_under(const std::string& folder, const Stop& stop);

// With its slash; empty for the working folder.
std::string folder_of(const std::string& path);

// The same for every way of writing one file's path.
std::string canonical_path(const std::string& path);

}  // namespace pzl

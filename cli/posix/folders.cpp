#include "cli/posix/folders.hpp"

#include <algorithm>
#include <filesystem>

#include "base/refusal.hpp"
#include "base/wording.hpp"

namespace pzl {

std::vector<std::string> puzzle_files_under(const std::string& folder, const Stop& stop) {
  namespace fs = std::filesystem;
  std::vector<std::string> files;
  std::string last = folder;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end && !error;
       entry.increment(error)) {
    stop.throw_if_requested();
    last = entry->path().string();
    std::error_code unreadable;  // Left for whoever opens the file.
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (lower_case(last).ends_with(".pzl") && !entry->is_directory(unreadable)) {
      files.push_back(last);
    }
  }
  if (error) throw Refusal("cannot read " + in_quotes(last) + ": " + error.message());
  std::ranges::sort(files);
  return files;
}

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

std::string canonical_path(const std::string& path) {
  std::error_code error;
  const std::filesystem::path canonical = std::filesystem::canonical(path, error);
  return error ? path : canonical.string();
}

}  // namespace pzl

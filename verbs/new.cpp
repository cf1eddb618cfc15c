// pzl new: a file to start from.
#include <fmt/core.h>

#include "base/json.hpp"
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "verbs/command/bundled.hpp"
#include "verbs/command/command.hpp"

namespace pzl {
namespace {

constexpr std::string_view kStarter =
    R"(# Put 1 to 9 in the square so that every line adds up to 15.
# Change anything here, then run `pzl solve` on this file.
puzzle "Magic square"

# Draw the board. A letter names its cell, and a dot would leave a gap.
board """
  A B C
  D E F
  G H I
"""

# Each tile is used once. With `values 1..9`, numbers could repeat.
tiles 1..9

for line in rows + columns + [[A, E, I], [C, E, G]] {
  require "adds up to 15": sum(line) == 15
}

# `pzl test` checks this count.
expect 8
)";

struct NewFile {
  std::string path;
  BundledPuzzle source;
};

BundledPuzzle starting_point(const std::optional<std::string>& from) {
  if (!from) return {.text = kStarter};
  if (const std::optional<BundledPuzzle> puzzle = find_bundled(*from)) return *puzzle;
  throw UsageError("no bundled puzzle is called " + in_quotes(*from), bundled_hint(*from));
}

// The file, then the bundled puzzles that it would `use` from beside it.
std::vector<NewFile> files_needed(const NewFile& first) {
  std::vector<NewFile> files{first};
  for (std::size_t i = 0; i < files.size(); ++i) {
    for (const std::string_view used : quoted_after("use", files[i].source.text)) {
      const std::optional<BundledPuzzle> source = find_bundled(used);
      if (source)
        files.push_back({first.path.substr(0, first.path.rfind('/') + 1).append(used), *source});
    }
  }
  return files;
}

[[noreturn]] void refuse_existing(const std::string& path) {
  throw UsageError(in_quotes(path) + " already exists",
                   "`pzl new` never overwrites: choose another name or folder");
}

// Drops the used files that an earlier `pzl new` has already written.
void drop_present(Command& command, std::vector<NewFile>& files) {
  const std::string path = files.front().path;
  for (std::size_t i = files.size() - 1; i > 0; --i) {
    const NewFile& used = files[i];
    if (used.path == path) {
      throw UsageError("this puzzle uses a file called " + in_quotes(path), "choose another name");
    }
    if (command.host().kind_of(used.path) == Host::PathKind::Missing) continue;
    if (command.read_file(used.path).bytes != used.source.text) refuse_existing(used.path);
    files.erase(files.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

}  // namespace

Status run_new(Command& command) {
  const Options& options = command.options();
  const std::string& path = options.operands.front();
  const BundledPuzzle source = starting_point(options.from);
  if (path == "-") {
    command.out().write(options.json ? JsonObject("new").text("text", source.text).line()
                                     : std::string(source.text));
    return Status::Done;
  }
  if (format_of_path(path).value_or(Format::Pzl) != Format::Pzl) {
    throw UsageError(in_quotes(path) + " has the extension of another format",
                     "end the name in .pzl");
  }
  std::vector<NewFile> files = files_needed({path, source});
  drop_present(command, files);
  for (const NewFile& file : files) {
    if (!command.host().create_file(file.path, file.source.text)) refuse_existing(file.path);
    const std::string more =
        file.path == path ? ". Try: pzl solve " + printable(path) : ", which it uses.";
    command.out().write(options.json ? JsonObject("new").text("file", file.path).line()
                                     : fmt::format("Wrote {}{}\n", printable(file.path), more));
  }
  return Status::Done;
}

}  // namespace pzl

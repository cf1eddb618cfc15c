#include "verbs/command/bundled.hpp"

#include "base/mapped.hpp"
#include "base/wording.hpp"
#include "dsl/load.hpp"

namespace pzl {

std::span<const EmbeddedFile> earlier_files();

namespace {

constexpr std::string_view kPuzzleFolder = "puzzles/";

std::string_view without_extension(std::string_view name) {
  return name.ends_with(".pzl") ? name.substr(0, name.size() - 4) : name;
}

}  // namespace

std::vector<BundledPuzzle> bundled_puzzles() {
  std::vector<BundledPuzzle> puzzles;
  for (const EmbeddedFile& file : bundled_files()) {
    if (!file.path.starts_with(kPuzzleFolder)) continue;
    const std::string_view inner = without_extension(file.path).substr(kPuzzleFolder.size());
    const std::size_t slash = inner.rfind('/');
    const std::string_view family = slash == std::string_view::npos ? "" : inner.substr(0, slash);
    puzzles.push_back({file.path, family, inner.substr(slash + 1), file.text});
  }
  return puzzles;
}

std::optional<BundledPuzzle> find_bundled(std::string_view name) {
  name = without_extension(name);
  for (const BundledPuzzle& puzzle : bundled_puzzles()) {
    const std::string_view path = without_extension(puzzle.path);
    if (name == puzzle.name || name == path || name == path.substr(kPuzzleFolder.size())) {
      return puzzle;
    }
  }
  return std::nullopt;
}

std::optional<std::string_view> earlier_text(const BundledPuzzle& puzzle) {
  for (const EmbeddedFile& file : earlier_files()) {
    if (without_extension(file.path.substr(file.path.rfind('/') + 1)) == puzzle.name)
      return file.text;
  }
  return std::nullopt;
}

std::vector<std::string_view> quoted_after(std::string_view word, std::string_view text) {
  const std::string start = std::string(word) + " \"";
  std::vector<std::string_view> strings;
  for (std::string_view line : split(text, '\n')) {
    if (!line.starts_with(start)) continue;
    line.remove_prefix(start.size());
    strings.push_back(line.substr(0, line.find('"')));
  }
  return strings;
}

std::string bundled_hint(std::string_view name) {
  const auto names = mapped(bundled_puzzles(), &BundledPuzzle::name);
  const std::string guess = guess_or(without_extension(name), names, "");
  return guess + (guess.empty() ? "" : " ") + "`pzl list` shows the bundled puzzles";
}

}  // namespace pzl

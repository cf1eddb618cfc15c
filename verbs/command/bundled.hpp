// The puzzles that are built into the program.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pzl {

struct BundledPuzzle {
  std::string_view path;    // "puzzles/digits/panditah.pzl".
  std::string_view family;  // "digits".
  std::string_view name;    // "panditah".
  std::string_view text;
};

// By family, then by name.
std::vector<BundledPuzzle> bundled_puzzles();

// Takes "panditah", "digits/panditah" or the whole path, each with or without ".pzl".
std::optional<BundledPuzzle> find_bundled(std::string_view name);

// The text that the puzzle had before it was rewritten, which checkpoints may still be of. Those
// texts are in verbs/earlier, and never change.
std::optional<std::string_view> earlier_text(const BundledPuzzle& puzzle);

// The strings that follow `word` at the start of a line. That is enough to find the title or the
// `use` lines of a bundled puzzle, and far quicker than loading it.
std::vector<std::string_view> quoted_after(std::string_view word, std::string_view text);

// What to tell someone who asked for a puzzle that is not there.
std::string bundled_hint(std::string_view name);

}  // namespace pzl

// Other programs' files, read as puzzles.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "dsl/formats/bytes.hpp"
#include "dsl/load.hpp"

namespace pzl {

enum class Format { Pzl, Dlx, Xmpuzzle, Sudoku };

struct Puzzle : Loaded {
  Format format = Format::Pzl;
};

inline constexpr std::size_t kMostImportedBytes = std::size_t{256} << 20;

// What the extension says, in any case and with or without ".gz" after it.
std::optional<Format> format_of_path(std::string_view path);

// Whether a file whose name gives no format holds sudokus, by its first lines. None that could be a
// .pzl file does. It throws what the source throws.
bool holds_sudokus(const std::string& name, ByteSource source);

// Like `load`, for every format but sudoku, which is streamed (see sudoku.hpp). `problem` picks one
// of several in the file, from 1, and `up_to` is what will replace the model's own. A DLX file has
// one unknown per option, 1 if it is taken.
Loaded load_as(Format format, const Input& input, const LoadOptions& options,
               std::optional<std::size_t> problem, std::optional<UpTo> up_to = {});

// A file of any format, unpacked and decoded for an editor. Throws FileFault if it is not text.
std::string text_of_file(const Input& input);

// A .pzl file with the same solutions as a puzzle that was loaded from this format. Throws
// Refusal if it would pass the size limit.
std::string pzl_text(Format format, const Loaded& loaded);

}  // namespace pzl

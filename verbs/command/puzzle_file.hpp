// From the FILE on the command line to a model.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "dsl/formats/formats.hpp"
#include "verbs/command/input_file.hpp"
#include "verbs/command/options.hpp"

namespace pzl {

// A path, "-" or a bundled puzzle's name; a file on disk wins. It is read once, when first needed,
// and may be loaded many times.
class PuzzleFile {
 public:
  // Uses --format, --problem and --up-to. Throws Refusal if there is no such file.
  PuzzleFile(Host& host, const std::string& operand, const Options& options, const Stop& stop);

  // As messages show it.
  const std::string& name() const { return input_.name; }
  const Input& input() const { return input_; }
  Format format() const { return format_; }
  // The file, for a format that is streamed.
  InputFile& stream() { return *file_; }

  // Reads a file that is not streamed now, rather than at the first `load`.
  void read();
  // Prints nothing. Throws Refusal if the file cannot be read, and Stopped.
  Puzzle load(const LoadOptions& options);

 private:
  Loaded load_whole(const LoadOptions& options);

  Input input_;
  Format format_ = Format::Pzl;
  bool format_is_a_guess_ = false;
  std::optional<std::size_t> problem_;
  std::optional<UpTo> up_to_;
  std::unique_ptr<InputFile> file_;  // Null once `input_` has the bytes.
};

}  // namespace pzl

// Files of any length, a line at a time and in flat memory.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dsl/diagnostic.hpp"
#include "dsl/formats/bytes.hpp"

namespace pzl {

struct TextLine {
  std::uint64_t number = 0;  // From 1.
  std::string_view text;     // As `decode_text` gives it, until the next line is read.
};

// A diagnostic with as much of its file as it needs.
struct FileFault {
  Diagnostic diagnostic;
  std::vector<SourceFile> files;
};

// The file as `decode_text` gives it. Throws FileFault if it is not text.
SourceFile decoded_file(std::string name, std::string_view bytes);

// An error that marks `place`, which is a part of the line's text.
FileFault fault_in_line(const std::string& file, const TextLine& line, std::string_view place,
                        std::string message, std::string help = {});

// A line that stands for one puzzle, or that should have.
struct PuzzleLine {
  std::uint64_t number = 0;
  std::string picture;
  std::shared_ptr<const FileFault> fault;  // If there is one, there is no picture.

  // Only a line to be warned of.
  bool is_skipped() const { return fault && !fault->diagnostic.is_error(); }
};

// Reads UTF-8 and UTF-16, gzipped or not, with any kind of line end.
class LineReader {
 public:
  LineReader(std::string name, ByteSource source);

  // Nothing at the end, or if the source would have to be read and `may_wait` is false. Throws
  // Refusal at a line of more than 16 MiB.
  std::optional<TextLine> next(bool may_wait = true);

  const std::string& name() const { return name_; }

 private:
  void fill();
  void sniff();
  char32_t unit_at(std::size_t at) const;
  std::size_t find_line_end();
  std::string_view decode(std::string_view bytes);

  std::string name_;
  ByteSource source_;
  std::string buffer_, decoded_;
  std::size_t start_ = 0, scanned_ = 0;  // There is no line end in [start_, scanned_).
  std::size_t unit_ = 0;                 // Bytes per code unit; 0 until that is known.
  bool big_endian_ = false, ended_ = false, after_return_ = false;
  bool plain_ = true;  // The buffer is ASCII, with "\n" and "\t" its only control characters.
  std::uint64_t lines_read_ = 0;
};

// Without the white space at its end, no-break spaces included.
std::string_view without_trailing_space(std::string_view text);

}  // namespace pzl

// Where each part of a model came from, so that explanations can speak in the user's terms.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/id.hpp"

namespace pzl {

using FileId = Id<struct FileTag>;
using ContextId = Id<struct ContextTag>;

struct SourceFile {
  std::string name;
  std::string text;  // UTF-8, with "\n" for every line end.
};

// The bytes [begin, end) of a file's text. With no valid file, it points nowhere.
struct Span {
  FileId file;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

// One link in the chain of loops, calls and `use` lines that led to a statement.
struct Context {
  enum class Kind : std::uint8_t { Loop, Call, Use };
  Kind kind = Kind::Loop;
  ContextId outer;
  Span span;
  std::string text;  // A loop's bindings ("k = 3"), a function's name or a used file's name.
};

// Both count from 1; the column counts characters.
struct LineColumn {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

// Finds lines in logarithmic time. The files must outlive it.
class SourceMap {
 public:
  explicit SourceMap(const std::vector<SourceFile>& files);

  LineColumn locate(Span span) const;
  std::string_view text(Span span) const;

 private:
  const std::vector<SourceFile>* files_;
  std::vector<std::vector<std::uint32_t>> line_starts_;
};

}  // namespace pzl

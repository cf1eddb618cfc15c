#include "dsl/formats/formats.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "dsl/fault.hpp"
#include "dsl/formats/burrtools.hpp"
#include "dsl/formats/dlx.hpp"
#include "dsl/formats/import.hpp"
#include "dsl/formats/lines.hpp"
#include "dsl/formats/sudoku_line.hpp"
#include "dsl/limits.hpp"
#include "dsl/vocabulary.hpp"

namespace pzl {
namespace {

constexpr std::pair<std::string_view, Format> kExtensions[] = {
    {".pzl", Format::Pzl},    {".dlx", Format::Dlx},    {".xmpuzzle", Format::Xmpuzzle},
    {".sdk", Format::Sudoku}, {".sdm", Format::Sudoku}, {".ss", Format::Sudoku},
};

constexpr std::size_t kSniffedBytes = 1 << 16;

// The size is measured in a first pass, so a small file that unpacks to a huge one costs no memory.
std::string gunzipped(const Input& input, const Stop& stop) {
  std::string bytes(1 << 16, '\0');
  std::size_t size = 0;
  ByteSource source = unpacked(source_of(input.bytes), input.name);
  while (const std::size_t got = source(bytes.data(), bytes.size())) {
    stop.throw_if_requested();
    size += got;
    if (size > kMostImportedBytes) {
      throw Refusal(fmt::format("`{}` unpacks to more than the limit of {} MiB", input.name,
                                kMostImportedBytes >> 20));
    }
  }
  bytes.resize(size);
  source = unpacked(source_of(input.bytes), input.name);
  for (std::size_t at = 0; at < size; at += source(&bytes[at], size - at)) {
    stop.throw_if_requested();
  }
  return bytes;
}

DecodedText decoded_import(Format format, const Input& input, const Stop& stop) {
  DecodedText decoded =
      is_gzipped(input.bytes) ? decode_text(gunzipped(input, stop)) : decode_text(input.bytes);
  // Old BurrTools files have Latin-1 in their comments, which does no harm.
  if (format == Format::Xmpuzzle && decoded.text.starts_with('<')) decoded.fault.clear();
  return decoded;
}

Loaded load_import(Format format, const Input& input, const LoadOptions& options,
                   std::optional<std::size_t> problem, std::optional<UpTo> up_to) {
  if (!options.settings.empty()) {
    return lang::failed_load(
        lang::error_at({}, fmt::format("cannot set `{}`: `{}` has no params",
                                       options.settings.front().name, input.name)));
  }
  DecodedText decoded = decoded_import(format, input, *options.stop);
  std::vector<SourceFile> files;
  files.push_back({input.name, std::move(decoded.text)});
  if (!decoded.fault.empty()) {
    const Span place{FileId(0), decoded.fault_at, decoded.fault_at};
    return lang::failed_load(lang::error_at(place, decoded.fault), std::move(files));
  }
  try {
    return format == Format::Dlx ? lang::load_dlx(files[0], *options.stop)
                                 : lang::load_burrtools(files[0], options, problem, up_to);
  } catch (const lang::Fault& fault) {
    return lang::failed_load(fault.diagnostic, std::move(files));
  }
}

// "puzzle 12" and "puzzle solution" are a title and a header.
bool starts_statement(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const std::string_view word = line.substr(0, line.find_first_of(" (\""));
  if (word == "puzzle") return line.find('"') != std::string_view::npos;
  // These may begin a title, and a file that has one also has a `board` or `var` line.
  if (has_word("links regions wrap draw", word)) return false;
  return word != line && std::ranges::count(kStatementWords, word) > 0;
}

}  // namespace

std::optional<Format> format_of_path(std::string_view path) {
  std::string name = lower_case(path);
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  for (const auto& [extension, format] : kExtensions) {
    if (name.ends_with(extension)) return format;
  }
  return std::nullopt;
}

bool holds_sudokus(const std::string& name, ByteSource source) {
  using Kind = lang::SudokuLine::Kind;
  const std::string path = lower_case(name);
  bool found = path.ends_with(".csv") || path.ends_with(".tsv");
  LineReader lines(name, std::move(source));
  for (std::size_t bytes = 0, rows = 0; bytes < kSniffedBytes;) {
    const std::optional<TextLine> line = lines.next();
    if (!line) break;
    if (starts_statement(line->text)) return false;
    const Kind kind = lang::classify_sudoku_line(line->text).kind;
    found = found || kind == Kind::Puzzle || (kind == Kind::Row && ++rows == lang::kSudokuSide);
    bytes += line->text.size() + 1;
  }
  return found;
}

Loaded load_as(Format format, const Input& input, const LoadOptions& options,
               std::optional<std::size_t> problem, std::optional<UpTo> up_to) {
  if (format != Format::Xmpuzzle && problem > 1U) {
    return lang::failed_load(lang::no_such_problem(input.name, *problem, 1));
  }
  return format == Format::Pzl ? load(input, options)
                               : load_import(format, input, options, problem, up_to);
}

std::string text_of_file(const Input& input) {
  const Format format = format_of_path(input.name).value_or(Format::Pzl);
  DecodedText decoded = decoded_import(format, input, Stop::never());
  if (decoded.fault.empty()) return std::move(decoded.text);
  throw FileFault{lang::error_at({FileId(0), decoded.fault_at, decoded.fault_at}, decoded.fault),
                  {{input.name, std::move(decoded.text)}}};
}

std::string pzl_text(Format format, const Loaded& loaded) {
  const std::string& source = loaded.model.files.front().text;
  std::string text =
      format == Format::Dlx ? lang::dlx_as_pzl(lang::read_dlx(source, Stop::never())) : source;
  if (text.size() > lang::limits::kFileBytes) {
    throw Refusal(fmt::format("as a .pzl file, this would be larger than the limit of {} MiB",
                              lang::limits::kFileBytes >> 20));
  }
  return text;
}

}  // namespace pzl

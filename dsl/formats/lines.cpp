#include "dsl/formats/lines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/refusal.hpp"
#include "base/unicode.hpp"
#include "dsl/fault.hpp"

namespace pzl {
namespace {

constexpr std::size_t kLineBlock = 1 << 16;
constexpr std::size_t kMostLineBytes = std::size_t{16} << 20;

// It has no early exit, so that the compiler can use vectors.
bool is_plain_text(std::string_view bytes) {
  unsigned char odd = 0;
  for (const char byte : bytes) {
    odd |= static_cast<signed char>(byte) < ' ' && byte != '\n' && byte != '\t' ? 1 : 0;
  }
  return odd == 0;
}

}  // namespace

LineReader::LineReader(std::string name, ByteSource source)
    : name_(std::move(name)), source_(unpacked(std::move(source), name_)) {}

void LineReader::fill() {
  buffer_.erase(0, start_);
  scanned_ -= start_;
  start_ = 0;
  const std::size_t kept = buffer_.size();
  if (kept > kMostLineBytes) {
    throw Refusal(fmt::format("{}:{}: the line is longer than the limit of {} MiB", name_,
                              lines_read_ + 1, kMostLineBytes >> 20));
  }
  char block[kLineBlock];
  const std::size_t got = source_(block, sizeof block);
  buffer_.append(block, got);
  ended_ = got == 0;
  plain_ = kept < kLineBlock ? is_plain_text(buffer_) : false;
  if (unit_ == 0 && (ended_ || buffer_.size() >= 2)) sniff();
}

// With no byte-order mark, UTF-16 shows by the zero byte of its first character.
void LineReader::sniff() {
  const bool bare = buffer_.size() >= 2 && (buffer_[0] == 0) != (buffer_[1] == 0);
  big_endian_ = buffer_.starts_with("\xFE\xFF") || (bare && buffer_[0] == 0);
  unit_ = big_endian_ || bare || buffer_.starts_with("\xFF\xFE") ? 2 : 1;
}

char32_t LineReader::unit_at(std::size_t at) const {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(buffer_[at + i]); };
  if (unit_ == 1) return byte(0);
  return big_endian_ ? byte(0) << 8 | byte(1) : byte(1) << 8 | byte(0);
}

std::size_t LineReader::find_line_end() {
  if (unit_ == 0) return std::string::npos;
  if (after_return_ && start_ + unit_ <= buffer_.size()) {
    after_return_ = false;
    if (unit_at(start_) == '\n') scanned_ = start_ += unit_;
  }
  if (plain_ && unit_ == 1) scanned_ = std::min(buffer_.find('\n', scanned_), buffer_.size());
  for (; scanned_ + unit_ <= buffer_.size(); scanned_ += unit_) {
    const char32_t code = unit_at(scanned_);
    if (code == '\n' || code == '\r') return scanned_;
  }
  return std::string::npos;
}

std::string_view LineReader::decode(std::string_view bytes) {
  if (unit_ == 1 && (plain_ || is_plain_text(bytes))) return bytes;
  decoded_ = unit_ == 1 ? "" : big_endian_ ? "\xFE\xFF" : "\xFF\xFE";
  decoded_ = decode_text(decoded_.append(bytes)).text;
  return decoded_;
}

std::optional<TextLine> LineReader::next(bool may_wait) {
  std::size_t end = find_line_end();
  for (; end == std::string::npos && !ended_; end = find_line_end()) {
    if (!may_wait) return std::nullopt;
    fill();
  }
  if (start_ == buffer_.size()) return std::nullopt;
  const std::string_view bytes = std::string_view(buffer_).substr(start_, end - start_);
  after_return_ = end != std::string::npos && unit_at(end) == '\r';
  scanned_ = start_ = end == std::string::npos ? buffer_.size() : end + unit_;
  return TextLine{++lines_read_, decode(bytes)};
}

SourceFile decoded_file(std::string name, std::string_view bytes) {
  DecodedText decoded = decode_text(bytes);
  SourceFile file{std::move(name), std::move(decoded.text)};
  if (decoded.fault.empty()) return file;
  const Span place{FileId(0), decoded.fault_at, decoded.fault_at};
  throw FileFault{{Diagnostic::Severity::Error, place, decoded.fault}, {file}};
}

FileFault fault_in_line(const std::string& file, const TextLine& line, std::string_view place,
                        std::string message, std::string help) {
  FileFault fault{
      lang::error_at(lang::span_in(line.text, place), std::move(message), std::move(help)),
      {{file, std::string(line.text)}}};
  fault.diagnostic.lines_before = line.number - 1;
  return fault;
}

std::string_view without_trailing_space(std::string_view text) {
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && (text[last] & 0xC0) == 0x80) --last;
    const char32_t code = character_at(text, last).code;
    if (!is_space(code) && !is_invisible(code)) break;
    text = text.substr(0, last);
  }
  return text;
}

}  // namespace pzl

// pzl lsp: the language server, with the headers that frame its messages.
#include <fmt/core.h>

#include <charconv>

#include "base/wording.hpp"
#include "verbs/command/command.hpp"
#include "verbs/lsp/server.hpp"

namespace pzl {
namespace {

class FrameReader {
 public:
  explicit FrameReader(Host::OpenFile input) : input_(std::move(input)) {}

  bool has_more() const { return at_ < block_.size() || input_.is_ready(); }

  // Nothing at the end of the input. A message with no usable length, or that is too long to keep,
  // comes back empty, so that it is answered as one that is not JSON.
  std::optional<std::string> next() {
    std::optional<std::size_t> length;
    for (bool has_header = false;;) {
      const std::optional<std::string> line = next_line();
      if (!line) return std::nullopt;
      if (line->empty() && has_header) break;
      has_header |= !line->empty();
      if (const auto stated = length_in(*line)) length = stated;
    }
    std::string body;
    for (std::size_t left = length.value_or(0); left > 0;) {
      if (!fill()) return std::nullopt;
      const std::size_t size = std::min(left, block_.size() - at_);
      if (*length <= kLongestMessage) body.append(block_, at_, size);
      at_ += size;
      left -= size;
    }
    return body;
  }

 private:
  // Room for the largest file with every byte escaped.
  static constexpr std::size_t kLongestMessage = 128 << 20;
  static constexpr std::size_t kLongestHeader = 4096;

  // The header may follow the unread body of a message whose length was wrong.
  static std::optional<std::size_t> length_in(const std::string& line) {
    constexpr std::string_view kName = "content-length:";
    const std::size_t name = lower_case(line).rfind(kName);
    if (name == std::string::npos) return std::nullopt;
    const std::size_t digits =
        std::min(line.find_first_not_of(' ', name + kName.size()), line.size());
    std::size_t length = 0;
    const auto read = std::from_chars(line.data() + digits, line.data() + line.size(), length);
    return read.ec == std::errc() ? std::optional(length) : std::nullopt;
  }

  bool fill() {
    if (at_ < block_.size()) return true;
    block_.resize(1 << 16);
    block_.resize(input_.source(block_.data(), block_.size()));
    at_ = 0;
    return !block_.empty();
  }

  // Of a long line, only the end is kept.
  std::optional<std::string> next_line() {
    std::string line;
    while (fill()) {
      const char byte = block_[at_++];
      if (byte == '\n') return line;
      if (byte != '\r') line += byte;
      if (line.size() > kLongestHeader) line.erase(0, kLongestHeader / 2);
    }
    return std::nullopt;
  }

  Host::OpenFile input_;
  std::string block_;
  std::size_t at_ = 0;
};

}  // namespace

Status run_lsp(Command& command) {
  FrameReader reader(command.host().open_input("-", command.stop()));
  lsp::Server server(command.host());
  const auto send = [&](const std::vector<std::string>& messages) {
    for (const std::string& message : messages) {
      command.out().write(fmt::format("Content-Length: {}\r\n\r\n{}", message.size(), message));
    }
    command.out().flush();
  };
  while (const std::optional<std::string> message = reader.next()) {
    send(server.answer(*message));
    if (server.has_exited()) break;
    if (!reader.has_more()) send(server.publish());
  }
  if (!server.has_exited()) send(server.publish());
  return server.was_shut_down() ? Status::Done : Status::Failed;
}

}  // namespace pzl

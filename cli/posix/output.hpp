// Buffered results, to stdout or to a file that appears whole or not at all.
#pragma once

#include <string>
#include <string_view>

#include "base/stop.hpp"

namespace pzl {

// Writing never throws, so it is safe inside a search. A failure is remembered and requests
// `on_failure`, and `commit` reports it. One thread at a time.
class Output {
 public:
  // "-" is stdout. A device or a pipe is written as it goes; any other path gets a temporary file
  // beside it. Throws Refusal.
  explicit Output(const std::string& path = "-", Stop* on_failure = nullptr);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  // Without `commit`, a file stays as it was.
  ~Output();

  // On a terminal, the text shows at once.
  void write(std::string_view text);
  void flush();
  // Puts the file in place, synced. Throws Refusal if any write failed.
  void commit();
  void throw_if_failed() const;

  // Finds out, without writing, whether a pipe has been closed.
  void check_reader();
  // A closed pipe is not a failure.
  bool reader_left() const;

  bool empty() const { return empty_; }
  bool is_terminal() const { return terminal_; }
  bool is_stream() const { return target_.empty(); }

 private:
  void open_stream();
  void open_temporary(unsigned mode);
  void send(std::string_view bytes);
  void fail(int error);

  std::string path_;
  std::string target_, temporary_;  // The target has its links followed.
  Stop* on_failure_;
  int descriptor_ = -1;
  bool owned_ = false, terminal_ = false, empty_ = true;
  int error_ = 0;
  std::string buffer_;
};

}  // namespace pzl

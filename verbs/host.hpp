// All that a verb asks of the world: files, output, stopping and threads. cli/posix is one host.
// Everywhere, the path "-" is the standard input or output, and a failure is a Refusal.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dsl/formats/bytes.hpp"
#include "dsl/load.hpp"

namespace pzl {

// Results on their way to a stream, or to a file that appears whole or not at all. Writing never
// throws, so it is safe inside a search: a failure waits for `close`. One thread at a time.
class Output {
 public:
  virtual ~Output() = default;

  void write(std::string_view text) {
    empty_ = empty_ && text.empty();
    append(text);
  }
  bool empty() const { return empty_; }
  virtual void flush() {}
  // Unless this is called with `whole`, a file stays as it was. Returns whether the text arrived,
  // as a stream's does unless its reader stalled. Throws Refusal if any write failed.
  virtual bool close(bool whole) = 0;

  virtual bool wants_colour() const { return false; }
  // Whether a pipe has been closed, which is no failure. `check_reader` finds out without writing.
  virtual bool reader_left() const { return false; }
  virtual void check_reader() {}
  // Whether the rest was dropped, since the run had to end and the reader took nothing.
  virtual bool reader_stalled() const { return false; }

 private:
  virtual void append(std::string_view text) = 0;

  bool empty_ = true;
};

class Host {
 public:
  virtual ~Host() = default;

  // A path that cannot be looked at is a File: opening it will say why.
  enum class PathKind { Missing, Folder, File };
  virtual PathKind kind_of(const std::string& path) const = 0;
  // Whether writing to `output` would replace `input`.
  virtual bool is_same_file(const std::string& input, const std::string& output) const = 0;
  // At any depth and in any order. Hidden entries and links to folders are passed over.
  virtual std::vector<std::string> files_under(const std::string& folder,
                                               const Stop& stop) const = 0;
  virtual const FileReader& used_files() const = 0;

  struct OpenFile {
    ByteSource source;
    std::optional<std::size_t> size;  // Nothing for a pipe.
    // Whether the source would answer without waiting. A host that cannot tell says no.
    std::function<bool()> is_ready = [] { return false; };
  };
  // A source that waits throws Stopped on request.
  virtual OpenFile open_input(const std::string& path, const Stop& stop) = 0;
  // A write that fails requests `on_failure`, if there is one.
  virtual std::unique_ptr<Output> open_output(const std::string& path, Stop* on_failure) = 0;
  // Never overwrites: false if the path is taken.
  virtual bool create_file(const std::string& path, std::string_view text) = 0;
  void write_file(const std::string& path, std::string_view text) {
    const std::unique_ptr<Output> file = open_output(path, nullptr);
    file->write(text);
    if (!file->close(true)) throw Stopped();
  }
  // Keeps other runs from claiming the file, under any name, until the claim is dropped or this run
  // dies. Nothing if one of them has it. The file need not exist.
  using Claim = std::shared_ptr<void>;
  virtual std::optional<Claim> claim(const std::string& /*path*/) { return Claim(); }

  // Whole lines, already safe for a terminal. These three may be called from any thread.
  virtual void print_message(std::string_view lines) = 0;
  // The line gives way to anything else that is written. An empty one only hides the last.
  virtual void show_progress(std::string_view /*line*/) {}
  virtual bool messages_want_colour() const { return false; }

  // Requested when the user wants the command to end.
  virtual const Stop& interrupts() const { return Stop::never(); }
  // While a run is past its time limit, as after an interrupt, no write waits long for a reader.
  // From any thread.
  virtual void set_overdue(bool /*overdue*/) {}
  // Calls `ring`, from any thread, once the time has passed, unless the alarm is dropped first.
  using Alarm = std::shared_ptr<void>;
  virtual Alarm set_alarm(double seconds, std::function<void()> ring) = 0;
  // How many may run, given what the user asked for. With 1, a verb starts none.
  virtual unsigned threads(std::optional<unsigned> /*asked*/) const { return 1; }
};

}  // namespace pzl

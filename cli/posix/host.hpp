// The host of the command: the file system, the standard streams, signals and every core.
#pragma once

#include <mutex>

#include "cli/posix/readers.hpp"
#include "dsl/disk.hpp"
#include "verbs/host.hpp"

namespace pzl {

// Signals belong to the process, so there is at most one.
class PosixHost : public Host {
 public:
  // Ctrl-C, SIGTERM and SIGHUP then request `interrupts`; another one a second later ends the
  // process there and then. A closed pipe or a full quota becomes an error of the write that meets
  // it. A standard stream that is closed stays unusable, and no file takes its place.
  PosixHost();

  PathKind kind_of(const std::string& path) const override;
  bool is_same_file(const std::string& input, const std::string& output) const override;
  std::vector<std::string> files_under(const std::string& folder, const Stop& stop) const override;
  const FileReader& used_files() const override { return disk_; }
  OpenFile open_input(const std::string& path, const Stop& stop) override;

  std::unique_ptr<Output> open_output(const std::string& path, Stop* on_failure) override;
  bool create_file(const std::string& path, std::string_view text) override;
  std::optional<Claim> claim(const std::string& path) override;

  void print_message(std::string_view lines) override { replace_progress(lines, false); }
  void show_progress(std::string_view line) override;
  bool messages_want_colour() const override;

  const Stop& interrupts() const override;
  void set_overdue(bool overdue) override { readers_.overdue = overdue; }
  Alarm set_alarm(double seconds, std::function<void()> ring) override;
  unsigned threads(std::optional<unsigned> asked) const override;

 private:
  void replace_progress(std::string_view text, bool is_progress);

  DiskReader disk_;
  Readers readers_;
  std::mutex stderr_lock_;
  bool progress_is_shown_ = false, stderr_stalled_ = false;
};

// Whether it is a terminal, and the environment does not forbid colour.
bool takes_colour(int descriptor);
// The file to remove if the process is ended there and then; null for none.
void remove_on_abort(const char* path);

}  // namespace pzl

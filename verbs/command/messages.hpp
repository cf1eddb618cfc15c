// How a command ends, and what it says besides its results.
#pragma once

#include <exception>
#include <functional>
#include <string>

#include "verbs/host.hpp"

namespace pzl {

// The exit codes.
enum class Status { Done = 0, Failed = 1, BadInput = 2, Stopped = 3, Fault = 4 };

// A batch ends with its worst status: Fault, then BadInput, Stopped, Failed, Done.
Status worst(Status a, Status b);

// A refusal that also knows the cure.
struct UsageError : Refusal {
  UsageError(const std::string& message, const std::string& cure) : Refusal(message), help(cure) {}
  std::runtime_error help;  // Not a string, which may throw when it is copied.
};

// Bad input that has already been reported.
struct Reported : std::exception {};

// Errors, warnings and notes, made safe for a terminal. Threads may share it.
class Messages {
 public:
  // With no word on `colour`, the host decides.
  explicit Messages(Host& host, std::optional<bool> colour = {})
      : host_(host), colour_(colour.value_or(host.messages_want_colour())) {}

  std::string text_of(const Diagnostic& diagnostic, const std::vector<SourceFile>& files) const {
    return render(diagnostic, files, colour_);
  }
  void print(const Diagnostic& diagnostic, const std::vector<SourceFile>& files = {}) const {
    host_.print_message(text_of(diagnostic, files));
  }
  void error(const std::string& message, const std::string& help = {}) const {
    print({Diagnostic::Severity::Error, {}, message, help});
  }
  void warn(const std::string& message) const {
    print({Diagnostic::Severity::Warning, {}, message});
  }
  void note(const std::string& message, const std::string& help = {}) const {
    print({Diagnostic::Severity::Note, {}, message, help});
  }

  // Runs `work`, and turns whatever it throws into a message and a status.
  Status guarded(const std::function<Status()>& work) const;

 private:
  Host& host_;
  bool colour_;
};

}  // namespace pzl

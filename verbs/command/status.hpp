// How a command ends.
#pragma once

#include <exception>
#include <functional>
#include <string>

#include "base/refusal.hpp"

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

// Bad input that has already been reported on stderr.
struct Reported : std::exception {};

// Runs `work`, and turns whatever it throws into a message on stderr and a status.
Status guarded(const std::function<Status()>& work);

}  // namespace pzl

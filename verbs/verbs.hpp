// One function per verb, each in a file of its name.
#pragma once

#include "verbs/command/status.hpp"

namespace pzl {

class Command;

Status run_solve(Command& command);
Status run_count(Command& command);
Status run_test(Command& command);
Status run_merge(Command& command);

Status run_check(Command& command);
Status run_why(Command& command);
Status run_model(Command& command);
Status run_trace(Command& command);

Status run_export(Command& command);
Status run_list(Command& command);
Status run_new(Command& command);

}  // namespace pzl

// What `count` and `solve` do with --checkpoint and --shard.
#pragma once

#include "verbs/runs/runs.hpp"

namespace pzl {

// For --checkpoint, --shard or both.
Status count_long(Command& command, const Puzzle& puzzle);

// Shows the solutions that belong to the shard: the first, or those of --all or --limit.
Status solve_shard(Command& command, const Run& run);

}  // namespace pzl

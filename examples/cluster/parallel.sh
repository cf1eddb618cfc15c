#!/usr/bin/env bash
# Counts a puzzle in shards with GNU Parallel. A worker that dies is started again, and resumes from
# its checkpoint. So does the whole count, if you run the same command again.
#
#   parallel.sh FOLDER SHARDS FILE [FLAGS...]
#   parallel.sh queens17 64 queens -D n=17
#
# $PZL names the program. For more machines that share FOLDER, set $PARALLEL to, say,
# "--sshloginfile machines --workdir .".
set -euo pipefail

if (($# < 3)); then
  echo "usage: $0 FOLDER SHARDS FILE [FLAGS...]" >&2
  exit 2
fi
folder=$1 shards=$2
shift 2
pzl=${PZL:-pzl}
[[ $folder == /* ]] || folder=./$folder # Or else it might be read as a flag.

mkdir -p "$folder"
# Parallel gets whole commands, since in a template it would replace {#} and the like in FLAGS.
for shard in $(seq "$shards"); do
  printf '%q ' "$pzl" count "$@" --threads 1 --shard "$shard/$shards" \
    --checkpoint "$folder/$shard.checkpoint" --json -o "$folder/$shard.json"
  echo
done | PARALLEL_SHELL=$BASH parallel --retries 3 --joblog "$folder/joblog"
"$pzl" merge "$folder"/*.json

#!/usr/bin/env bash
# Counts a puzzle as a Slurm job array, one shard per task. A task that is pre-empted, loses its node
# or nears its time limit is queued again, and resumes from its checkpoint.
#
#   sbatch --array=1-64 slurm.sh queens17 64 queens -D n=17
#   pzl merge queens17/*.json
#
# The arguments are FOLDER SHARDS FILE [FLAGS...]. Every node must see FOLDER. $PZL names the program.
#SBATCH --job-name=pzl
#SBATCH --cpus-per-task=1
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@120
set -euo pipefail

if (($# < 3)) || [[ ! -v SLURM_ARRAY_TASK_ID ]]; then
  echo "usage: sbatch --array=1-SHARDS slurm.sh FOLDER SHARDS FILE [FLAGS...]" >&2
  exit 2
fi
folder=$1 shards=$2
shift 2
[[ $folder == /* ]] || folder=./$folder # Or else it might be read as a flag.
shard=$SLURM_ARRAY_TASK_ID

# Slurm does not requeue a task that runs out of time, so the task asks for that just before.
trap 'scontrol requeue "${SLURM_ARRAY_JOB_ID}_$shard"; wait' USR1

mkdir -p "$folder"
# In the background, since the shell takes a signal only while it waits.
"${PZL:-pzl}" count "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$shard/$shards" \
  --checkpoint "$folder/$shard.checkpoint" --json -o "$folder/$shard.json" &
wait $!

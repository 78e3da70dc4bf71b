#!/usr/bin/env bash
# Runs the manual's shard recipes with 37 robots, and compares each with one unsharded command.
set -euo pipefail
PATH=$1:$PATH
page=$2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export PARALLEL_HOME=$folder

recipe() { awk -v wanted="$1" '/^```/ { block += 1; next } block == 2 * wanted - 1' "$page" | sed 's/100000/37/'; }
judged() { "$@" || test $? = 1; }

trundle-cli new balancer study.toml
judged trundle-cli qualify study.toml --engine fast --samples 37 --out whole

judged bash -c "$(recipe 1)"
cmp whole/runs.csv results/runs.csv
rm -r shard-* results

for task in 1 2 3 4; do
  SLURM_ARRAY_TASK_ID=$task SLURM_ARRAY_TASK_COUNT=4 SLURM_CPUS_PER_TASK=2 sh -c "$(recipe 2)"
done
judged trundle-cli merge shard-* --out results
cmp whole/runs.csv results/runs.csv

#!/usr/bin/env bash
# Runs the manual's shard recipes with 37 robots, and compares each with one unsharded command.
# It stands in for Slurm by setting its variables; slurm.sh uses a real one.
source "$(dirname "$0")/common.sh"

recipe() { block "$root/docs/how-to/shards.md" "$1" | sed 's/100000/37/'; }

cat >study.toml <<'END'
model = "balancer"
uncertainty = { mass = [2.3, 3.0], com_offset = "±10 mm" }
scenarios = [{ name = "stand", duration = 3 }]
END
judged trundle-cli qualify study.toml --engine fast --samples 37 --out whole
grep -q false whole/runs.csv || fail "no robot fails, so no recipe meets status 1"

judged bash -c "$(recipe 1)"
cmp whole/runs.csv results/runs.csv
rm -r shard-* results

for task in 1 2 3 4; do
  SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=2 sh -c "$(recipe 2)"
done
judged trundle-cli merge shard-* --out results
cmp whole/runs.csv results/runs.csv

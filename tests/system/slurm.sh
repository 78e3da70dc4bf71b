#!/usr/bin/env bash
# Runs the manual's Slurm recipe on a real Slurm of one node, which it starts and stops itself.
# It needs root, trundle-cli on the path, and Debian's slurmctld, slurmd, slurm-client and munge,
# so the tests do not run it. The daemons get a network of their own, which has only loopback.
if [[ ${1:-} != --apart ]]; then
  for program in trundle-cli slurmctld slurmd sbatch munged ip unshare; do
    type -P "$program" >/dev/null || { echo "$0 needs $program on the path" >&2 && exit 2; }
  done
  ((EUID == 0)) || { echo "$0 needs root" >&2 && exit 2; }
  exec unshare --net --uts "$BASH" "$0" --apart
fi
source "$(dirname "$0")/common.sh"

daemons=()
stop_cluster() {
  local status=$?
  ((status == 0)) || tail -n 8 cluster/*.log slurm-*.out >&2 || true
  ((${#daemons[@]} < 3)) || timeout 10 scancel --me || true
  kill "${daemons[@]}" || true
  wait
  rm -rf "$folder"
}

eventually() {
  for _ in {1..1200}; do
    "$@" >/dev/null 2>&1 && return
    sleep 0.1
  done
  fail "never true: $*"
}

node_is_idle() { [[ $(sinfo --noheader --format=%T) == idle ]]; }
task_is() { [[ $(squeue --noheader --jobs="$1" --format=%T) == "$2" ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

start_cluster() {
  local home=$folder/cluster
  hostname localhost
  ip link set lo up
  # Slurm finds no address at all unless the machine has one besides 127.0.0.1.
  ip address add 127.0.0.2/8 dev lo
  chmod 755 "$folder"
  mkdir -m 755 "$home" "$home/state" "$home/spool"
  mungekey --create --keyfile="$home/munge.key"
  export SLURM_CONF=$home/slurm.conf
  cat >"$SLURM_CONF" <<END
ClusterName=trundle
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$home/munge.socket
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES
END
  trap stop_cluster EXIT
  munged --foreground --key-file="$home/munge.key" --socket="$home/munge.socket" \
    --pid-file="$home/munge.pid" --seed-file="$home/munge.seed" >"$home/munged.log" 2>&1 &
  daemons+=($!)
  eventually test -S "$home/munge.socket"
  slurmctld -D >"$home/slurmctld.log" 2>&1 &
  daemons+=($!)
  slurmd -D >"$home/slurmd.log" 2>&1 &
  daemons+=($!)
  eventually node_is_idle
}

recipe() { block "$root/docs/how-to/shards.md" "$1" | sed 's/100000/400/'; }

merged_is_whole() {
  judged trundle-cli merge shard-* --out results >/dev/null
  cmp whole/runs.csv results/runs.csv
}

start_cluster
# Long enough that Slurm can stop a shard under way.
cat >study.toml <<'END'
model = "balancer"
uncertainty = { mass = [2.3, 3.0], com_offset = "±10 mm" }
scenarios = [{ name = "stand", duration = 60 }]
END
judged trundle-cli qualify study.toml --engine fast --samples 400 --out whole >/dev/null
recipe 2 >shard.sh

echo "The whole array"
sbatch --wait shard.sh
merged_is_whole

echo "One shard again, which Slurm stops and puts back in the queue"
rm -r shard-3 results
task=$(sbatch --parsable --array=3 shard.sh)_3
eventually compgen -G 'shard-3/.unfinished-*'
scontrol requeue "$task"
eventually task_is "$task" PENDING
scontrol update JobId="$task" StartTime=now # it would wait two minutes
eventually queue_is_empty
grep REQUEUE "slurm-$task.out"
grep Resumed "slurm-$task.out"
merged_is_whole

echo "A shard that cannot run fails the job"
rm study.toml
! sbatch --wait --array=1 shard.sh || fail "sbatch hid the error"
echo "The recipe works on $(sinfo --version)."

#!/usr/bin/env bash
# with_slurm.sh COMMAND...: runs it beside a one-node Slurm of its own. That lives in a private network with only a
# loopback, and never meets a cluster that the machine may belong to. It needs root.
set -euo pipefail
if [[ ${1:-} != --inside ]]; then exec unshare --net --uts --pid --fork --mount-proc "$0" --inside "$@"; fi
shift

hostname localhost
ip link set lo up
# Slurm resolves no name unless the machine has an address besides 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
chmod 755 "$home"
(umask 077 && head -c 128 /dev/urandom >"$home/key")
munged --force --key-file "$home/key" --socket "$home/munge" --pid-file "$home/munge.pid" --log-file "$home/munge.log" \
  --seed-file "$home/seed"

export SLURM_CONF=$home/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=chuhe
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket=$home/munge
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
SlurmctldLogFile=$home/slurmctld.log
SlurmdLogFile=$home/slurmd.log
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=localhost Default=YES State=UP
END
slurmctld
slurmd
for _ in {1..60}; do
  if [[ $(sinfo --noheader --format=%t) == idle ]]; then
    # The daemons end with this script, which is the first process of their namespace.
    "$@"
    exit
  fi
  sleep 1
done
cat "$home"/*.log >&2
exit 1

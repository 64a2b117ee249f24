#!/usr/bin/env bash
# shards_test.sh BIN [loop|parallel|slurm]: shards that are played so, and merged, equal one run.
PATH=$(realpath "$1"):$PATH
runner=${2:-loop}
source "$(dirname "$0")/common.sh"

play_missing() {
  case $runner in
    loop) chuhe-shards missing "$1" | xargs -n 1 chuhe-shards play "$1" ;;
    parallel) chuhe-shards missing "$1" | parallel --retries 3 chuhe-shards play "$1" ;;
    slurm) chuhe-shards slurm "$1" --time=5 ;;
  esac >/dev/null
}

# The moves with their scores and depths, and the results; not when, nor how fast.
games_of() { league export "$1" | grep -vE '^\[(Date|Time)' | tr '\n' ' ' | sed -E 's/[0-9.]+s\b//g; s/ +/ /g'; }

printf '%s\n' h2e2 c3c4 g0e2 b0c2 h2d2 g3g4 >'my openings.txt'
# While the file `doomed` is there, the engine takes it, and kills the league that has started it after some games.
cat >engine <<'END'
#!/usr/bin/env bash
league=$PPID
exec chuhe < <(
  while IFS= read -r line; do
    if [[ $line == go* ]] && ((++searches > 25)) && rm "$(dirname "$0")/doomed" 2>/dev/null; then kill -9 "$league"; fi
    echo "$line"
  done
)
END
chmod +x engine
match=(league match --engine cmd=./engine 'name=红 one' nodes=200 --engine name=two nodes=1200 --games 12 --max-plies 30
  --openings 'my openings.txt' --quiet)

"${match[@]}" --db whole.db >/dev/null
chuhe-shards plan run 3 "${match[@]}"
expect_refusal 'shards 1,2,3 are missing' chuhe-shards merge run merged.db
touch doomed
play_missing run || [[ $runner == loop ]] || fail "$runner does not try again"
[[ ! -e doomed ]] || fail "no shard was killed"
if [[ $runner == loop ]]; then expect '^1$' chuhe-shards missing run; fi
rm run/done/2.db
expect '^2$' chuhe-shards missing run
play_missing run
expect '12 of 12 games' chuhe-shards merge run merged.db
expect '[A-I][0-9]-[A-I][0-9] \{' games_of whole.db
[[ $(games_of whole.db) == "$(games_of merged.db)" ]] || fail "the merged games differ"
expect_refusal 'exists already' chuhe-shards merge run merged.db

selfplay=(chuhe-train selfplay --games 3 --nodes 50 --threads 1)
for seed in 7 8 9; do "${selfplay[@]}" --seed "$seed" -o whole >/dev/null; done
chuhe-shards plan data 3 "${selfplay[@]}" --seed 7
play_missing data
rm -r data/done/3
# What a machine leaves that stops in the middle of a write.
mv data/done/1 data/playing/1
truncate -s -5 data/playing/1/*
play_missing data
chuhe-shards merge data merged
diff -r whole merged || fail "the merged training data differs"

echo '1. h2e2 h9g7 2. h0g2 1-0' | bookmaker build - -q --stats games.db -o book.dat
grow=(bookmaker grow book.dat --positions 80 --nodes 100 --engine option.Hash=1)
for shard in 1 2; do cp games.db "by-hand-$shard.db" && "${grow[@]}" --stats "by-hand-$shard.db" --shard "$shard/2"; done
bookmaker merge by-hand-{1,2}.db -o by-hand.db
chuhe-shards plan growth 2 "${grow[@]}" --stats games.db
play_missing growth
chuhe-shards merge growth grown.db
for name in by-hand grown; do bookmaker build -q --stats "$name.db" -o "$name.dat"; done
cmp by-hand.dat grown.dat || fail "the grown books differ"
expect_refusal 'give --positions or --hours' chuhe-shards plan other 2 bookmaker grow book.dat --stats games.db
expect_refusal 'must name a database' chuhe-shards plan other 2 "${grow[@]}"

# More shards than an array has indexes. Only three are left to play.
chuhe-shards plan many 2003 "${selfplay[@]}" --seed 6
mkdir many/done/{1..2003}
touch many/done/{1..2003}/stand-in
rm -r many/done/{2,1001,2003}
if [[ $runner != slurm ]]; then
  # These keep to a cluster's limit on indexes, and run the tasks one by one. The first task of all fails.
  mkdir cluster
  printf '#!/bin/sh\necho "MaxArraySize = 501"\n' >cluster/scontrol
  cat >cluster/sbatch <<'END'
#!/usr/bin/env bash
while [[ $1 == -* ]]; do
  [[ $1 != --partition=none ]] || { echo "sbatch: error: invalid partition specified" >&2 && exit 1; }
  [[ $1 != --array=* ]] || IFS=, read -ra indexes <<<"${1#*=}"
  shift
done
((indexes[-1] <= 500)) || { echo "sbatch: error: Invalid job array specification" >&2 && exit 1; }
echo 7
! mkdir "$0.failed" 2>/dev/null || exit 1
for index in "${indexes[@]}"; do SLURM_ARRAY_TASK_ID=$index "$@" >/dev/null; done
END
  chmod +x cluster/*
  PATH=$PWD/cluster:$PATH
fi
expect_refusal 'sbatch refused' chuhe-shards slurm many --partition=none
[[ $(chuhe-shards slurm many --partition=none 2>&1 | grep -c submitting) == 1 ]] || fail "a refused job is tried again"
chuhe-shards slurm many --time=5
[[ -z $(chuhe-shards missing many) ]] || fail "shards past the last index are missing"
"${selfplay[@]}" --seed 2008 -o last >/dev/null
diff -r last many/done/2003 || fail "a task plays another shard"

expect_refusal 'exists already' chuhe-shards plan run 3 "${match[@]}"
expect_refusal 'leave --db out' chuhe-shards plan other 3 "${match[@]}" --db x.db
expect_refusal 'give --games' chuhe-shards plan other 3 chuhe-train selfplay
expect_refusal 'not a shard from 1 to 3' chuhe-shards play run 4
expect_refusal 'no plan' chuhe-shards missing other

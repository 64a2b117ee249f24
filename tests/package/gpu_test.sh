#!/usr/bin/env bash
# Rehearses the GPU's pipeline on the processor: PyTorch must reach the C++ trainer's loss, and the loop must run on the
# emulated warp.
#
#   tests/package/gpu_test.sh BUILD_FOLDER
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
train=$1/bin/chuhe-train
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Debian's Python, which has its PyTorch, whatever else is on the path.
export CHUHE_PYTHON=${CHUHE_PYTHON:-/usr/bin/python3}
export CHUHE_GPU_LIBRARY=$1/tests/engine/train/emulator/libemulated_gpu.so

# same_loss GAME OPTION...: both must take off at least half of the first loss, and end within 10 % of each other.
same_loss() {
  local game=$1 lessons=$scratch/$1
  "$train" selfplay --game "$game" -o "$lessons-games" --games 1000 --nodes 1 >/dev/null
  "$train" distil --game "$game" "$lessons-games" -o "$lessons" --lines 20000 >/dev/null
  local command=("$train" train --game "$game" "$lessons" --epochs 2 --batch 512 -o "$scratch/out.net" "${@:2}")
  { "${command[@]}" && "${command[@]}" --gpu; } | awk -v what="$*" '
    $2 == "0:" { first = $5 }
    $2 == "2:" { last[++runs] = $5 + 0 }
    END {
      print what ": from " first " to " last[1] " in C++, and to " last[2] " with PyTorch"
      exit !(runs == 2 && last[1] < first / 2 && last[2] < last[1] * 1.1 && last[1] < last[2] * 1.1)
    }'
}
same_loss xiangqi --from embedded --width 64 --rate 0.002
same_loss xiangqi --width 64
same_loss chess --width 64

"$train" loop --gpu -o "$scratch/loop" --from "$root/tests/stored/0.1/xiangqi.net" --generations 1 --minutes 1 \
  --games 300 --nodes 1 --match-games 128 --batch 256 --match-nodes 1 -j 2 | tee "$scratch/loop.log"
grep -q '^generation 1: .*promoted$' "$scratch/loop.log"
# The processor played while the emulator did, and the emulator during the match.
(($(find "$scratch/loop/data/0001-spare" -name '*-000000.shard' | wc -l) == 2))

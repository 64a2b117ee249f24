#!/usr/bin/env bash
# windows_engine_test.sh BIN NODES: that folder's chuhe.exe works, and its bench has so many nodes. Run it with_wine.sh.
bin=$(realpath "$1") nodes=$2
source "$(dirname "$0")/common.sh"

wine() { LC_ALL=zh_CN.UTF-8 command wine "$@"; }

libraries=$(x86_64-w64-mingw32-objdump -p "$bin/chuhe.exe" | awk '/DLL Name/ { print tolower($3) }' | sort | xargs)
[[ $libraries == 'kernel32.dll msvcrt.dll shell32.dll' ]] || fail "chuhe.exe needs $libraries"

folder=$WINEPREFIX/drive_c/象棋\ 引擎
mkdir "$folder"
cp "$bin"/chuhe{,-chess,-fairy}.exe "$folder"
cp "$root/engine/nets/xiangqi.dat" "$folder/开局库.dat"
cp "$root/engine/nets/xiangqi.net" "$folder/网络.net"
x86_64-w64-mingw32-gcc-posix -shared -O2 -I "$root" "$root/examples/evaluation/advance.c" -o "$folder/评估.dll"
# shellcheck disable=SC2120
chuhe() { wine 'C:\象棋 引擎\chuhe.exe' "$@"; }

expect "^$nodes nodes" chuhe bench
expect 'scalar: 0 mismatches' wine "$bin/chuhe-kernel-check.exe"
expect $'^8902\r$' wine 'C:\象棋 引擎\chuhe-chess.exe' perft 3
expect 'First Rank type spin default 1 ' wine 'C:\象棋 引擎\chuhe-fairy.exe' <<<uci
expect ' nodes ' chuhe bench 2 --option 'EvalFile=C:\象棋 引擎\网络.net'
expect_refusal '没有.net：文件或文件夹不存在' chuhe bench 2 --option EvalFile=没有.net

# ask ENCODING LINE...: a search after those lines, which end in CR LF.
ask() { printf '%s\r\n' ucci 'setoption batch true' "${@:2}" 'position startpos' 'go depth 6' | iconv -t "$1" | chuhe; }
for encoding in UTF-8 GBK; do
  expect '^info message book: ' ask $encoding 'setoption bookfiles C:\象棋 引擎\开局库.dat'
  expect '^info message book: ' ask $encoding 'setoption bookfiles 开局库.dat'
  expect 'evaluating with the plug-in' ask $encoding 'setoption evalapi C:\象棋 引擎\评估.dll'
done
expect 'playing on without this book' ask UTF-8 'setoption bookfiles 没有.dat'
expect $'^bestmove [a-i][0-9][a-i][0-9].*\r$' ask UTF-8 'setoption usebook false' 'setoption threads 2'
expect 'h2e2' chuhe <<<$'manual\r\n炮二平五\r\nhistory\r'
# A search ends at `stop`, and the program at `quit` although its input stays open.
coproc engine { chuhe; }
process=$!
printf 'uci\r\nposition startpos\r\ngo infinite\r\n' >&"${engine[1]}"
await() { while IFS= read -r -t 60 line <&"${engine[0]}" || fail "no $1"; do [[ $line != "$1"* ]] || break; done; }
await 'info depth 5'
printf 'stop\r\n' >&"${engine[1]}"
await bestmove
printf 'quit\r\n' >&"${engine[1]}"
wait "$process"

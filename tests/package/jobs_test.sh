#!/usr/bin/env bash
# jobs_test.sh BIN: every program in that folder does its main job.
PATH=$(realpath "$1"):$PATH
source "$(dirname "$0")/common.sh"

write_game game.pgn
expect '^bestmove [a-i][0-9][a-i][0-9]' chuhe <<<$'ucci\nsetoption batch true\nposition startpos\ngo depth 3'
expect '^8902$' chuhe-chess perft 3
xqftools convert game.pgn -o game.xqf
expect '炮二平五' xqf2pgn game.xqf
bookmaker build game.xqf -o BOOK.DAT
expect '^(h2e2|b2e2) ' bookmaker probe BOOK.DAT
fen2bmp game.pgn -o board.png
expect PNG head -c 4 board.png
league match --engine name=a --engine name=b --each depth=1 --games 2 --max-plies 10 --db match.db --quiet
expect '^\[Red "b"\]' league export match.db
treeview record --depth 3 -o tree.db
expect '[a-i][0-9][a-i][0-9]' treeview show tree.db
chuhe-train selfplay -o data --games 200 --nodes 5 --hand
chuhe-train train data --width 64 --epochs 1 -o small.net
expect ' nodes ' chuhe bench 2 --option EvalFile=small.net
printf 'File=chuhe\nLevel=Quick\nThinkMode=depth 2\n' >UCCI2QH.INI
expect '^[A-I][0-9]-[A-I][0-9]' ucci2qh --ini UCCI2QH.INI -plugin <<<AI
printf 'Command=chuhe -plugin\n' >QH2UCCI.INI
expect '^ucciok' qh2ucci --ini QH2UCCI.INI <<<ucci

coproc server { exec chuhe-play --port 0 2>&1; }
process=$!
trap 'kill "$process"; rm -rf "$scratch"' EXIT
read -r -t 60 line <&"${server[0]}"
[[ $line =~ 127\.0\.0\.1:([0-9]+) ]] || fail "chuhe-play names no address: $line"
exec {page}<>"/dev/tcp/127.0.0.1/${BASH_REMATCH[1]}"
printf 'GET / HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n' "${BASH_REMATCH[0]}" >&"$page"
expect '<script' cat <&"$page"

#!/usr/bin/env bash
# Writes a small file of each of our formats into a new folder, with the programs in build/bin.
#
#   tests/stored/write.sh tests/stored/VERSION
#
# Do so for a release that changes a format, and add a contents.txt (see stored_test.cpp). Stored files never change.
set -euo pipefail
programs=$(cd "$(dirname "$0")/../../build/bin" && pwd)
mkdir "$1"
folder=$(cd "$1" && pwd)

# Some files state the engine's path, so it runs from a neutral one.
work=/tmp/chuhe-stored
mkdir "$work"
trap 'rm -r "$work"' EXIT
cp "$programs/chuhe" "$work"
PATH=$work:$programs:$PATH
cd "$work"

cat >xiangqi.pgn <<'END'
[Event "橘中秘"] [Red "红方"] [Black "黑方"] [Date "2024.01.02"]
{顺炮} 1. h2e2 {中炮} h7e7 (1... h9g7 2. h0g2) 2. h0g2 h9g7 3. i0i1 1-0

[Event "梅花谱"] 1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 1/2-1/2

[Event "仙人指路"] 1. c3c4 b7c7 2. h2e2 1-0
END
cat >chess.pgn <<'END'
[Event "Spanish"] [White "White"] [Black "Black"]
1. e4 e5 (1... c5) 2. Nf3 Nc6 3. Bb5 $1 {pin} Nf6 4. O-O 1-0

[Event "Indian"] [White "White"] 1. d4 Nf6 2. c4 1/2-1/2
END

for game in xiangqi chess; do
  xqftools convert $game.pgn -o "$folder/$game.pgn"
  xqftools convert $game.pgn -o "$folder/$game.json"
  bookmaker build $game.pgn --game $game --stats "$folder/$game-statistics.db"
  league make-suite $game.pgn --moves-of win -o "$folder/$game.epd"
  league match --game $game --engine name=甲 depth=1 --engine name=B depth=2 --each "cmd=chuhe --game $game" \
    option.usebook=false --games 4 --max-plies 6 --event 热身赛 --db "$folder/$game-league.db"
  chuhe-train selfplay --game $game --hand --games 2 --nodes 50 -o $game
  cp $game/*.shard "$folder/$game.shard"
  chuhe-train selfplay --game $game --hand --games 200 --nodes 50 -o $game
  chuhe-train train --game $game $game --width 64 --buckets 1 --epochs 2 --batch 256 -j 1 -o "$folder/$game.net"
done
xqftools index xiangqi.pgn chess.pgn -o "$folder/games.db"
xqftools convert xiangqi.pgn --red 红方 -o "$folder/game.xqf"
xqftools convert xiangqi.pgn --red 红方 --to dhtmlxq -o "$folder/game.ubb"
xqftools convert xiangqi.pgn --red 红方 --legacy -o "$folder/legacy.pgn"
bookmaker build xiangqi.pgn -o "$folder/xiangqi.dat"
bookmaker build xiangqi.pgn -o "$folder/xiangqi.obk"
bookmaker edit "$folder/xiangqi.dat" --add a0a1=5 --remove c3c4 -o "$folder/edited.dat"
bookmaker build chess.pgn -o "$folder/chess.bin"
bookmaker openings "$programs/../../engine/nets/xiangqi.dat" --count 3 -o "$folder/openings.txt"
treeview record --fen "3k5/4a4/9/9/9/9/9/9/4N4/4K4 w" --depth 3 -o "$folder/trace.db"
treeview record --fen "3k5/4a4/9/9/9/9/9/9/4N4/4K4 w" --depth 4 --probe -o "$folder/probe.db"
league tune --engine cmd=chuhe depth=1 --vary "Skill Level=10,0,20" --games 8 --db "$folder/tuning.db"
chuhe-train loop -o loop --from "$folder/xiangqi.net" --generations 2 --games 300 --nodes 50 --batch 256 --match-games 64 \
  --match-nodes 50 -j 1
cp loop/loop.db "$folder"
fen2bmp --show-theme >"$folder/wood.theme"

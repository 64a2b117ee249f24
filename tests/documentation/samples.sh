# shellcheck shell=bash disable=SC2154
# Makes the files and the other engines that the documented commands name, in samples/ and others/.

mkdir others samples
for name in OTHER fairy-stockfish maxqi pikafish sjaakii; do ln -s "$bin/chuhe" "others/$name"; done
cd samples || exit
stored=$root/tests/stored/0.1
mkdir -p games latest library Dataset/對局 engine/nets engine/eval/hce examples
cp "$root/engine/nets/xiangqi.dat" engine/nets
cp "$root/engine/eval/plugin_api.h" engine/eval
cp -r "$root/examples/evaluation" examples
for name in new old ELEEYE.EXE; do ln -s "$bin/chuhe" "$name"; done

cat >game.pgn <<'END'
[Red "胡荣华"] [Black "黑方"] [Date "1986.01.02"] [Result "1-0"]
1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 4. c3c4 g6g5 5. h0h6 h7i7 6. h6g6 i7i8 7. b0c2 d9e8 8. b2a2 i8g8 9. g6f6 a9b9
10. a0b0 g7h5 11. b0b6 c9e7 12. f6f8 g8g7 13. e3e4 1-0
END
xqftools convert game.pgn -o game.xqf
bookmaker openings engine/nets/xiangqi.dat --no-engine --min-plies 16 --max-plies 30 --count 200 >lines.txt
printf 'h2e2 b7e7 %s\n' h0g2 b0c2 i0i1 c3c4 | cat - lines.txt | sed 's|.*|[Result "1/2-1/2"] & 1/2-1/2\n|' >drawn.pgn
for folder in games latest library Dataset/對局; do
  cp game.xqf drawn.pgn "$stored/xiangqi.pgn" "$folder"
done
for name in a b games match; do cp game.pgn $name.pgn; done
cp "$stored"/{chess.pgn,openings.txt} .
cp "$stored/xiangqi.epd" mates.epd
cp "$stored/xiangqi.pgn" book.cbl # a file is known by its content
cp -r games 棋谱 && cp game.xqf 对局.xqf
echo '3k5/9/9/9/9/9/9/9/4R4/4K4 w' >puzzles.fen
echo '后车进一' >notes.txt

cp engine/nets/xiangqi.dat BOOK.DAT
bookmaker build games -q --stats games.db -o mine.dat
cp games.db grown-1.db
xqftools index games -q -o all.db
bookmaker build games -q --side black -o black.dat
cp mine.dat raw.dat
for name in book old; do bookmaker convert mine.dat -o $name.obk; done

cp "$stored/xiangqi-league.db" league.db
league match --engine name=a --engine name=b --each depth=1 --max-plies 12 --db match.db -q
cp match.db part-1.db
treeview record --depth 4 -o start.db
for name in before after; do cp start.db $name.db; done

printf 'Team=A,a,2000,10,new,,,depth 1\nTeam=B,b,2000,10,old,,,depth 1\nInitialTime=1\n' >UCCILEAG.INI
printf 'Positions=mates.epd\nEngine=new\nCommand=go depth 1\n' >UCCITEST.INI
printf 'File=new\nLevel=Quick\nThinkMode=depth 1\n' | tee UCCI2QH.INI >eleeye.ini
ln -s "$bin/ucci2qh" ../others && sed 's/=new/=chuhe/' UCCI2QH.INI >../others/UCCI2QH.INI
printf 'Command=new -plugin\n' >plugin.ini

mkdir climb && cp "$stored/loop.db" "$stored/xiangqi.net" climb && mv climb/{xiangqi,0002}.net
chuhe-train selfplay -o data --games 200 --nodes 1 --hand
chuhe-train selfplay -o chess-data --games 200 --nodes 1 --hand --game chess

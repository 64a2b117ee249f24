#!/usr/bin/env bash
# windows_zip_test.sh ZIP BIN MOCK: the zip's programs do their jobs on a Chinese Windows, with the results of the Linux
# programs in BIN. MOCK is chuhe-mock-engine.exe. Run it with_wine.sh.
zip=$(realpath "$1") mock=$(realpath "$3")
PATH=$(realpath "$2"):$PATH
source "$(dirname "$0")/common.sh"

home=$WINEPREFIX/drive_c/我的\ 象棋 windows_home='C:\我的 象棋'
terminal() { tmux -u -S "$scratch/tmux" "$@"; }
trap 'terminal kill-server 2>/dev/null || true; rm -rf "$scratch" "$home"' EXIT
unzip -q "$zip" -d "$home"
cd "$home"

# exe NAME ARGUMENT...: runs a program of the zip. `start` does so in the background, as the process $!.
exe() { LC_ALL=zh_CN.UTF-8 wine "$windows_home\\$1.exe" "${@:2}"; }
start() { LC_ALL=zh_CN.UTF-8 wine "$windows_home\\$1.exe" "${@:2}" <&0 & }
# The limit is a guard against hangs, not a timing.
await() {
  local end=$((SECONDS + 300))
  until "$@" >/dev/null 2>&1; do ((SECONDS < end)) || fail "no end of waiting for: $*" && sleep 0.2; done
}
same() { cmp <(tr -d '\r' <"$1") <(tr -d '\r' <"$2") || fail "$1 is not as on Linux"; }
outline() { league export "$1" | grep -vE '^\[(Date|Site|Time|[A-Za-z]*(Time|Duration))' | tr '\n' ' ' | sed -E 's/\{[^}]*\}//g; s/ +/ /g'; }
same_games() {
  outline "$1" >"$scratch/ours" && outline "$2" >"$scratch/theirs"
  cmp "$scratch/ours" "$scratch/theirs" || fail "the games of $1 are not those of $2"
}

echo "-- What it holds"
for file in chuhe.html README.txt 使用说明.txt licences/{chuhe,glib,pango,sqlite}.txt; do [[ -s $file ]] || fail "no $file"; done
system='advapi32|bcrypt|dwrite|gdi32|kernel32|msimg32|msvcrt|ole32|shell32|shlwapi|user32|usp10|winmm|ws2_32'
if x86_64-w64-mingw32-objdump -p ./*.exe ./*.dll | grep 'DLL Name' | grep -viE " ($system|xqftools)\.dll"; then
  fail "those are not part of Windows"
fi
for program in *.exe; do expect '用法' exe "${program%.exe}" --help; done

echo "-- The main jobs, with the results of Linux"
players=(--engine name=甲 --engine name=乙 'option.Contempt=30' --each nodes=300 --games 6 --max-plies 40 --quiet)
cp "$root/tests/stored/0.1/openings.txt" 开局.txt
league match "${players[@]}" --openings 开局.txt --db "$scratch/linux.db" >/dev/null
exe league match "${players[@]}" --openings 开局.txt -j 2 --db '比赛\甲乙.db' >/dev/null
same_games 比赛/甲乙.db "$scratch/linux.db"
expect '^\[Red "乙"\]' exe league export '比赛\*.DB'

write_game "$scratch/games.pgn"
league export "$scratch/linux.db" >>"$scratch/games.pgn"
pgn2xqf "$scratch/games.pgn" -o 棋谱/ 2>/dev/null
exe xqf2pgn "$windows_home\\棋谱" -o 全部.pgn
xqf2pgn 棋谱 -o "$scratch/linux.pgn"
same 全部.pgn "$scratch/linux.pgn"
exe xqftools convert '棋谱\*.XQF' -o 通配.pgn
same 通配.pgn "$scratch/linux.pgn"
for encoding in gbk big5; do
  exe xqftools convert 全部.pgn --encoding $encoding -o $encoding.pgn
  xqftools convert 全部.pgn --encoding $encoding -o "$scratch/$encoding.pgn"
  same $encoding.pgn "$scratch/$encoding.pgn"
done
expect '紅方' exe xqftools codec 全部.pgn --script traditional

exe xqftools index 棋谱 -o 棋库.db
expect '黑方' exe xqftools find 棋库.db --player 紅方
for book in 开局库.dat 开局库.obk; do
  exe bookmaker build 棋谱 --quiet -o $book
  bookmaker build 棋谱 --quiet -o "$scratch/$book"
done
cmp 开局库.dat "$scratch/开局库.dat"
bookmaker convert 开局库.obk -o 由OBK.dat
bookmaker convert "$scratch/开局库.obk" -o "$scratch/由OBK.dat"
cmp 由OBK.dat "$scratch/由OBK.dat"

# Pango draws a character that no font has as a box with its number, which is no part of a PDF's text.
for file in 棋图.png 棋图.pdf; do exe fen2bmp start --caption 红先胜 -o $file; done
expect '红先胜' pdftotext 棋图.pdf -
exe fen2bmp start --caption 黑先胜 -o 黑先.png
expect PNG head -c 4 棋图.png
if cmp -s 棋图.png 黑先.png; then fail "the caption is not drawn"; fi

exe treeview record --depth 4 -o 树.db >/dev/null
treeview record --depth 4 -o "$scratch/tree.db" >/dev/null
exe treeview show 树.db --lang en >树.txt
treeview show "$scratch/tree.db" >"$scratch/tree.txt"
same 树.txt "$scratch/tree.txt"

# board FILE: the board whose address is in the file is served.
board() { curl --noproxy '*' --silent --fail "$(grep -m 1 -oE 'http://127\.0\.0\.1:[0-9]+' "$1")" | grep '<script'; }
start chuhe-play --port 0 全部.pgn >"$scratch/served" 2>&1
await board "$scratch/served"
kill $!

echo "-- ElephantEye's league file"
mkdir -p 联赛/ENGINES && cp chuhe.exe 联赛/ENGINES/象眼.exe
printf '%s\r\n' '[League]' 'Event=热身赛' 'InitialTime=1(分钟)' 'Position=3k5/9/9/9/9/9/9/9/4R4/4K4 w - - 0 1' '[Teams]' \
  'Team=AAA,甲队,2000,20,ENGINES\象眼.EXE,,,depth 3' 'Team=BBB,乙队,2000,20,..\CHUHE.EXE,,,depth 3' |
  iconv -t GBK >联赛/UCCILEAG.INI
expect '甲队 +1-0 +乙队' exe league run '联赛\UCCILEAG.INI'

echo "-- A killed league, and a killed conversion"
# One engine hangs in the fourth game, and would not end with its input.
stubborn=stubborn$$
cp "$mock" $stubborn.exe
engines_left() { pgrep -f "$stubborn\\.exe.* at=35"; }
none_left() { ! engines_left; }
event=(match --each depth=1 proto=uci --games 6 --max-plies 20 --verbose --lang en
  --engine "cmd=$stubborn seed=2" name=甲 --engine name=乙)
start league "${event[@]}" "cmd=$stubborn fault=hang at=35" --db 中断.db >"$scratch/told" 2>&1
await grep '^Game 3' "$scratch/told"
engines_left >/dev/null || fail "no engine is seen"
kill -KILL $!
wait $! 2>/dev/null || true
await none_left
expect '^3$' grep -c '^\[Event ' <(exe league export 中断.db)
exe league resume 中断.db --quiet >/dev/null
exe league "${event[@]}" "cmd=$stubborn" --db 完整.db >/dev/null 2>&1
same_games 中断.db 完整.db

cp 全部.pgn 旧.pgn
half_written() { find . -maxdepth 1 -name '.chuhe-*.part' -size +0 | grep .; }
start xqftools convert - -o 旧.pgn < <(while cat 全部.pgn; do sleep 0.01; done)
await half_written
kill -KILL $!
wait $! 2>/dev/null || true
cmp 旧.pgn 全部.pgn

echo "-- The console, double clicks and drops"
# window NAME ARGUMENT...: starts the program in a console of its own, as the desktop does. Wine's console counts
# colour codes as characters, so it has to be wide.
window() { terminal new-session -d -x 800 -y 60 -c "$WINEPREFIX/drive_c/windows" env LC_ALL=zh_CN.UTF-8 wine "$windows_home\\$1.exe" "${@:2}"; }
shows() { terminal capture-pane -p -e | grep -E -- "$1"; }
closed() { ! terminal has-session; }
# drop NAME RESULT PATH...
drop() {
  local paths=("${@:3}")
  window "$1" "${paths[@]/#/$windows_home\\}"
  await shows '按任意键'
  [[ -s $2 ]] || fail "a drop on $1 gives no $2: $(shows .)"
  terminal send-keys Space
  await closed
}
mv 棋谱/"$(find 棋谱 -type f -printf '%f\n' | sort | head -n 1)" 一局.xqf
drop xqf2pgn 一局.pgn 一局.xqf
drop xqf2pgn '一局 (2).pgn' 一局.xqf 棋谱
expect '\.pgn$' ls 棋谱-pgn
drop bookmaker BOOK.DAT 棋谱
drop fen2bmp 一局.png 一局.xqf

window chuhe
await shows '炮|砲'
shows $'\e\\[38;5;' >/dev/null || fail "the console has no colours: $(shows .)"
terminal send-keys -l $'manual\r炮二平五\rhistory\r'
await shows h2e2
terminal send-keys -l $'quit\r'
await closed

# A browser that only notes its address.
printf '@echo %%1>C:\\opened.txt\r\n' >"$WINEPREFIX/drive_c/browser.bat"
wine reg add 'HKCR\http\shell\open\command' /d 'cmd /c C:\browser.bat %1' /f >/dev/null
wine reg delete 'HKCR\http\shell\open\ddeexec' /f >/dev/null || true
window chuhe-play
await board "$WINEPREFIX/drive_c/opened.txt"
terminal send-keys C-c
await closed

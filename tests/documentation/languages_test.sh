#!/usr/bin/env bash
# languages_test.sh BIN: runs the main jobs in English and under a Chinese locale. What programs read has to be the same,
# and no English may be left in what people read.
bin=$(realpath "$1")
source "$(dirname "$0")/../package/common.sh"
PATH=$bin:$PATH

# Words in lower case that stand alone, and so are no part of an option, a key, a file's name or a quotation.
words() { sed -E "s/'[^']*'//g" | LC_ALL=C tr -cs 'A-Za-z0-9_./=-' '\n' | sed -nE 's/^([A-Z]?[a-z]{3,})\.?$/\1/p' | sort -u; }
# The translations keep some on purpose: names and keywords.
sed -nE '/^msgstr/,/^$/{s/^msgstr\S* //; s/\\n/ /g; p}' "$root/po/zh-Hans.po" | words >kept
printf '%s\n' Elo Ptnml Chuhe >>kept

failed=0
complain() { echo "$*" >&2 && failed=1; }

# both COMMAND: runs it in the folders en and zh, and leaves en.out, zh.out and zh.err.
both() {
  local english=0 chinese=0
  (cd en && LC_ALL=C.UTF-8 bash -c "$1") >en.out 2>en.err </dev/null || english=$?
  # Not LC_ALL, for which bash would warn that the locale is not installed.
  (cd zh && LC_ALL='' LC_MESSAGES='' LANG=zh_CN.UTF-8 bash -c "$1") >zh.out 2>zh.err </dev/null || chinese=$?
  [[ $english == "${status:-0}" && $chinese == "$english" ]] ||
    complain "$1: exits with $english in English and $chinese in Chinese: $(<en.err)"
}

# is_chinese COMMAND FILE...: the files may repeat the words of the command, and those of a comment after it.
is_chinese() {
  local left
  left=$(cat "${@:2}" | words | grep -vxFf kept -f <(words <<<"${1//[\'=]/ }") || true)
  [[ -z $left ]] || complain "$1: English is left (${left//$'\n'/ }): $(cat "${@:2}")"
}

for_programs() {
  both "$1"
  [[ -s en.out ]] || complain "$1: prints nothing"
  diff en.out zh.out >&2 || complain "$1: its output depends on the language"
  is_chinese "$1" zh.err
}

for_people() {
  both "$1"
  ! cmp -s <(cat en.out en.err) <(cat zh.out zh.err) || complain "$1: says the same in both languages"
  is_chinese "$1" zh.out zh.err
}

refused() { status=2 for_people "$1"; }

mkdir en en/g && cd en
stored=$root/tests/stored/0.1
cp "$root/engine/nets/xiangqi.dat" big.dat
cp "$stored/openings.txt" .
cat >g/1.pgn <<'END'
[Red "甲"] [Black "乙"] [Date "1986.01.02"] [Result "1-0"]
1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 4. c3c4 g6g5 5. h0h6 h7i7 6. h6g6 i7i8 7. b0c2 d9e8 8. e2e6 1-0
END
write_game g/2.pgn
echo '1. h2e2 h9h1 *' >bad.pgn
echo '4k4/R8/9/9/9/9/9/9/9/1R1K5 w - - bm b0b9; dm 1;' >mate.epd
printf 'File=chuhe\nLevel=1\nThinkMode=depth 2\n' >UCCI2QH.INI
printf 'Command=chuhe -plugin\n' >QH2UCCI.INI
cd .. && cp -r en zh

# Help, without the examples' commands.
commands_of() { "$1" --help | awk '/^Commands:/ { on = 1; next } !NF { on = 0 } on && /^  [a-z]/ { print $1 }'; }
for program in bookmaker chuhe chuhe-play chuhe-train fen2bmp league qh2ucci treeview ucci2qh xqf2pgn xqftools; do
  mapfile -t names < <(commands_of "$program")
  for name in '' "${names[@]}"; do
    for_people "$program $name --help | sed '/^示例/,\${/^  [^ ]/d}' # ${names[*]}"
  done
  refused "$program --no-such # ${names[*]}"
done
expect '^用法' xqftools --lang zh --help
expect '檔案' xqftools convert --lang zh-Hant --help
expect '檔案' env LC_ALL=zh_TW.UTF-8 xqftools convert --help
expect '^Usage' env LC_ALL=zh_CN.UTF-8 xqftools --lang en --help
expect '^Usage' env LC_ALL=zh_CN.GBK xqftools --help

# The engine
for_people "printf '%s\n' '深度 2' 炮二平五 提示 悔棋 悔棋 评估\ terms 'eval pieces' a0a5 | chuhe"
for_people "printf '%s\n' 'eval terms' e5 | chuhe-chess"
for_programs "printf '%s\n' 'position move a0a5' 'position fen x' 'position fen 4k4/9/9/9/9/9/9/9/9/R2K5 w' 'engine eval 2' eval | chuhe"
for_programs "printf '%s\n' uci 'setoption name Hash value x' 'position fen x' 'position startpos moves a0a5' dance | chuhe"
for_programs "printf '%s\n' ucci 'setoption bookfiles none.dat' 'position fen x' isready | chuhe --option bookfiles=none.dat"
for_programs "printf '%s\n' xboard 'protover 2' 'usermove a0a5' 'setboard x' | chuhe"
for_programs "printf '%s\n' 'PLAY A0-A5' 'FEN x' UNDO DANCE | chuhe -plugin"
for_programs "printf '%s\n' 'PLAY A0-A5' 'FEN x' UNDO DANCE | ucci2qh --ini UCCI2QH.INI -plugin"
for_programs "printf '%s\n' ucci 'position fen x' 'position startpos moves a0a5' | qh2ucci --ini QH2UCCI.INI"
for_programs 'chuhe perft 2'
refused 'chuhe perft 2 --fen x'
# Each word that the console's help offers is a command.
for language in zh-Hans zh-Hant; do
  chuhe --lang $language <<<帮助 | sed -nE 's/^  .* ([^ ]+)：.*/\1/p' | grep -v '^供' >offered
  (($(wc -l <offered) > 15)) || complain "the console's help offers few words in $language"
  ! { echo 深度 1 && cat offered; } | chuhe | grep 'neither a move' >&2 || complain "the console refuses a word of its help"
done

# Records
for_people 'xqftools convert g -o all.pgn --ecco --unique'
for_programs 'xqftools convert g/1.pgn -o 1.xqf && cksum 1.xqf'
for_programs 'xqftools convert g --to json'
status=1 for_people 'xqftools check g bad.pgn'
for_people 'xqftools show g/1.pgn --move 2'
for_people "xqftools judge --moves 'b0c2 b9c7 c2b0 c7b9 b0c2 b9c7 c2b0 c7b9'"
for_programs 'xqftools annotate g/1.pgn --nodes 200'
for_people 'xqftools index g -o all.db'
for_people 'xqftools find all.db --player 甲'
for_programs 'xqftools find all.db --player 甲 --csv'
for_programs 'xqftools find all.db --json'
for_people 'xqftools explore all.db --player 甲'
for_programs 'xqftools explore all.db --json'
for_people 'xqftools solve mate.epd -o solved.pgn'
for_programs 'xqftools solve mate.epd --json'
refused 'xqftools convert g --to xqf -o 2.xqf'
refused 'xqftools convert none.xqf'
refused 'xqftools convert g --notation x'

# Books
for_people 'bookmaker build g --stats stats.db -o BOOK.DAT'
for_people 'bookmaker info BOOK.DAT'
for_programs 'bookmaker probe big.dat'
for_people 'bookmaker explore stats.db'
for_people 'bookmaker edit BOOK.DAT --add c3c4=2'
for_people 'bookmaker verify BOOK.DAT --nodes 100 -j 1'
for_people 'bookmaker grow BOOK.DAT --stats stats.db --positions 3 --nodes 100 -j 1'
for_people 'bookmaker holes BOOK.DAT --stats stats.db'
for_people 'bookmaker convert BOOK.DAT -o book.obk'
for_programs 'bookmaker openings big.dat --no-engine --count 3'
refused 'bookmaker info bad.pgn'
refused 'xqftools index g -o stats.db'

# Diagrams
for_programs "fen2bmp g/1.pgn --to svg"
for_programs "fen2bmp start --edit 'remove a0'"
refused 'fen2bmp start --theme x -o 1.png'

# Matches. The games' times differ from run to run.
players='--engine name=A depth=1 --engine name=B depth=3 --max-plies 200 --openings openings.txt'
for_people "league match $players --db m.db -v"
for_people 'league report m.db'
for_people 'league games m.db | sed -n 1p' # the reasons are stored in English
for_people 'league review m.db --engine A --nodes 200 && league review m.db --engine B --nodes 200'
for_programs "league export m.db --bare | grep -vE 'Date|Time|Duration'"
cp en/m.db zh
for_programs 'league report m.db --json'
for_programs 'league games m.db --json'
for_programs 'league review m.db --engine A --nodes 200 --json'
for_programs 'league export m.db'
for_programs "league -engine cmd=chuhe name=A -engine cmd=chuhe name=B -each depth=1 -rounds 1 -repeat -maxmoves 5 \
  -openings file=openings.txt | grep -v 'Total Time'"
for_people 'league suite mate.epd --engine depth=2'
refused "league match $players --db m.db"
refused 'league match --engine cmd=./none --engine name=B --each depth=1'

# Search trees
for_people 'treeview record --depth 3 -o t.db'
for command in 'show t.db' 'why t.db a3a4' 'stats t.db' 'diff t.db t.db'; do
  for_people "treeview $command # the rules' names: exchange history reduction table"
done
for format in dot json pgn; do for_programs "treeview export t.db --to $format"; done

# Training
for_people 'chuhe-train selfplay -o data --games 2 --nodes 1 --hand'
refused 'chuhe-train train data --from bad.pgn -o x.net'

diff -r -x '*.db' -x '*.db-*' en zh >&2 || complain "a file depends on the language"
exit "$failed"

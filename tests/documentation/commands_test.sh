#!/usr/bin/env bash
# commands_test.sh BIN [PATTERN]: runs the commands that the READMEs, the docs and every --help show, with less effort
# than they ask for. With a pattern, only those of the pages and programs that match it.
bin=$(realpath "$1")
source "$(dirname "$0")/../package/common.sh"
PATH=$scratch/others:$bin:$PATH
unset DISPLAY WAYLAND_DISPLAY
source "$here/../documentation/samples.sh"

# These need the checkout, a GPU, a screen or a cluster. .ci/run and scripts/release run most of them.
elsewhere='^(scripts/|cmake |npm |python3 |build/bin/|xboard |sbatch )|\| parallel | --gpu |build/tunable/|\| dot '
# The board saves what it opens.
export XDG_DATA_HOME=$scratch/data
servers='^chuhe-play|^(league|treeview) serve'

joined() { sed -e ':more' -e '/\\$/{N; s/\\\n//; b more}'; }
in_page() {
  awk '/^```/ { shell = !inside && $0 == "```sh"; inside = !inside; next }
    inside && /^\$ / { print substr($0, 3); next }
    shell && NF' "$1" | joined
  [[ $1 != *.txt ]] || sed -nE 's/^    ((bookmaker|league|xqftools|fen2bmp) )/\1/p' "$1"
  [[ $1 != "$root"/README* ]] || grep '^|' "$1" | tr '`' '\n' | grep -E '^(chuhe-[a-z]+|bookmaker|league|xqftools|fen2bmp|treeview)( |$)'
}
in_help() { "$@" --help | awk '/^Examples:/ { on = 1; next } on && /^  (  --)?[^ ]/ { print substr($0, 3) }' | joined; }
commands_of() { "$1" --help | awk '/^Commands:/ { on = 1; next } !NF { on = 0 } on && /^  [a-z]/ { print $1 }'; }

# The same command, with little work, and on a free port of this machine alone.
scaled_down() {
  sed -E -e 's/ +# .*//; s/^nice -n 19 //; s/--(nodes|movetime) [0-9]+/--\1 20/; s/--min-games [0-9]+/--min-games 2/' \
    -e 's/tc=[0-9.+]+|nodes=[0-9]+/depth=1/g; /proto=qianhong/s/depth=1/tc=0.2/' \
    -e 's/(--games|--count) [0-9]+/\1 2/; s/depth 1[0-9]/depth 6/; s/--port [0-9]+/--port 0/; s/0\.0\.0\.0/127.0.0.1/' \
    -e 's/^chuhe-shards plan ([^ ]+) [0-9]+/chuhe-shards plan \1 1/; s/^chuhe-shards slurm ([^ ]+).*/chuhe-shards play \1 1/' \
    -e '/^league (match|gauntlet|round-robin|tune) /s/$/ --max-plies 12/; /--sprt/s/$/ --games 2/' \
    -e '/^league -engine /s/ -rounds [0-9]+/ -rounds 1 -maxmoves 6/' \
    -e '/^chuhe-train selfplay /{s/ --(games|nodes|seed) [0-9]+//g; s/$/ --seed 9 --games 2 --nodes 1/}' \
    -e '/bookmaker grow /{s/ --(positions|hours|nodes) [0-9.]+//g; s/$/ --positions 5 --nodes 20/}' \
    -e '/^chuhe-train distil /s/$/ --lines 1000/; /^chuhe-train policy /s/$/ --games 2 --nodes 200/' \
    -e '/^chuhe-train train /{s/ --epochs [0-9]+//; s/$/ --epochs 1/}; /^chuhe-train loop /s/$/ --generations 0/' \
    -e '/^(xqftools annotate|bookmaker (verify|openings)) /{/--nodes|--movetime/!s/$/ --nodes 20/}' \
    -e '/^bookmaker openings /{s/ --m(in|ax)-score [0-9]+//g; s/$/ --balance 1000/}; /^chuhe bench/s/bench/bench 1/; /^chuhe-play/s/$/ --port 0/'
}

# A server has to name its address, and to end well when it is told to.
serve() {
  bash -c "exec $1" >served 2>&1 &
  local process=$!
  until grep -q 'http://' served; do
    kill -0 "$process" 2>/dev/null || return 1
    sleep 0.05
  done
  sleep 0.2
  kill "$process" && wait "$process"
}

ran=0 failed=0
# check SOURCE: runs the commands of the standard input one after another, in a new copy of the samples.
check() {
  local commands command output
  mapfile -t commands < <(grep -vE "$elsewhere" | scaled_down)
  ((${#commands[@]} > 0)) || return 0
  rm -rf "$scratch/work" && cp -a "$scratch/samples" "$scratch/work" && cd "$scratch/work"
  for command in "${commands[@]}"; do
    # These refuse a database that is there, such as the sample for the commands that read one.
    [[ ! $command =~ ^(league\ .*--db|chuhe-shards\ merge\ [^\ ]+)\ ([^\ ]+) ]] || rm -f "${BASH_REMATCH[2]}"
    ((++ran))
    if [[ $command =~ $servers ]]; then
      : >served && serve "$command" && continue
      output=$(<served)
    else
      output=$(bash -o pipefail -c "$command" 2>&1 </dev/null) && continue
    fi
    printf '%s: %s\n%s\n\n' "$1" "$command" "$(tail -n 5 <<<"$output")" >&2
    ((++failed))
  done
}

for page in "$root"/README.md "$root"/docs/{,zh/}{*.md,windows-guide.txt}; do
  [[ ! $page =~ ${2:-.} ]] || check "${page#"$root"/}" < <(in_page "$page")
done
for program in chuhe chuhe-play chuhe-shards chuhe-train bookmaker fen2bmp league qh2ucci treeview ucci2qh xqftools; do
  [[ $program =~ ${2:-.} ]] || continue
  [[ -n $(in_help "$program") ]] || fail "$program --help has no example"
  mapfile -t names < <([[ $program == chuhe-shards ]] || commands_of "$program")
  ((${#names[@]} > 0)) || check "$program --help" < <(in_help "$program")
  for name in "${names[@]}"; do
    [[ -n $(in_help "$program" "$name") ]] || fail "$program $name --help has no example"
    check "$program $name --help" < <(in_help "$program" "$name")
  done
done
[[ $(in_page "$root/README.md" | sed 's/ *#.*//') == "$(in_page "$root/README.zh.md" | sed 's/ *#.*//')" ]] ||
  fail "the two READMEs show different commands"
echo "$ran commands, of which $failed failed"
((ran > 0 && failed == 0))

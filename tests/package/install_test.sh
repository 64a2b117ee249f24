#!/usr/bin/env bash
# install_test.sh BUILD: installs that build, moves the copy, and uses it.
build=$(realpath "$1")
source "$(dirname "$0")/common.sh"

cmake --install "$build" --prefix first >/dev/null
mv first prefix
"$here/jobs_test.sh" prefix/bin
PATH=$scratch/prefix/bin:$PATH

# offers PROGRAM WORD...: what bash offers for the last word.
offers() {
  local COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMPREPLY=()
  # shellcheck disable=SC1090
  source "prefix/share/bash-completion/completions/$1"
  "$(complete -p "$1" | awk '{ print $(NF - 1) }')" "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  echo "${COMPREPLY[*]}"
}

# check_options PROGRAM [COMMAND]: each option of its help is in the manual page, and is completed.
check_options() {
  local options option offered
  options=$("$@" --help | sed -En '/^Examples:/,$d; s/^ {2,6}(-., )?(--[a-z0-9-]+).*/\2/p')
  [[ $options == *--help* ]] || fail "$* --help lists no options"
  offered=" $(offers "$@" --) "
  for option in $options; do
    grep -qF -- "${option//-/\\-}" "prefix/share/man/man1/$1.1" || fail "the manual page lacks $* $option"
    [[ $offered == *" $option "* ]] || fail "$* $option is not completed"
  done
}

for file in prefix/bin/*; do
  program=${file##*/}
  commands=$("$program" --help | sed -En '/^Commands:/,/^$/s/^  ([a-z-]+) .*/\1/p')
  [[ -n $commands ]] || check_options "$program"
  for command in $commands; do check_options "$program" "$command"; done
  if command -v groff >/dev/null; then
    warnings=$(groff -k -man -Tutf8 -ww -z "prefix/share/man/man1/$program.1" 2>&1)
    [[ -z $warnings ]] || fail "$warnings"
  fi
done
expect '^match make-suite$' offers league ma
expect '^off$' offers league match --draw-offers of
expect '^$' offers league match --db ''
expect '^perft$' offers chuhe pe
expect '^option name First Rank type spin default 1 ' chuhe-fairy <<<uci

# No installed header may need one that is not installed.
while read -r header; do
  [[ -f prefix/include/chuhe/$header ]] || fail "$header is not installed"
done < <(grep -rhoP '^#include "\K[^"]+' prefix/include | sort -u)

cmake -S prefix/share/doc/chuhe/examples/library -B example -DCMAKE_PREFIX_PATH="$scratch/prefix" >/dev/null
cmake --build example
write_game game.pgn
expect '^红方 - 黑方: 3 moves$' example/players game.pgn

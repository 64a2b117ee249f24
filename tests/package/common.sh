# shellcheck shell=bash disable=SC2034
# What the scripts here share. It leaves them in a scratch folder, whose name has a space and Chinese in it.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=${here%/tests/package}
scratch=$(mktemp -d -t '楚河 test.XXXXXX')
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() { echo "FAILED: $*" >&2 && exit 1; }

# expect PATTERN COMMAND...: it succeeds, and a line of its output matches.
expect() {
  local output
  output=$("${@:2}" 2>&1) || fail "${*:2} exits with $?: $output"
  grep -qE -- "$1" <<<"$output" || fail "${*:2} does not say '$1', but: ${output:0:2000}"
}

# expect_refusal PATTERN COMMAND...: the same for one that fails.
expect_refusal() {
  local output
  if output=$("${@:2}" 2>&1); then fail "${*:2} succeeds: $output"; fi
  grep -qE -- "$1" <<<"$output" || fail "${*:2} does not say '$1', but: ${output:0:2000}"
}

write_game() { printf '[Red "红方"]\n[Black "黑方"]\n[Result "1-0"]\n\n1. 炮二平五 马８进７ 2. 马二进三 1-0\n' >"$1"; }

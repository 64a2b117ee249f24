#!/usr/bin/env bash
# .ci/layers finds each kind of fault.
source "$(dirname "$0")/common.sh"

check() {
  rm -rf tree && mkdir -p tree/common "tree/${1%/*}"
  cp "$root/common/CMakeLists.txt" tree/common
  echo "#include $2" >"tree/$1"
  "$root/.ci/layers" tree
}

check common/record/a.cpp '"common/rules/game.h"'
check league/a.cpp '<boost/json.hpp>'
expect_refusal 'common/rules/a.h:1: .* comes after' check common/rules/a.h '"common/notation/fen.h"'
expect_refusal 'may not use engine/eval' check common/web/a.cpp '"engine/eval/hce/hce.h"'
expect_refusal 'may not use bookmaker' check league/a.cpp '"bookmaker/formats/obk.h"'
expect_refusal 'may not use engine/search' check engine/play/a.cpp '"engine/search/limits.h"'
expect_refusal 'nothing after' check engine/frontend/a.cpp '"common/text/detect.h"'
expect_refusal 'no protocol' check engine/search/a.cpp '"common/protocol/replies.h"'
expect_refusal 'header-only' check common/book/a.cpp '<sqlite3.h>'
expect_refusal 'belong in common/system' check league/a.cpp '<unistd.h>'
check common/system/posix/a.cpp '<unistd.h>'
expect_refusal 'do without it' check league/game/a.cpp '"league/eleeye/ini.h"'
expect_refusal 'do without it' check common/review/a.cpp '"common/system/process.h"'
expect_refusal 'starts at the root' check league/a.cpp '"league/../bookmaker/obk.h"'
check league/a.cpp '<vector>'
for file in {1..26}; do echo '#pragma once' >"tree/league/$file.h"; done
expect_refusal 'too many files' "$root/.ci/layers" tree

#!/usr/bin/env bash
# windows_suites_test.sh BUILD [NAME]...: the GoogleTest programs of that Windows build pass, or those named, but for the
# cases of windows_exceptions.txt. Run it with_wine.sh.
build=$(realpath "$1")
source "$(dirname "$0")/common.sh"

# The tests' Windows programs call these of Linux, whose shell calls ours in turn.
mkdir host
for name in bash chromium convert cp id identify pdffonts pdfimages pdfinfo pdftohtml pdftoppm pdftotext python3 rsvg-convert sh sha1sum tar xz xzcat; do
  cp "$build/bin/chuhe-host-program.exe" "host/$name.exe"
done
export WINEPATH=Z:$scratch/host
for program in "$build"/bin/*.exe; do
  # shellcheck disable=SC2016
  printf '#!/bin/sh\nexec wine "$0.exe" "$@"\n' >"${program%.exe}" && chmod +x "${program%.exe}"
done

left_out=$(awk '/^[A-Z]/ { print $1 }' "$here/windows_exceptions.txt" | paste -sd :)
if [[ -n ${CHUHE_DATA:-} ]]; then CHUHE_DATA=Z:$CHUHE_DATA; else left_out+=':*Data.*'; fi
names=("${@:2}") failed=()
((${#names[@]} > 0)) || mapfile -t names < <(find "$build/tests" -name '*_tests.exe' -printf '%f\n' | sed 's/_tests.exe$//' | sort)
for name in "${names[@]}"; do
  echo "-- $name"
  timeout 1800 wine "$(find "$build/tests" -name "${name}_tests.exe")" --gtest_brief=1 "--gtest_filter=-$left_out" </dev/null 2>&1 |
    cat || failed+=("$name")
done
((${#failed[@]} == 0)) || fail "${failed[*]}"

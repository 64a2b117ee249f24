#!/usr/bin/env bash
# skips.sh BUILD: why cases were skipped in the last ctest run. ctest shows their test programs as passed.
set -euo pipefail
log=$1/Testing/Temporary/LastTest.log
[[ ! -f $log ]] || awk 'place && NF && !/^\[/ { print place, $0 } { place = /: Skipped$/ ? $1 : "" }' "$log" | sort -u

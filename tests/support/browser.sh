#!/usr/bin/env bash
# Runs a file of Chromium tests, or says what is missing and exits with 77, which ctest shows as a skip.
set -euo pipefail

lacks() {
  echo "The browser tests need $1." >&2
  [[ -z ${CHUHE_REQUIRE_BROWSER:-} ]] || exit 1
  exit 77
}

node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)' 2>/dev/null || lacks "Node.js 20 or later"
CHUHE_CHROMIUM=$(command -v "${CHUHE_CHROMIUM:-chromium}" || command -v chromium-browser google-chrome | head -n 1) || true
[[ -n $CHUHE_CHROMIUM ]] || lacks "Chromium, on the path or named by CHUHE_CHROMIUM"
[[ -d $(dirname "$0")/../../node_modules/playwright-core ]] || lacks "their packages: run 'npm ci' in the project's folder"
export CHUHE_CHROMIUM
exec node "$@"

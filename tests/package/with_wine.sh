#!/usr/bin/env bash
# with_wine.sh COMMAND...: runs it with a new Wine of its own. Under LC_ALL=zh_CN.UTF-8 that is a Chinese Windows, whose
# code page is GBK.
set -euo pipefail
home=$(mktemp -d)
export LOCPATH=$home/locales:/usr/lib/locale WINEPREFIX=$home/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' DISPLAY=
export LC_ALL=C.UTF-8
trap 'wineserver --kill; wineserver --wait; rm -rf "$home"' EXIT
mkdir "$home"/{locales,temp,wine}
localedef -i zh_CN -f UTF-8 "$home/locales/zh_CN.UTF-8"
wineserver --persistent
wine wineboot >/dev/null 2>&1
# Linux's programs can then read what the tests write.
for name in TEMP TMP; do wine reg add 'HKCU\Environment' /v $name /d "Z:${home//\//\\}\\temp" /f >/dev/null; done
"$@"

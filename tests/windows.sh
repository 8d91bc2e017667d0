#!/usr/bin/env bash
# Uses the unpacked Windows package as its user would: under Wine, or under Git Bash on Windows itself.
#
#   tests/windows.sh [--long] FOLDER [LINUX_FRAMEOWL]
#
# Given Linux's program, it also compares the two. --long adds every capture of ../shared, iOS 16, the lab and
# a browser.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
export FRAMEOWL_LONG=
if [[ ${1:-} == --long ]]; then FRAMEOWL_LONG=1 && shift; fi
FRAMEOWL_WINDOWS=$(realpath "${1:?usage: tests/windows.sh [--long] FOLDER [LINUX_FRAMEOWL]}")
FRAMEOWL_LINUX=${2:+$(realpath "$2")}
export FRAMEOWL_WINDOWS FRAMEOWL_LINUX PYTHONDONTWRITEBYTECODE=1

if [[ $OSTYPE != linux* ]]; then exec python "$root/tests/windows/journeys.py"; fi

scratch=$(mktemp -d)
export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
trap 'set +e; wineserver -k; wineserver -w; rm -rf "$scratch"' EXIT
mkdir "$WINEPREFIX"
wineboot --init >/dev/null 2>&1
wineserver -k || true
wineserver -w
python3 "$root/tests/windows/journeys.py"

if [[ $FRAMEOWL_LONG ]]; then
  # shellcheck disable=SC2016 # The new script expands them.
  printf '#!/bin/sh\nexec wine "$FRAMEOWL_WINDOWS/frameowl.exe" "$@"\n' >"$scratch/frameowl"
  chmod +x "$scratch/frameowl"
  FRAMEOWL_BUILD=$scratch "$root/tools/web" test demo.spec.ts
fi

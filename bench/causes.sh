#!/usr/bin/env bash
# What `record --causes` finds, how soon, and what it costs the host. Fails if a target is missed.
#
#   causes.sh [SECONDS OF EACH ANDROID] [SECONDS AT 4 MB/s]      3600 and 28800 are the full runs
set -euo pipefail
cd "$(dirname "$0")/.."
cmake --build build/release --target causes_bench >&2
work=build/bench/causes
rm -rf $work && mkdir -p $work
export FRAMEOWL_HOME=$work/home
missed=0

build/release/causes_bench same $work "${1:-120}" || missed=1
build/release/causes_bench live $work 20 || missed=1

real=../shared/captures/android/perfetto/motog32_a15_cold_start.perfetto-trace
if [[ -f $real ]]; then
  python3 ../shared/tools/tile_trace.py $real 6 $work/real.trace
  app=$(build/release/frameowl analyze $real --json - | jq -r '.apps[0].name')
  build/release/causes_bench load $work "${2:-600}" $work/real.trace "$app" || missed=1
else
  echo "causes: the load needs the real captures in ../shared, and is skipped"
fi
exit "$missed"

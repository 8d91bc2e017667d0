#!/usr/bin/env bash
# The report of a 200 MB trace must be under 10 MB, and show its chart in under 2 s.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
shared="$root/../shared"
max_bytes=10000000
max_ms=2000

scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
trace="${1:-$scratch/tiled.pftrace}"
if (($# == 0)); then
  if [[ ! -d $shared ]]; then
    echo "report: skipped: needs the real captures in ../shared, or a trace as the argument"
    exit 0
  fi
  python3 "$shared/tools/tile_trace.py" \
    "$shared/captures/android/perfetto/motog32_a15_cold_start.perfetto-trace" 60 "$trace" >/dev/null
fi

"$root/build/release/frameowl" analyze "$trace" --html "$scratch/report.html" >/dev/null
bytes="$(wc -c <"$scratch/report.html")"
times="$("$root/tools/web" node bench/open.js "$scratch/report.html")"
read -r open_ms click_ms <<<"$times"

echo "report: $((bytes / 1000)) kB (limit $((max_bytes / 1000))), chart after $open_ms ms (limit $max_ms)," \
  "timeline $click_ms ms after a click"
((bytes < max_bytes && open_ms < max_ms))

#!/usr/bin/env bash
# workbench.sh [SECONDS]: the workbench in headless Chromium. An eight-hour recording and a 200 MB trace must
# show a chart within 2 s, and answer 95% of zooms within 50 ms. Eight phones are recorded for SECONDS (600) with
# ten tabs open, one of them stalled: no sample may be lost, and 99% must be on screen within 250 ms.
# FRAMEOWL_BUILD may name another folder than build/release, with frameowl, frameowl-sim and long_recording.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
shared="$root/../shared"
FRAMEOWL_BUILD="$(cd "${FRAMEOWL_BUILD:-$root/build/release}" && pwd)"
export FRAMEOWL_BUILD
if [[ -f $FRAMEOWL_BUILD/CMakeCache.txt ]]; then cmake --build "$FRAMEOWL_BUILD" --target long_recording >&2; fi

scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
status=0

"$FRAMEOWL_BUILD/long_recording" "$scratch/long.frameowl" >"$scratch/spikes"
"$root/tools/web" node bench/workbench_file.js "$scratch/long.frameowl" "$scratch/spikes" || status=1

if [[ -d $shared ]]; then
  python3 "$shared/tools/tile_trace.py" \
    "$shared/captures/android/perfetto/motog32_a15_cold_start.perfetto-trace" 60 "$scratch/tiled.pftrace" >/dev/null
  "$root/tools/web" node bench/workbench_file.js "$scratch/tiled.pftrace" || status=1
else
  echo "workbench: the trace is skipped: it needs the real captures in ../shared"
fi

"$root/tools/web" node bench/workbench_live.js "${1:-600}" || status=1
exit $status

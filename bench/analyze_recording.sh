#!/usr/bin/env bash
# Eight hours of an iPhone's metrics and frames must be analyzed in under 2 s, with each planted jank found,
# and eighty hours in 300 MB.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
build="$root/build/release"

cmake --build "$build" --target long_recording >/dev/null
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT

# measure HOURS MAX_MS
measure() {
  "$build/long_recording" "$scratch/long.frameowl" "$1" >"$scratch/planted"
  python3 - "$build/frameowl" "$scratch" "$2" <<'PYTHON'
import json, pathlib, resource, subprocess, sys, time

program, scratch, max_ms = sys.argv[1], pathlib.Path(sys.argv[2]), int(sys.argv[3])
times_ms = []
for _ in range(3):
    start = time.monotonic()
    output = subprocess.check_output([program, "analyze", scratch / "long.frameowl", "--json", "-"])
    times_ms.append(1000 * (time.monotonic() - start))
result = json.loads(output)
app, planted = result["apps"][0], len((scratch / "planted").read_text().splitlines())
peak_mb = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1000
print(
    f"analyze_recording: {len(result['recording']['series'])} series and {app['frames']} frames in",
    f"{min(times_ms):.0f} ms (best of 3; limit {max_ms}), {peak_mb} MB (limit 300); {app['jank']} of {planted} janks",
)
sys.exit(min(times_ms) > max_ms or peak_mb > 300 or app["jank"] != planted)
PYTHON
}

missed=0
measure 8 2000 || missed=1
measure 80 20000 || missed=1
exit "$missed"

#!/usr/bin/env bash
# perfetto.sh [PEER]: all of `analyze --json` on a real trace repeated 60 times (200 MB), beside md5sum
# and, given its path, beside trace_processor. Then a part of it, one of 800 MB, one that is rich in frames, and
# `query`. Fails if a target is missed.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
shared="$root/../shared"
real="$shared/captures/android/perfetto/motog32_a15_cold_start.perfetto-trace"
frameowl="$root/build/release/frameowl"
work="$root/build/bench"
peer="${1:-}"

if [[ ! -f $real ]]; then
  echo "perfetto: skipped: needs the real captures in ../shared"
  exit 0
fi
mkdir -p "$work"
for copies in 6 60 240; do
  [[ -s $work/$copies.pftrace ]] || python3 "$shared/tools/tile_trace.py" "$real" "$copies" "$work/$copies.pftrace"
done
[[ -s $work/frames.pftrace ]] ||
  python3 "$shared/tools/tile_trace.py" "${real%/*}/nowinandroid.perfetto-trace" 100 "$work/frames.pftrace"

# Prints the median wall time in ms, and the peak resident memory in MB.
measure() {
  hyperfine --shell=none --style=none --warmup 2 --runs 11 --export-json "$work/times.json" "$(printf '%q ' "$@")" 2>/dev/null
  env time --format=%M --output="$work/memory" "$@" >/dev/null 2>&1
  jq -r --argjson kb "$(<"$work/memory")" '"\(.results[0].median * 1e4 | round / 10) \($kb * 1024 / 1e6 | round)"' "$work/times.json"
}

missed=0
# judge WHAT VALUE LIMIT: both numbers are jq expressions.
judge() {
  jq -nr --arg what "$1" "(($2) * 100 | round / 100) as \$value | (($3) * 100 | round / 100) as \$limit |
    \"perfetto: \(\$what): \(\$value) (limit \(\$limit))\(if \$value > \$limit then \": MISSED\" else \"\" end)\""
  jq -ne "($2) <= ($3)" >/dev/null || missed=1
}

read -r small_ms small_mb < <(measure "$frameowl" analyze "$real" --json "$work/small.json")
read -r tenth_ms tenth_mb < <(measure "$frameowl" analyze "$work/6.pftrace" --json "$work/tenth.json")
read -r ms mb < <(measure "$frameowl" analyze "$work/60.pftrace" --json "$work/many.json")
read -r md5_ms _ < <(measure md5sum "$work/60.pftrace")
echo "perfetto: 3 MB: $small_ms ms, $small_mb MB; 20 MB: $tenth_ms ms, $tenth_mb MB; 200 MB: $ms ms, $mb MB; md5sum: $md5_ms ms"

if [[ -n $peer ]]; then
  echo "select 1" >"$work/query.sql"
  read -r peer_ms peer_mb < <(measure "$peer" --no-ftrace-raw -q "$work/query.sql" "$work/60.pftrace")
  echo "perfetto: trace_processor: $peer_ms ms, $peer_mb MB"
  judge "time as a share of the peer's" "$ms / $peer_ms" 0.05
  judge "memory as a share of the peer's" "$mb / $peer_mb" "100 / 712"
else
  judge "time as a multiple of md5sum's" "$ms / $md5_ms" 0.66
  judge "memory in MB" "$mb" 100
fi
judge "growth of time for 10 times the file" "$ms / $tenth_ms" 10
judge "growth of memory for 10 times the file" "$mb / $tenth_mb" 10
read -r small_md5_ms _ < <(measure md5sum "$real")
judge "3 MB: time as a multiple of md5sum's" "$small_ms / $small_md5_ms" 2.5
read -r part_ms _ < <(measure "$frameowl" analyze "$work/60.pftrace" --from 10 --to 12 --json "$work/part.json")
judge "two seconds of it: time as a share of the whole's" "$part_ms / $ms" 1

env time --format='%e %M' --output="$work/memory" "$frameowl" analyze "$work/240.pftrace" --json "$work/huge.json" >/dev/null
read -r huge_s huge_kb <"$work/memory"
# The trace's frame tokens have no room for more copies, so 500 MB for 2 GB is scaled to this size.
judge "800 MB, in $huge_s s: memory in MB" "$huge_kb * 1024 / 1e6" 200

read -r frames_ms frames_mb < <(measure "$frameowl" analyze "$work/frames.pftrace" --json "$work/frames.json")
read -r frames_md5_ms _ < <(measure md5sum "$work/frames.pftrace")
echo "perfetto: 85 MB with 107,000 frames: $frames_ms ms, $frames_mb MB"
judge "that time as a multiple of md5sum's" "$frames_ms / $frames_md5_ms" 0.66

read -r sql_ms sql_mb < <(measure "$frameowl" query "$work/60.pftrace" "select name, sum(dur) from slice group by name" --csv "$work/sums.csv")
echo "perfetto: loading 200 MB and summing slices by name: $sql_ms ms, $sql_mb MB"
judge "that time as a multiple of md5sum's" "$sql_ms / $md5_ms" 1.3
judge "that memory in MB" "$sql_mb" "712 / 3"

"$frameowl" analyze "$work/60.pftrace" --threads 1 --json - | cmp - "$work/many.json"
echo "perfetto: one thread gives the same result"
exit "$missed"

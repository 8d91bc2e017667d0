#!/usr/bin/env bash
# batch.sh [COUNT]: `batch` on copies of a real 3 MB trace, beside md5sum.
set -euo pipefail
cd "$(dirname "$0")/.."
count=${1:-1000}
trace=../shared/captures/android/perfetto/motog32_a15_cold_start.perfetto-trace
[[ -f $trace ]] || { echo "Skipped: needs the real captures in ../shared" && exit; }
work=build/bench/batch
rm -rf $work && mkdir -p $work/{all,tenth}
cp $trace $work/trace
# Links, so that both programs read from the page cache on any machine.
for ((i = 0; i < count; i++)); do
  ln $work/trace "$work/all/$i.perfetto-trace"
  if ((i % 10 == 0)); then ln $work/trace "$work/tenth/$i.perfetto-trace"; fi
done

hyperfine --runs 3 --style none --export-json $work/times.json --prepare "rm -rf $work/out" \
  "md5sum $work/all/*" "build/release/frameowl batch $work/all -o $work/out"
jq -r --arg count "$count" '.results | "\($count) traces: \(.[1].median * 100 | round / 100) s, " +
  "\(.[1].median / .[0].median * 100 | round / 100) times md5sum (target: 2)"' $work/times.json
for set in tenth all; do
  rm -rf $work/out
  /usr/bin/time -f "peak memory for $set: %M KB" build/release/frameowl batch $work/$set -o $work/out >/dev/null
done
jq -e '.results[1].median <= 2 * .results[0].median' $work/times.json >/dev/null

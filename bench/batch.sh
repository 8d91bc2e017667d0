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

# Eight times the files must not take much over eight times as long to add to the library.
for files in $((count / 4)) $((count * 2)); do
  mkdir $work/dumps$files
  for ((i = 0; i < files; i++)); do
    printf '** Graphics info for pid 7 [com.example.owl] **\n\nTotal frames rendered: 100\n' >$work/dumps$files/$i.txt
  done
done
adding() { echo "FRAMEOWL_HOME=$work/home build/release/frameowl batch $work/dumps$1 -o $work/out --add-to-library"; }
hyperfine --runs 3 --style none --export-json $work/adding.json --prepare "rm -rf $work/out $work/home" \
  "$(adding $((count / 4)))" "$(adding $((count * 2)))"
jq -r '.results | "adding 8 times the files to the library: \(.[1].median / .[0].median * 10 | round / 10) times as long (target: 12)"' $work/adding.json
jq -e '.results[1].median <= 12 * .results[0].median' $work/adding.json >/dev/null

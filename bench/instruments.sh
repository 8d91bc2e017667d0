#!/usr/bin/env bash
# All of `analyze` on a 100 MB export of Instruments must take at most 5 times as long as md5sum of that file.
# The export is the simulated iPhone's, with all its tables. The argument is the seconds that it lasts.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
programs="${PROGRAMS:-$root/build/release}"
seconds="${1:-500}"
limit=5

work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
"$programs/frameowl-sim" instruments --scenario janky --seconds "$seconds" --output "$work/tables"
cat "$work/tables/toc.xml" >"$work/export.xml"
rm "$work/tables/toc.xml"
cat "$work"/tables/*.xml >>"$work/export.xml"

hyperfine --shell=none --style=none --warmup 1 --runs 7 --export-json "$work/times" \
  "$(printf 'md5sum %q' "$work/export.xml")" "$(printf '%q analyze %q' "$programs/frameowl" "$work/export.xml")"

jq -r --argjson limit "$limit" --argjson bytes "$(wc -c <"$work/export.xml")" '.results | map(.median * 1000) |
  "instruments: \($bytes / 1e6 | round) MB, analyze \(.[1] | round) ms, md5sum \(.[0] | round) ms: \(.[1] / .[0] * 100 | round / 100) times (limit \($limit))"
  ' "$work/times"
jq -e --argjson limit "$limit" '.results[1].median <= $limit * .results[0].median' "$work/times" >/dev/null

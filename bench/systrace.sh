#!/usr/bin/env bash
# All of `analyze` on a real systrace page must take at most 1.02 times as long as md5sum of that file,
# which is a twentieth of what trace_processor needs.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
page="${1:-$root/../shared/captures/android/systrace/list_jank.html}"
limit=1.02

if [[ ! -f $page ]]; then
  echo "systrace: skipped: needs the real captures in ../shared, or a trace as the argument"
  exit 0
fi

times="$(mktemp)"
trap 'rm -f "$times"' EXIT
hyperfine --shell=none --style=none --warmup 2 --runs 15 --export-json "$times" \
  "$(printf 'md5sum %q' "$page")" "$(printf '%q analyze %q' "$root/build/release/frameowl" "$page")"

jq -r --argjson limit "$limit" '.results | map(.median * 1000) |
  "systrace: analyze \(.[1] | round) ms, md5sum \(.[0] | round) ms: \(.[1] / .[0] * 100 | round / 100) times (limit \($limit))"
  ' "$times"
jq -e --argjson limit "$limit" '.results[1].median <= $limit * .results[0].median' "$times" >/dev/null

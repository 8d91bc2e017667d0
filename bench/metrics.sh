#!/usr/bin/env bash
# 50,000 events of a simulated iPhone through engine and projector: P95 under 10 us, and at most 8 MiB more memory.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
cmake --build "$root/build/release" --target metrics_bench >&2

scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
"$root/build/release/metrics_bench" capture "$scratch/events"
"$root/build/release/metrics_bench" derive "$scratch/events" | awk '{
  printf "metrics: %d events, each with its share of a tick: median %.2f us, P95 %.2f us (limit 10); ", $1, $2, $3
  printf "a tick of %.0f values %.1f us; %.2f MiB more memory (limit 8)\n", $6, $4, $5
  exit !($1 == 50000 && $3 < 10 && $5 <= 8 && $6 >= 66)
}'

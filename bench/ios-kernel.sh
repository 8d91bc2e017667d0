#!/usr/bin/env bash
# Takes a million records a second of an iPhone's kernel trace to incidents. Fails above half a core, or if memory grows.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
seconds=${1:-40}
cmake --build "$root/build/release" --target ios_kernel_bench >&2
result=$("$root/build/release/ios_kernel_bench" "$seconds" 1000000)
read -r cores incidents half_way at_end <<<"$result"
awk -v cores="$cores" -v incidents="$incidents" -v half="$half_way" -v end="$at_end" -v seconds="$seconds" 'BEGIN {
  printf "iPhone kernel trace, a million records a second: %.2f of a core; %d incidents in %d s; %d MiB half way, %d MiB at the end\n",
    cores, incidents, seconds, half, end
  exit cores >= 0.5 || end > 1.1 * half || incidents < seconds - 2
}'

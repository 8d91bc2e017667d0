#!/usr/bin/env bash
# Decodes a real iPhone's graphics stream with Frameowl and with appium-ios-device. Fails under 10 times as fast.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
capture="$root/../shared/captures/ios/dtx/opengl-stream-ios15.bin"
if [[ ! -f $capture ]]; then
  echo "Skipped: the iPhone benchmark needs the real captures in ../shared." >&2
  exit 0
fi
# shellcheck source=tests/sim/ios_peers/install.sh
source "$root/tests/sim/ios_peers/install.sh"
SKIP_CODE=0 install_ios_peers
cmake --build "$root/build/release" --target ios_decode_bench >&2

scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
# The capture ends within its eighth message; the four whole samples take the last 3281 bytes before that.
head -c 11093 "$capture" >"$scratch/whole stream"
tail -c 3281 "$scratch/whole stream" >"$scratch/samples alone"

for name in "whole stream" "samples alone"; do
  read -r ours our_fps < <("$root/build/release/ios_decode_bench" "$scratch/$name" 5000)
  read -r theirs their_fps < <(node "$root/bench/ios/appium_decode.cjs" "$scratch/$name" 1000)
  if [[ $our_fps != 170 || $their_fps != 170 ]]; then
    echo "The FPS of the samples should add up to 170, not $our_fps and $their_fps." >&2
    exit 1
  fi
  awk -v name="$name" -v ours="$ours" -v theirs="$theirs" 'BEGIN {
    printf "iPhone graphics, %s: %.1f us; appium-ios-device %.1f us; %.1f times as fast\n", name, ours, theirs, theirs / ours
    exit theirs / ours < 10
  }'
done

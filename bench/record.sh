#!/usr/bin/env bash
# What `record` costs the host, what kill -9 and a full disk lose, and eight simulated hours. Fails if a target is missed.
set -euo pipefail
cd "$(dirname "$0")/.."
cmake --build build/release --target record_bench >&2
work=build/bench/record
rm -rf $work && mkdir -p $work
missed=0

build/release/frameowl-sim ios --os 26 >$work/addresses &
trap 'kill $! 2>/dev/null || true' EXIT
until [[ -s $work/addresses ]]; do
  kill -0 $! 2>/dev/null || { echo "record: the simulator ended before it was ready" >&2 && exit 1; }
  sleep 0.1
done
USBMUXD_SOCKET_ADDRESS="$(head -n 1 $work/addresses)"
export USBMUXD_SOCKET_ADDRESS FRAMEOWL_HOME=$work/home
# A port that was free a moment ago, so that this computer's own adb server is left alone.
ANDROID_ADB_SERVER_PORT="$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')"
export ANDROID_ADB_SERVER_PORT FRAMEOWL_START_ADB=0
unset ADB_SERVER_SOCKET ANDROID_ADB_SERVER_ADDRESS ANDROID_SERIAL
record=(build/release/frameowl record --app com.example.owl --force)

env time --format='[%U, %S, %e, %M]' --output=$work/cost "${record[@]}" --duration 30s -o $work/live.frameowl &>/dev/null
jq -r '"record: live, \((.[0] + .[1]) / .[2] * 1e4 | round / 100)% of a core (limit 2) and \(.[3] * 1024 / 1e6 | round) MB (limit 40)"' $work/cost
jq -e '(.[0] + .[1]) / .[2] < 0.02 and .[3] * 1024 < 40e6' $work/cost >/dev/null || missed=1

build/release/record_bench kills $work/ended "${record[@]}" -o || missed=1
build/release/record_bench hours $work/hours.frameowl || missed=1
exit "$missed"

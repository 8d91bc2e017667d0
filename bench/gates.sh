#!/usr/bin/env bash
# 10,000 simulated runs under random faults. Fails if check or compare misjudges one.
set -euo pipefail
cd "$(dirname "$0")/.."
cmake --build build/release --target gates_bench >&2
work=build/bench/gates
rm -rf $work && mkdir -p $work
FRAMEOWL_HOME=$work/home build/release/gates_bench $work/run.frameowl 10000

#!/usr/bin/env bash
# The .deb and `cmake --install` must give a program that works away from the checkout.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
cd "$work"

cpack --config "$root/build/release/CPackConfig.cmake" -B packages >/dev/null
dpkg-deb --field packages/*.deb Depends | grep -q libarchive
dpkg-deb --extract packages/*.deb deb
cmake --install "$root/build/release" --prefix installed >/dev/null

for prefix in deb/usr installed; do
  "$prefix/bin/frameowl" analyze "$prefix/share/doc/frameowl/examples/scroll.perfetto-trace" --html report.html >summary
  grep -q 'Where the time was lost' summary
  grep -q 'com.example.owl' report.html
done
echo "package: the installed program runs"

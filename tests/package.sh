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

# completes PREFIX TYPED EXPECTED
completes() {
  [[ $(bash -c 'source "$1"; read -ra COMP_WORDS <<<"frameowl $2"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _frameowl; echo "${COMPREPLY[*]}"' - "$1/share/bash-completion/completions/frameowl" "$2") == "$3" ]]
}

demo_lists_both_phones() {
  local url status=0
  exec 3< <(FRAMEOWL_HOME="$work/home" exec "$1/bin/frameowl" demo --no-open --port 0)
  read -r url <&3
  node -e 'const url = new URL(process.argv[1]);
    url.pathname = "/api/phones";
    fetch(url).then((reply) => reply.text()).then((text) => process.exit(/"ios"/.test(text) && /"android"/.test(text) ? 0 : 1))' \
    "$url" || status=1
  kill $! && wait $!
  return "$status"
}

for prefix in deb/usr installed; do
  "$prefix/bin/frameowl" analyze "$prefix/share/doc/frameowl/examples/scroll.perfetto-trace" --html report.html >summary
  grep -q 'Where the time was lost' summary
  grep -q 'com.example.owl' report.html
  grep -q '^.SH "record"' "$prefix/share/man/man1/frameowl.1"
  completes "$prefix" 'rec' record
  completes "$prefix" 'config li' lint
  completes "$prefix" 'config lint a.cfg --fi' --fix
  demo_lists_both_phones "$prefix"
done
echo "package: the installed program runs"

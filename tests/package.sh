#!/usr/bin/env bash
# `cmake --install`, and on Linux each package of build/dist, must give a program that works away from the checkout.
set -euo pipefail
root="$(cd "$(dirname "$0")/.." && pwd)"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
cd "$work"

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

check_installation() {
  "$1/bin/frameowl" analyze "$1/share/doc/frameowl/examples/scroll.perfetto-trace" --html report.html >summary
  grep -q 'Where the time was lost' summary
  grep -q 'com.example.owl' report.html
  grep -q '^.SH "record"' "$1/share/man/man1/frameowl.1"
  completes "$1" 'rec' record
  completes "$1" 'config li' lint
  completes "$1" 'config lint a.cfg --fi' --fix
  demo_lists_both_phones "$1"
}

needs_only_glibc() {
  local needed
  needed="$(objdump -p "$@" | awk '$1 == "NEEDED" { print $2 }')"
  [[ $needed == *libc.so* ]] && ! grep -vE '^(libc|libm|ld-linux.*)\.so' <<<"$needed"
}

check_wheel() {
  python3 -m venv environment
  environment/bin/pip install --quiet --no-index --no-deps "$root"/build/dist/*linux*.whl
  cmp environment/bin/frameowl tarball/bin/frameowl
  demo_lists_both_phones environment
  # The module alone, since the package needs pandas. Its environment is not on PATH.
  environment/bin/python -c 'import importlib.metadata, runpy, sys
program = runpy.run_path(sys.argv[1])["find"]()
assert program == sys.prefix + "/bin/frameowl", program
assert importlib.metadata.version("frameowl") == sys.argv[2]' \
    environment/lib/*/site-packages/frameowl/program.py "$(tarball/bin/frameowl --version | grep -o '[0-9.]*$')"
}

cmake --install "$root/build/release" --prefix installed >/dev/null
check_installation installed
if [[ $(uname) == Linux ]]; then
  dpkg-deb --extract "$root"/build/dist/*.deb deb
  check_installation deb/usr
  mkdir tarball && tar -xf "$root"/build/dist/*linux*.tar.gz -C tarball --strip-components 1
  check_installation tarball
  needs_only_glibc tarball/bin/*
  check_wheel
  for notices in {deb/usr,tarball}/share/doc/frameowl environment/lib/*/site-packages/frameowl-*/licenses; do
    for library in boost duktape lwip openssl plist re2 zstd; do grep -rqi copyright "$notices/licences/$library"; done
  done
fi
echo "package: the installed program runs"

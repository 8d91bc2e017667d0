#!/usr/bin/env bash
# To be sourced. install_ios_peers puts the npm clients, and a Node that can run them, into build/ios-peers.
peers_source="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"
peers="${peers_source%/tests/*}/build/ios-peers"

skip() {
  echo "Skipped: $1" >&2
  if [[ ${CI:-} == true ]]; then exit 1; fi
  exit "${SKIP_CODE:-77}"
}

install_ios_peers() {
  export PATH="$peers/node/bin:$PATH" NODE_PATH="$peers/node_modules"
  if ! node -e 'process.exit(process.features.require_module ? 0 : 1)' 2>/dev/null; then
    command -v micromamba >/dev/null || skip "the clients need Node 20.19 or later. Install it, or micromamba."
    micromamba create --quiet --yes --prefix "$peers/node" --override-channels --channel conda-forge nodejs=22 >&2
    hash -r
  fi
  if cmp -s "$peers_source/package-lock.json" "$peers/installed.json"; then return; fi
  mkdir -p "$peers"
  cp "$peers_source"/package{,-lock}.json "$peers"
  npm ci --prefix "$peers" --ignore-scripts --omit=optional --no-audit --no-fund --loglevel=error >&2
  cp "$peers_source/package-lock.json" "$peers/installed.json"
}

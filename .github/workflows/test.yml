name: test
on: [push, pull_request]
permissions:
  contents: read

jobs:
  # Also makes the packages, those for Windows too. They need no later glibc than this container's.
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 120
    env:
      CCACHE_DIR: /ccache
    steps:
      - run: apt-get update && apt-get install --yes bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: /ccache
          key: linux-${{ github.sha }}
          restore-keys: linux-
      - run: .ci/run
      - name: Install from the git URL
        run: |
          python3 -m venv /environment
          /environment/bin/pip install "git+file://$PWD"
          /environment/bin/python -c 'import frameowl; assert len(frameowl.frames("examples/scroll.perfetto-trace"))'
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/dist
          if-no-files-found: error

  macos:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - run: echo "CCACHE_DIR=$HOME/ccache" >>"$GITHUB_ENV"
      - uses: actions/cache@v4
        with:
          path: ~/ccache
          key: ${{ matrix.os }}-sha-${{ github.sha }}
          restore-keys: ${{ matrix.os }}-sha-
      - run: ./dev test

  windows:
    needs: linux
    runs-on: windows-2025
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: build/dist
      - run: unzip -q build/dist/*windows*.zip -d build/unpacked && tests/windows.sh build/unpacked/*
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: |
          pip install build/dist/*win_amd64.whl
          python -c 'import frameowl; assert len(frameowl.frames("examples/scroll.perfetto-trace"))'

  release:
    if: github.ref_type == 'tag'
    needs: [linux, macos, windows]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: sha256sum --check SHA256SUMS
      - run: gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md."
      - run: gh release upload "$GITHUB_REF_NAME" --clobber frameowl* SHA256SUMS

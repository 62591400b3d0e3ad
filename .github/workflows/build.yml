name: Test, build and release

on:
  push:
    branches: [main]
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      # The tests run Debian 12's GNOME Shell, KWin and sway.
      image: python:3.11-bookworm
      options: --init --shm-size 1g
    steps:
      - uses: actions/checkout@v6
      - run: bash .ci/run

  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: packaging/build_for_old_linux.sh
      - name: Run it on Debian 11, which has glibc 2.31
        run: docker run --rm -v "$PWD/dist:/dist" debian:11 /dist/snakesaver bench --games 2
      - name: Play, install, report the status and uninstall
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq libxcursor1 libxi6 libxrandr2 libxss1 xvfb
          build/old-linux/bin/python -m pip install -q pillow
          xvfb-run -a build/old-linux/bin/python packaging/try_build.py
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: dist/snakesaver-*.tar.gz
          if-no-files-found: error

  windows-and-macos:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install -e ".[dev]" pillow
      # The desktop tests drive Linux desktops, and the check job runs them.
      - run: python -m pytest --ignore tests/desktop
      - run: python packaging/build.py
      - name: Play, install, report the status and uninstall
        run: python packaging/try_build.py
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: |
            dist/snakesaver-*.tar.gz
            dist/snakesaver-*.zip
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [check, linux, windows-and-macos]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - name: Check that the tag is the program's version
        run: test "$GITHUB_REF_NAME" = "v$(python3 -c 'import snakesaver; print(snakesaver.__version__)')"
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Write the checksums
        working-directory: dist
        run: sha256sum snakesaver-* > SHA256SUMS
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: >-
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag
          --title "Snakesaver ${GITHUB_REF_NAME#v}" --notes-file CHANGELOG.md

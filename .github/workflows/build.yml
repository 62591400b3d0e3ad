name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, so that the executable runs on the most systems.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Check, build and test
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Test and build
        if: runner.os != 'Linux'
        shell: bash
        run: |
          python -m pip install -e ".[dev]"
          python -m pytest
          python packaging/build.py
      # An artifact keeps neither links nor the permission to run; a tar file does.
      - name: Pack
        if: runner.os != 'Windows'
        working-directory: dist
        run: tar czf "snakesaver-$RUNNER_OS.tar.gz" ${{ runner.os == 'macOS' && 'Snakesaver.app' || 'snakesaver' }}
      - uses: actions/upload-artifact@v4
        with:
          name: snakesaver-${{ runner.os }}
          path: |
            dist/*.tar.gz
            dist/*.scr
          if-no-files-found: error

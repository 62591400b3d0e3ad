#!/usr/bin/env bash
# Build dist/Snakesaver.scr on Linux. Needs wine, xvfb-run, micromamba and pip.
set -euo pipefail
cd "$(dirname "$0")/.."
python=$PWD/build/wine/python
export WINEPREFIX=$PWD/build/wine/prefix WINEDEBUG=-all
export WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d"
export WINEPATH="Z:$python;Z:$python/Library/bin"

# Python 3.12 crashes PyInstaller under Wine 8.
[ -e "$python/python.exe" ] ||
    micromamba create -qy -p "$python" --platform win-64 -c conda-forge python=3.11
mapfile -t needs < <(python3 -c "import tomllib
print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')")
python3 -m pip install -q --upgrade --target "$python/Lib/site-packages" --platform win_amd64 \
    --python-version 3.11 --only-binary=:all: "${needs[@]}" pyinstaller pefile pywin32-ctypes

# Wine's Python cannot start with its output sent to a file, so it goes through a pipe.
xvfb-run -a bash -c "wineboot -i && wine winecfg -v win10 &&
    wine '$python/python.exe' packaging/build.py && wineserver -w" </dev/null 2>&1 | cat

#!/usr/bin/env bash
# Build dist/snakesaver as a release does, so that it runs on glibc 2.31. Needs micromamba and binutils.
set -euo pipefail
cd "$(dirname "$0")/.."
newest_allowed=2.31
python=$PWD/build/old-linux

# conda-forge builds Python and its libraries for old systems, whatever system this is.
[ -e "$python/bin/python" ] || micromamba create -qy -p "$python" -c conda-forge python=3.11 pip
"$python/bin/python" -m pip install -q ".[package]"
LD_LIBRARY_PATH=$python/lib "$python/bin/python" packaging/build.py

# Installing into an empty home unpacks every library that is bundled.
home=$(mktemp -d)
trap 'rm -r "$home"' EXIT
env -i HOME="$home" dist/snakesaver install >/dev/null
needed=$(find "$home" -type f \( -name '*.so*' -o -name snakesaver \) -exec objdump -T {} + |
    grep -oP 'GLIBC_\K[0-9.]+' | sort -V | tail -n 1)
echo "It needs glibc $needed; the limit is $newest_allowed."
printf '%s\n' "$needed" "$newest_allowed" | sort -V --check=quiet

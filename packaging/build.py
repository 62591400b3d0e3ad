"""Build this system's executable into dist/: python packaging/build.py"""

import sys
from pathlib import Path

import PyInstaller.__main__

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"

PyInstaller.__main__.run(
    [
        str(ROOT / "packaging" / "snakesaver.spec"),
        *("--noconfirm", "--clean", "--log-level", "WARN"),
        *("--distpath", str(DIST), "--workpath", str(ROOT / "build" / sys.platform)),
    ]
)
built = DIST / {"win32": "Snakesaver.scr", "darwin": "Snakesaver.app"}.get(
    sys.platform, "snakesaver"
)
if sys.platform == "win32":
    built.with_suffix(".exe").replace(built)
print(f"Built {built}")

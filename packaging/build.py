"""Build this system's executable, and an archive of it for a release, into dist/.

Run: python packaging/build.py
"""

import os
import platform
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import PyInstaller.__main__

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
WORK = ROOT / "build" / sys.platform
NOTICES = DIST / "NOTICES.txt"  # The spec writes it.


def build() -> Path:
    """Return the path of the executable."""
    # Its cache is otherwise the user's, which a build of another checkout may empty meanwhile.
    os.environ["PYINSTALLER_CONFIG_DIR"] = str(WORK / "cache")
    PyInstaller.__main__.run(
        [
            str(ROOT / "packaging" / "snakesaver.spec"),
            *("--noconfirm", "--clean", "--log-level", "WARN"),
            *("--distpath", str(DIST), "--workpath", str(WORK)),
        ]
    )
    if sys.platform == "win32":
        return (DIST / "Snakesaver.exe").replace(DIST / "Snakesaver.scr")
    return DIST / ("Snakesaver.app" if sys.platform == "darwin" else "snakesaver")


def check(executable: Path) -> None:
    """Exit unless the executable runs a command, with its worker processes."""
    if sys.platform == "darwin":
        executable /= "Contents/MacOS/snakesaver"
    command = [executable, "bench", "--games=2", "--strategy=cycle", "--json"]
    run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=300)
    if run.returncode:
        sys.exit(f"{executable} does not run:\n{run.stderr.decode(errors='replace')}")


def pack(executable: Path) -> Path:
    """Return the path of the archive. A tar file keeps links and the permission to run."""
    if sys.platform == "win32":
        path = DIST / "snakesaver-windows.zip"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for file in (executable, NOTICES):
                archive.write(file, file.name)
        return path
    system = "macos" if sys.platform == "darwin" else sys.platform
    path = DIST / f"snakesaver-{system}-{platform.machine()}.tar.gz"
    with tarfile.open(path, "w:gz") as archive:
        for file in (executable, NOTICES):
            archive.add(file, file.name)
    return path


if __name__ == "__main__":
    built = build()
    check(built)
    print(f"Built {built} and {pack(built)}")

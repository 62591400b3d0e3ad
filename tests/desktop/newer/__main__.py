"""What `run` starts inside Debian 13."""

import argparse
import subprocess
import sys

from tests.desktop.newer import machine

ROWS = "Gnome48", "KWin6", "Cinnamon", "Hyprland"
EMULATED = "Hyprland"


def main():
    parser = argparse.ArgumentParser(prog="tests/desktop/newer/run")
    parser.add_argument("--executable", help="a path within the checkout")
    parser.add_argument("--only", help="the promises with these words in their names")
    parser.add_argument("rows", nargs="*", choices=ROWS)
    options = vars(parser.parse_args())
    rows = options.pop("rows") or ROWS
    flags = [f"--{name}={value}" for name, value in options.items() if value]
    failed = False
    for row in rows:
        test = ["python", "-m", "tests.desktop.conformance", *flags, f"{__package__}.rows:{row}"]
        if row == EMULATED:
            failed |= bool(machine.run(["env", "SNAKESAVER_PATIENCE=120", *test]))
        else:
            failed |= bool(subprocess.call(test))
    sys.exit(failed)


main()

"""Try the saver's promises on real desktops, and print the table of them.

python -m tests.desktop.conformance [--executable PATH] [DESKTOP | MODULE:CLASS]...
"""

import argparse
import pkgutil
import sys
import time
import traceback

import snakesaver.desktop  # noqa: F401 (it keeps pygame from greeting on stdout)
from tests.benchmarks.meters import print_row
from tests.desktop.harness import FROM_SOURCE, private_home
from tests.desktop.promises import PROMISES, User
from tests.desktop.rows import ROWS

KEPT, UNTRIED = "yes", "untried"


def try_promises(row, program, promises=PROMISES):
    """Return for each promise KEPT, UNTRIED or the traceback of its failure."""
    results = dict.fromkeys(promises, UNTRIED)
    with row() as desktop:
        user = User(desktop, program)
        for name in results:
            if name not in desktop.untried:
                try:
                    PROMISES[name](user)
                    results[name] = KEPT
                except Exception:
                    results[name] = traceback.format_exc()
                    print(f"{row.__name__}: {results[name]}", file=sys.stderr)
                    if KEPT not in results.values():  # Nothing works, so the rest would only wait.
                        break
    return results


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--executable")
    parser.add_argument("--only", default="", help="the promises with these words in their names")
    parser.add_argument("desktops", nargs="*", default=list(ROWS))
    args, all_kept = parser.parse_args(), True
    program = [args.executable] if args.executable else FROM_SOURCE
    promises = [name for name in PROMISES if args.only in name]
    print_row("Desktop", *promises, "Seconds", heading=True)
    for name in args.desktops:
        began = time.monotonic()
        with private_home():
            results = try_promises(ROWS.get(name) or pkgutil.resolve_name(name), program, promises)
        marks = [mark if mark in (KEPT, UNTRIED) else "NO" for mark in results.values()]
        print_row(name.rpartition(":")[2], *marks, round(time.monotonic() - began))
        all_kept &= "NO" not in marks
    sys.exit(not all_kept)


if __name__ == "__main__":
    main()

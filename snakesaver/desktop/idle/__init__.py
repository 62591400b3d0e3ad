"""`snakesaver idle`: start the saver when the desktop is idle. Nothing here imports pygame."""

import sys
from argparse import Namespace

from snakesaver.errors import UserError


def main(args: Namespace) -> int:
    if sys.platform == "win32":
        raise UserError("Windows starts the screensaver itself; run `snakesaver install`")
    else:  # noqa: RET506 (the type checker skips only a branch)
        from snakesaver.desktop.idle.watcher import watch_this_login

        watch_this_login(args.after)
        return 0

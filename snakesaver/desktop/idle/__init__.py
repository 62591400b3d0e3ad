"""`snakesaver idle`: start the saver when the desktop is idle. Nothing here imports pygame."""

import sys
from argparse import Namespace

from snakesaver.errors import UserError


def main(args: Namespace) -> int:
    if sys.platform == "win32":
        raise UserError("Windows starts the screensaver itself; run `snakesaver install`")
    raise UserError("idle has no source for this desktop")

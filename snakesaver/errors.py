"""The one kind of failure that is the user's to mend."""

import sys


class UserError(Exception):
    """Shown as one plain line on stderr, with exit status 2."""


def complain(message: object) -> None:
    print(f"snakesaver: {message}", file=sys.stderr)

"""The one kind of failure that is the user's to mend."""


class UserError(Exception):
    """Shown as one plain line on stderr, with exit status 2."""

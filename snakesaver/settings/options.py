"""The options that other packages register, each with one line that describes it.

Each function imports its package only when called. Loading the settings then costs no more than
the lines in the file need, which keeps `snakesaver idle` small and the saver's start quick.
"""

from pathlib import Path

ROTATE = "rotate"

Options = dict[str, str]


def strategies() -> Options:
    """Return the ways to play the solo scene, the good ones first."""
    from snakesaver.solo.players import PLAYERS

    return {
        "auto": "Search plays, and Cycle takes over after a loss",
        **dict.fromkeys(reversed(PLAYERS), ""),
    }


def levels() -> Options:
    """Return the levels that need no file."""
    return {ROTATE: "Open boards and fresh walls by turns", "open": "No walls"}


def rules() -> Options:
    """Return the arena's sets of rules."""
    names = ("standard", "royale", "wrapped", "constrictor")
    return {ROTATE: "Other rules for each match", **dict.fromkeys(names, "")}


def bots() -> Options:
    """Return the arena's own bots, the good ones first."""
    from snakesaver.arena.bots import BOTS

    return dict.fromkeys(BOTS, "")


def themes(folder: Path | None = None) -> Options:
    """Return the shipped themes, then those in `folder`. A picture describes each."""
    from snakesaver.settings.table import THEMES

    return dict.fromkeys(THEMES, "")

"""The options that other packages register, each with one line that describes it.

Each function imports its package only when called. Loading the settings then costs no more than
the lines in the file need, which keeps `snakesaver idle` small and the saver's start quick.
"""

from pathlib import Path

ROTATE, AUTO = "rotate", "auto"

Options = dict[str, str]
Picked = str | tuple[str, ...]  # One option, or several to rotate among.


def favourites(value: Picked) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else value


def strategies() -> Options:
    """Return the ways to play the solo scene, the good ones first."""
    from snakesaver.solo.strategies import STRATEGIES

    return STRATEGIES


def levels() -> Options:
    """Return the levels that need no file."""
    from snakesaver.grid.levels import FAMILIES

    families = {name: family.description for name, family in FAMILIES.items()}
    return {
        ROTATE: "Two games in three have new walls",
        "open": "A board with no walls",
        **families,
    }


def rules() -> Options:
    """Return the arena's sets of rules."""
    from snakesaver.arena.rulesets import RULES

    described = {name: ruleset.description for name, ruleset in RULES.items()}
    return {ROTATE: "Each match has the next of these", **described}


def bots() -> Options:
    """Return the arena's own bots, the good ones first."""
    from snakesaver.arena.bots import listing

    return listing()


def themes(folder: Path | None = None) -> Options:
    """Return the shipped themes, then those in `folder`. A picture describes each."""
    from snakesaver.settings.themes import theme_names

    return {ROTATE: "Another dark theme for each game", **dict.fromkeys(theme_names(folder), "")}

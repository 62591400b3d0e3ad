"""The bots by name. Adding one is one line here."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from snakesaver.arena.bots import evolved, simple
from snakesaver.arena.bots.base import Bot, Entrant
from snakesaver.arena.bots.futures import Futures
from snakesaver.arena.evolution.genome_file import read_genome
from snakesaver.errors import UserError

BOTS: dict[str, Callable[[], Bot]] = {
    "futures": Futures,
    "hungry": partial(simple.PolicyBot, simple.hungry),
    "tail": partial(simple.PolicyBot, simple.tail),
    "cautious": partial(simple.PolicyBot, simple.cautious),
    "hunter": partial(simple.PolicyBot, simple.hunter),
    "evolved": evolved.shipped_champion,
}


def find_entrant(word: str) -> Entrant:
    """A bot by its name, or by the path of a genome file, which then gives it its name."""
    if (name := word.lower()) in BOTS:
        return Entrant(name, BOTS[name])
    # Unlike Path's, these two do not raise for an unknown user or an impossible name.
    path = Path(os.path.expanduser(word))  # noqa: PTH111
    if not os.path.isfile(path) and not re.search(r"[./\\]", word):  # noqa: PTH113
        raise UserError(f"{word!r} is not a bot: choose from {', '.join(BOTS)}, or a genome file")
    if "\0" in word:
        raise UserError(f"{word!r} is not a possible name for a file")
    return evolved.genome_entrant(path.stem, read_genome(path))


def line_up(words: Iterable[str]) -> list[Entrant]:
    """Entrants with distinct names: a second `hungry` is `hungry#2`."""
    entrants = []
    seen: Counter[str] = Counter()
    for name, make in map(find_entrant, words):
        seen[name] += 1
        entrants.append(Entrant(name if seen[name] == 1 else f"{name}#{seen[name]}", make))
    return entrants

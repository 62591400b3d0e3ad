"""The bots by name. Adding one is one line here."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from snakesaver.arena.bots import evolved, simple
from snakesaver.arena.bots.base import Entrant
from snakesaver.arena.bots.futures import Futures
from snakesaver.arena.bots.remote import remote_entrant
from snakesaver.arena.genomes.file import read_genome
from snakesaver.errors import UserError

BOTS = {
    entrant.name: entrant
    for entrant in (
        Entrant("futures", Futures, "Searches many turns ahead; the strongest", searches=True),
        Entrant("evolved", evolved.shipped_champion, "Bred by evolution; fights for territory"),
        simple.entrant(simple.hunter, "Goes for shorter snakes, and shuts rivals in"),
        simple.entrant(simple.cautious, "Eats only the food that it can reach first"),
        simple.entrant(simple.hungry, "Always goes for the nearest food"),
        simple.entrant(simple.tail, "Chases its own tail, and eats only when starving"),
    )
}
LEADER = "leader"  # The evolution scene's.


def listing() -> dict[str, str]:
    """Return the description of each bot that can be entered by name."""
    entrants = list(BOTS.values())
    with suppress(UserError):
        entrants.append(_live_leader())
    return {entrant.name: entrant.description for entrant in entrants}


def is_address(word: str) -> bool:
    """Return whether a word names a remote snake, rather than a bot or a genome file."""
    return word.lower().startswith(("http://", "https://"))


def find_entrant(word: str) -> Entrant:
    """Return the entrant for a bot's name, a server's address or the path of a genome file."""
    if is_address(word):
        return remote_entrant(word)
    if (name := word.lower()) in BOTS:
        return BOTS[name]
    if name == LEADER:
        return _live_leader()
    # Unlike Path's, these two do not raise for an unknown user or an impossible name.
    path = Path(os.path.expanduser(word))  # noqa: PTH111
    if not os.path.isfile(path) and not re.search(r"[./\\]", word):  # noqa: PTH113
        choices = f"{', '.join(BOTS)}, {LEADER}, a genome file or an http:// address"
        raise UserError(f"{word!r} is not a bot: choose from {choices}")
    if "\0" in word:
        raise UserError(f"{word!r} is not a possible name for a file")
    return evolved.genome_entrant(path.stem, read_genome(path))


def line_up(words: Iterable[str]) -> list[Entrant]:
    """Return entrants with distinct names: a second `hungry` is `hungry#2`."""
    entrants = []
    seen: Counter[str] = Counter()
    for entrant in map(find_entrant, words):
        seen[entrant.name] += 1
        suffix = f"#{seen[entrant.name]}" if seen[entrant.name] > 1 else ""
        entrants.append(entrant._replace(name=entrant.name + suffix))
    return entrants


def _live_leader() -> Entrant:
    from snakesaver.arena.evolution import saves  # Which needs the bots here as its predators.

    folder = saves.live_folder()
    population, problems, _ = saves.load(folder, repair=False)
    if population is None:
        cause = f"no save in {folder} can be read" if problems else "watch --scene evolution first"
        raise UserError(f"there is no {LEADER} yet: {cause}")
    entrant = evolved.genome_entrant(LEADER, population.contenders[0].genome)
    return entrant._replace(description="The best that your evolution scene has bred")

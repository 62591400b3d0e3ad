"""The bots by name. Adding one is one line here."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from snakesaver.arena.bots import simple
from snakesaver.arena.bots.base import Bot, Entrant
from snakesaver.arena.bots.futures import Futures
from snakesaver.errors import UserError

BOTS: dict[str, Callable[[], Bot]] = {
    "futures": Futures,
    "hungry": partial(simple.PolicyBot, simple.hungry),
    "tail": partial(simple.PolicyBot, simple.tail),
    "cautious": partial(simple.PolicyBot, simple.cautious),
    "hunter": partial(simple.PolicyBot, simple.hunter),
}


def find_entrant(word: str) -> Entrant:
    name = word.lower()
    if name not in BOTS:
        raise UserError(f"{word!r} is not a bot: choose from {', '.join(BOTS)}")
    return Entrant(name, BOTS[name])


def line_up(words: Iterable[str]) -> list[Entrant]:
    """Entrants with distinct names: a second `hungry` is `hungry#2`."""
    entrants = []
    seen: Counter[str] = Counter()
    for name, make in map(find_entrant, words):
        seen[name] += 1
        entrants.append(Entrant(name if seen[name] == 1 else f"{name}#{seen[name]}", make))
    return entrants

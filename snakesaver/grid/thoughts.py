"""A player's account of one decision, as plain data: a sentence, and the figures that show it."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple


class Tone(Enum):
    PLAIN = auto()
    CHOSEN = auto()
    DOUBTED = auto()
    REFUSED = auto()


class Wave(NamedTuple):
    """A breadth-first search: the masks of the cells that it reaches on each step."""

    layers: Sequence[int]
    tone: Tone = Tone.PLAIN
    counts: bool = False  # Each cell shows the number of its layer, from 1.
    moves_tail: bool = False  # The tail leaves a cell for each layer.


class Territories(NamedTuple):
    """Waves that race each other, by seat."""

    layers: dict[int, Sequence[int]]


class Arrows(NamedTuple):
    exits: Sequence[Sequence[int]]  # By cell: the neighbours that it may move to.


class Line(NamedTuple):
    cells: Sequence[int]
    tone: Tone = Tone.PLAIN


class Loop(NamedTuple):
    """A line whose last cell leads back to its first."""

    cells: Sequence[int]


class Fan(NamedTuple):
    """Up to three lines that are drawn together, side by side."""

    lines: Sequence[Line]


class Ghost(NamedTuple):
    """The snake as it would be if it took `route`, and ate at its end."""

    route: Sequence[int]
    tone: Tone = Tone.PLAIN


class Crosses(NamedTuple):
    cells: Sequence[int]


class Label(NamedTuple):
    cell: int
    words: str
    tone: Tone | int = Tone.PLAIN  # Or a seat, for that snake's colour.


Figure = Wave | Territories | Arrows | Line | Loop | Fan | Ghost | Crosses | Label


class Clause(NamedTuple):
    """Part of the sentence, and the figures that play, one after another, while it is read."""

    words: str
    figures: Sequence[Figure]
    wipes: tuple[type[Figure], ...] = ()  # The kinds of earlier figure that go as it begins.


class Thought(NamedTuple):
    kind: str  # No kind is shown twice running, unless it is asked for.
    surprise: float  # From 0 to 1. A thought with little is shown only if it is asked for.
    clauses: Sequence[Clause]

    @property
    def sentence(self) -> str:
        return " ".join(clause.words for clause in self.clauses if clause.words)


# It works out its thought only when it is called.
Why = Callable[[], Thought | None]


def nothing_decided() -> None:
    """The `Why` of a step that only follows an earlier decision."""

"""`search` thinks in two waves: one to the food, and one from there to its tail."""

from collections.abc import Sequence

from snakesaver.grid.streets import Streets
from snakesaver.grid.thoughts import Arrows, Clause, Figure, Ghost, Label, Line, Thought, Tone, Wave
from snakesaver.solo.game import Position
from snakesaver.wording import counted

LONG_WAY = 4  # Steps beyond the straight line.
FINDING = Arrows, Wave, Line, Label


def no_route(
    position: Position, streets: Streets | None, wave: list[int], stall: Sequence[int]
) -> Thought:
    way = "No one-way street" if streets else "No way"
    found = [*_search(streets, wave), Label(position.food, "no way here", Tone.REFUSED)]
    clauses = [Clause(f"{way} leads to the food yet,", found), _waiting(position, stall)]
    surprise = min(0.7, sum(wave).bit_count() / 25)
    return Thought("no route", 0 if position.food in stall else surprise, clauses)


def unsafe_route(
    position: Position,
    streets: Streets | None,
    wave: list[int],
    route: list[int],
    tail_wave: list[int],
    stall: Sequence[int],
) -> Thought:
    tail = Label(_tail_after(position, route), "tail out of reach", Tone.REFUSED)
    eating = "but eating that way" if stall[0] == position.food else "but eating now"
    clauses = [
        _finding(position, streets, wave, route),
        Clause(eating, [Ghost(route)], wipes=FINDING),
        Clause("would cut me off from my tail,", [Wave(tail_wave, Tone.REFUSED), tail]),
        _waiting(position, stall),
    ]
    surprise = min(1, 0.7 + len(route) / 20)
    return Thought("refusal", 0 if position.food in stall else surprise, clauses)


def safe_route(
    position: Position,
    streets: Streets | None,
    wave: list[int],
    route: list[int],
    tail_wave: list[int],
) -> Thought:
    finding, eating = _finding(position, streets, wave, route), [Ghost(route, Tone.CHOSEN)]
    if position.free.bit_count() == 1:
        last = Clause("and it fills the board.", eating, wipes=FINDING)
        return Thought("last food", 0, [finding, last])
    tail = Label(_tail_after(position, route), "tail in reach", Tone.CHOSEN)
    clauses = [
        finding,
        Clause("and after eating", eating, wipes=FINDING),
        Clause("I can still reach my tail.", [Wave(tail_wave, Tone.CHOSEN), tail]),
    ]
    detour = len(route) - position.board.distance(position.body[0], position.food)
    if squeezed := len(set(route) & set(position.body)):
        return Thought("squeeze", min(0.9, 0.5 + squeezed / 10), clauses)
    if detour >= LONG_WAY:
        return Thought("long way", min(0.8, 0.2 + detour / 25), clauses)
    return Thought("safe route", min(0.3, len(route) / 50), clauses)


def _search(streets: Streets | None, wave: list[int]) -> list[Figure]:
    spreading = Wave(wave, counts=True, moves_tail=True)
    return [Arrows(streets.exits), spreading] if streets else [spreading]


def _finding(
    position: Position, streets: Streets | None, wave: list[int], route: list[int]
) -> Clause:
    steps = counted(len(route), "step")
    figures = [*_search(streets, wave), Line([position.body[0], *route]), Label(route[-1], steps)]
    opening = "The"
    if streets:
        opening = "By one-way streets the"
    elif not set(route).isdisjoint(position.body):
        opening = "As my tail moves on, the"
    return Clause(f"{opening} food is {steps} away,", figures)


def _waiting(position: Position, stall: Sequence[int]) -> Clause:
    line = Line([position.body[0], *stall], Tone.DOUBTED)
    if stall[0] == position.food:
        return Clause("so I leave the streets and eat.", [line], wipes=(Arrows, Ghost, Wave, Label))
    return Clause("so I play for time.", [line], wipes=(Arrows,))


def _tail_after(position: Position, route: list[int]) -> int:
    return [*reversed(position.body), *route][len(route) - 1]

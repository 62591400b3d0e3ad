"""The snakes' territories, as a thought for the picture to show."""

from collections.abc import Sequence

from snakesaver.arena.rules import BoardState
from snakesaver.arena.senses import Senses
from snakesaver.grid.floods import flood
from snakesaver.grid.thoughts import Clause, Label, Territories, Thought


def explain_territories(state: BoardState, names: Sequence[str]) -> Thought:
    senses, board = Senses(state), state.board
    empty = board.everywhere ^ board.mask(cell for snake in state.snakes for cell in snake.body)
    layers: dict[int, Sequence[int]] = {}
    sizes, labels = {}, []
    for snake in state.snakes:
        exits = senses.exits(snake)
        won = senses.territory(snake, exits)
        # The race keeps only its result. A flood within that gives the order of arrival.
        starts, releases = board.mask(exits) & won, map(won.__and__, senses.releases)
        arrivals = flood(board, starts, senses.passable & won, releases)
        layers[snake.seat] = [layer & empty for layer in arrivals]
        sizes[snake.seat] = size = (won & empty).bit_count()
        labels.append(Label(snake.body[0], f"{names[snake.seat]} {size:,}", snake.seat))
    most = max(sizes.values())
    leaders = [names[seat] for seat, size in sizes.items() if size == most]
    leading = f"{leaders[0]} has" if len(leaders) == 1 else f"{len(leaders)} snakes tie for"
    clauses = [
        Clause("Each snake claims the empty cells that it can reach first,", [Territories(layers)]),
        Clause(f"and {leading} the most: {most:,}.", labels),
    ]
    return Thought("territory", 0, clauses)

"""Positions for tests: drawn as pictures, reached by play, or put as Battlesnake requests."""

from itertools import islice, product

from snakesaver.arena.bots import line_up
from snakesaver.arena.match import Match
from snakesaver.arena.rules import BoardState, new_snake
from snakesaver.grid.board import Board, cells_in

ARROWS = "^>v<"
SYMMETRIES = list(product([False, True], repeat=3))


def drawn(picture, symmetry=(False, False, False), **health):
    """A, B... are heads, arrows point towards their head, * is food, and ! marks a cell.

    % is marked food. Returns the position and the marked cells.
    """
    rows = [row.split() for row in picture.strip().splitlines()]
    plain = Board(len(rows[0]), len(rows))
    signs = {plain.cell(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    behind = {
        cell + plain.offsets[ARROWS.index(sign)]: cell
        for cell, sign in signs.items()
        if sign in ARROWS
    }
    mirror, flip, transpose = symmetry
    board = Board(plain.height, plain.width) if transpose else plain

    def turned(cell):
        x, y = plain.xy(cell)
        x, y = plain.width - 1 - x if mirror else x, plain.height - 1 - y if flip else y
        return board.cell(y, x) if transpose else board.cell(x, y)

    snakes = []
    for name, head in sorted((sign, cell) for cell, sign in signs.items() if sign.isupper()):
        body = [head]
        while body[-1] in behind:
            body.append(behind.pop(body[-1]))
        snakes.append(new_snake(board, len(snakes), map(turned, body), health.get(name, 90)))
    assert not behind, "an arrow leads to no head"
    food = board.mask(turned(cell) for cell, sign in signs.items() if sign in "*%")
    marked = {turned(cell) for cell, sign in signs.items() if sign in "!%"}
    return BoardState(board, tuple(snakes), food), marked


def played(board, count, seed, turns=None):
    """The positions of a game between simple bots."""
    names = (["hungry", "cautious", "hunter", "hungry"] * 2)[:count]
    return [turn.before for turn in islice(Match(board, line_up(names), seed).play(), turns)]


def as_request(position, you=0, timeout=500, game="game"):
    board = position.board

    def points(cells):
        return [{"x": x, "y": board.height - 1 - y} for x, y in map(board.xy, cells)]

    snakes = [
        {"id": f"snake-{index}", "name": "Zoë", "latency": "0", "shout": "", "health": health}
        | {"body": points(body), "head": points(body)[0], "length": len(body)}
        for index, (_, body, health, _) in enumerate(position.snakes)
    ]
    return {
        "game": {"id": game, "ruleset": {"name": "standard", "settings": {}}, "timeout": timeout},
        "turn": 7,
        "board": {"width": board.width, "height": board.height, "snakes": snakes}
        | {"food": points(cells_in(position.food)), "hazards": []},
        "you": snakes[you],
    }

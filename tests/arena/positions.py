"""Positions for tests: drawn as pictures, reached by play, or put as Battlesnake requests."""

from itertools import islice, product
from math import gcd
from random import Random

from snakesaver.arena.bots import line_up
from snakesaver.arena.match import Match
from snakesaver.arena.rules import BoardState, hazard_map, new_snake
from snakesaver.arena.rulesets import RULES
from snakesaver.grid.board import Board, cells_in

ARROWS = "^>v<"
SYMMETRIES = list(product([False, True], repeat=3))


def drawn(picture, symmetry=(False, False, False), *, rules="standard", damage=14, **health):
    """A, B... are heads, arrows point towards their head, * is food, and ! marks a cell.

    % is marked food, ~ a hazard and @ food on a hazard. Returns the position and the marked cells.
    """
    rows = [row.split() for row in picture.strip().splitlines()]
    wrapped = "wrapped" in rules
    plain = Board(len(rows[0]), len(rows), wrapped=wrapped)
    signs = {plain.cell(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    behind = {
        plain.step(cell, ARROWS.index(sign)): cell for cell, sign in signs.items() if sign in ARROWS
    }
    mirror, flip, transpose = symmetry
    board = Board(plain.height, plain.width, wrapped=wrapped) if transpose else plain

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
    food = board.mask(turned(cell) for cell, sign in signs.items() if sign in "*%@")
    marked = {turned(cell) for cell, sign in signs.items() if sign in "!%"}
    hazards = hazard_map(board, [turned(c) for c, sign in signs.items() if sign in "~@"], damage)
    return BoardState(board, tuple(snakes), food, hazards, "constrictor" in rules), marked


def played(board, count, seed, turns=None, rules="standard"):
    """The positions of a game between simple bots."""
    names = (["hungry", "cautious", "hunter", "hungry"] * 2)[:count]
    match = Match(board, line_up(names), seed, rules=RULES[rules])
    return [turn.before for turn in islice(match.play(), turns)]


def scrambled(seed):
    """A crowded position in any mode, with hazards of any strength and snakes near starvation."""
    rng = Random(seed)
    board = Board(rng.randint(2, 6), rng.randint(2, 6), wrapped=rng.random() < 0.5)
    constrictor, empty, snakes = rng.random() < 0.25, list(board.cells), []
    while len(snakes) < 3 and empty:
        body = [empty.pop(rng.randrange(len(empty)))]
        for _ in range(rng.randrange(9)):
            if onward := [cell for cell in board.neighbours[body[-1]] if cell in empty]:
                body.append(rng.choice(onward))
                empty.remove(body[-1])
        body += body[-1:] * rng.choice([0, 0, 1, 2])
        snakes.append(new_snake(board, len(snakes), body, rng.choice([1, 1, 2, 15, 16, 29, 100])))
    food = board.mask(cell for cell in empty if not constrictor and rng.random() < 0.25)
    cells = rng.choices(board.cells, k=rng.choice([0, board.area // 3, board.area]))
    hazards = hazard_map(board, cells, rng.choice([14, 14, 50, 100, -10]))
    return BoardState(board, tuple(snakes), food, hazards, constrictor)


def as_request(position, you=0, timeout=500, game="game", latency=0):
    board, damage = position.board, position.hazard_map.damage
    each = min(damage.values(), key=abs, default=14)
    each = gcd(*damage.values()) * (1 if each > 0 else -1) or each
    hazards = [cell for cell, total in damage.items() for _ in range(total // each)]
    modes = ["wrapped"] * board.wrapped + ["constrictor"] * position.constrictor
    ruleset = {"name": "_".join(modes) or "standard", "settings": {"hazardDamagePerTurn": each}}

    def points(cells):
        return [{"x": x, "y": board.height - 1 - y} for x, y in map(board.xy, cells)]

    snakes = [
        {
            "id": f"snake-{index}",
            "name": "Zoë",
            "latency": f"{latency}",
            "shout": "",
            "health": health,
        }
        | {"body": points(body), "head": points(body)[0], "length": len(body)}
        for index, (_, body, health, _) in enumerate(position.snakes)
    ]
    return {
        "game": {"id": game, "ruleset": ruleset, "timeout": timeout},
        "turn": 7,
        "board": {"width": board.width, "height": board.height, "snakes": snakes}
        | {"food": points(cells_in(position.food)), "hazards": points(hazards)},
        "you": snakes[you],
    }

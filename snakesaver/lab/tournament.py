"""`snakesaver tournament`: play arena games without a window, and compare the bots."""

import json
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from snakesaver.arena.bots import line_up
from snakesaver.arena.bots.base import DEFAULT_BUDGET, Entrant
from snakesaver.arena.match import Match, Turn
from snakesaver.arena.placing import check_line_up
from snakesaver.arena.rules import BoardState, Cause
from snakesaver.grid.board import Board, cells_in
from snakesaver.lab.report import print_table, recording, with_progress
from snakesaver.lab.workers import start_workers


class Played(NamedTuple):
    """One game. Everything is by name, as seats rotate."""

    winner: str | None
    turns: int
    deaths: dict[str, Cause]
    drew: list[str]
    moves: Counter[str]
    seconds: dict[str, float]
    record: list[dict[str, Any]]


def play(
    board: Board, entrants: Sequence[Entrant], budget: int, recorded: bool, seed: int
) -> Played:
    names = [entrant.name for entrant in entrants]
    match = Match(board, entrants, seed, budget)
    deaths, record = {}, []
    moves: Counter[str] = Counter()
    for turn in match.play():
        moves.update(names[seat] for seat in turn.decisions)
        deaths.update({names[death.seat]: death.cause for death in turn.deaths})
        if recorded:
            record.append(turn_as_json(turn, names))
    winner = None if match.winner is None else names[match.winner]
    last_standing = match.position.snakes or turn.before.snakes
    drew = [] if winner else [names[snake.seat] for snake in last_standing]
    seconds = dict(zip(names, match.thinking_seconds, strict=True))
    return Played(winner, match.turns, deaths, drew, moves, seconds, record)


def turn_as_json(turn: Turn, names: Sequence[str]) -> dict[str, Any]:
    """In Battlesnake's terms, so y grows upwards. New food first shows in the following turn."""
    board = turn.before.board

    def point(cell: int) -> list[int]:
        x, y = board.xy(cell)
        return [x, board.height - 1 - y]

    def contents(position: BoardState) -> dict[str, Any]:
        return {
            "snakes": [
                {"id": names[seat], "health": health, "body": [point(cell) for cell in body]}
                for seat, body, health, _ in position.snakes
            ],
            "food": [point(cell) for cell in cells_in(position.food & turn.before.food)],
        }

    moves = {names[seat]: move.direction.name.lower() for seat, move in turn.decisions.items()}
    eliminated = {names[death.seat]: death.cause.value for death in turn.deaths}
    return (
        {"width": board.width, "height": board.height}
        | contents(turn.before)
        | {"moves": moves, "after": contents(turn.after) | {"eliminated": eliminated}}
    )


@dataclass
class Standings:
    names: list[str]
    games: int = 0
    turns: int = 0
    wins: Counter[str | None] = field(default_factory=Counter)
    drew: Counter[str] = field(default_factory=Counter)
    deaths: Counter[tuple[str, Cause]] = field(default_factory=Counter)
    moves: Counter[str] = field(default_factory=Counter)
    seconds: Counter[str] = field(default_factory=Counter)

    def add(self, played: Played) -> None:
        self.games += 1
        self.turns += played.turns
        self.wins[played.winner] += 1
        self.drew.update(played.drew)
        self.deaths.update(played.deaths.items())
        self.moves.update(played.moves)
        self.seconds.update(played.seconds)

    def ms_per_move(self, name: str) -> float:
        return round(1000 * self.seconds[name] / self.moves[name], 3)

    def summary(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "draws": self.wins[None],
            "wins": {name: self.wins[name] for name in self.names},
            "deaths": {
                name: {cause.value: self.deaths[name, cause] for cause in Cause}
                for name in self.names
            },
            "mean_turns": round(self.turns / self.games, 1),
            "ms_per_move": {name: self.ms_per_move(name) for name in self.names},
        }

    def rows(self) -> list[dict[str, object]]:
        return [
            {"bot": name, "wins": self.wins[name], "won": f"{self.wins[name] / self.games:.1%}"}
            | {"draws": self.drew[name]}
            | {cause.name.lower(): self.deaths[name, cause] for cause in Cause}
            | {"ms/move": f"{self.ms_per_move(name):.2f}"}
            for name in sorted(self.names, key=lambda name: -self.wins[name])
        ]


def main(args: Namespace) -> int:
    board: Board = args.board
    entrants = line_up(args.bots)
    check_line_up(board, len(entrants))
    budget = DEFAULT_BUDGET if args.budget is None else args.budget
    seeds = range(args.seed, args.seed + args.games)
    standings = Standings([entrant.name for entrant in entrants])
    with recording(args.record) as record, start_workers(min(args.jobs, args.games)) as workers:
        games = workers.map(partial(play, board, entrants, budget, bool(args.record)), seeds)
        for played in with_progress(games, len(seeds), "games"):
            standings.add(played)
            for turn in played.record:
                record(turn)
    if args.json:
        conditions = {"board": str(board), "seed": args.seed, "budget": budget}
        print(json.dumps(standings.summary() | conditions))
    else:
        title = f"{args.games} games on {board} from seed {args.seed}, {standings.wins[None]} drawn"
        print_table(title, standings.rows())
    return 0

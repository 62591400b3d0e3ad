"""`snakesaver tournament`: play arena games without a window, and compare the bots."""

import gzip
import json
import shutil
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from typing import Any, NamedTuple

from snakesaver.arena.bots import line_up
from snakesaver.arena.bots.base import Entrant
from snakesaver.arena.match import Match, Turn
from snakesaver.arena.placing import check_line_up
from snakesaver.arena.remote.api import point
from snakesaver.arena.rules import HAZARD_DAMAGE, BoardState, Cause
from snakesaver.arena.rulesets import RULES, Ruleset
from snakesaver.errors import complain
from snakesaver.files import replacing
from snakesaver.grid.board import Board, cells_in
from snakesaver.lab.report import TOURNAMENT_RECORD, print_table, with_progress
from snakesaver.lab.workers import start_workers

COPY_BYTES = 64 * 1024  # The default on Windows is a megabyte.


class Tournament(NamedTuple):
    board: Board
    entrants: Sequence[Entrant]
    rules: Ruleset
    budget: int
    first_seed: int
    recorded: bool


class MatchResult(NamedTuple):
    """One game, by the bots' names."""

    winner: str | None
    turns: int
    deaths: dict[str, Cause]
    drew: list[str]
    moves: Counter[str]
    seconds: dict[str, float]
    misses: Counter[tuple[str, str]]  # A remote snake's missed moves, by its name and the reason.
    record: bytes  # Gzipped, as a game's lines can come to tens of megabytes.


def play(tournament: Tournament, number: int) -> MatchResult:
    """Play game `number`, counting from 0."""
    board, entrants, rules, budget, first_seed, recorded = tournament
    names = [entrant.name for entrant in entrants]
    match = Match(board, entrants, first_seed + number, budget, rules)
    writer = TurnWriter(match, number)
    deaths, record = {}, BytesIO()
    moves: Counter[str] = Counter()
    with gzip.open(record, "wb", compresslevel=1) as lines:
        for turn in match.play():
            moves.update(names[seat] for seat in turn.decisions)
            deaths.update({names[death.seat]: death.cause for death in turn.deaths})
            if recorded:
                lines.write(writer.line(turn))
    winner = None if match.winner is None else names[match.winner]
    last_standing = match.state.snakes or turn.before.snakes
    drew = [] if winner else [names[snake.seat] for snake in last_standing]
    seconds = dict(zip(names, match.thinking_seconds, strict=True))
    misses = Counter(
        (names[seat], why) for seat, counts in match.misses.items() for why in counts.elements()
    )
    return MatchResult(winner, match.turns, deaths, drew, moves, seconds, misses, record.getvalue())


class TurnWriter:
    """Writes a match's turns in Battlesnake's terms. New food first shows in the next turn."""

    def __init__(self, match: Match, number: int) -> None:
        self._match, self._number = match, number
        self._names = [entrant.name for entrant in match.entrants]
        self._points = {cell: point(match.board, cell) for cell in match.board.cells}

    def line(self, turn: Turn) -> bytes:
        """Return a turn as a line of JSON."""
        match, names, before = self._match, self._names, turn.before
        eliminated = {names[death.seat]: death.cause.value for death in turn.deaths}
        after = turn.after._replace(food=turn.after.food & before.food)
        fields = {
            "game": self._number,
            "seed": match.seed,
            "turn": turn.number - 1,
            "rules": match.rules.name,
            "width": match.board.width,
            "height": match.board.height,
            **self._contents(before),
            "hazards": [self._points[cell] for cell in cells_in(before.hazards)],
            "hazard_damage": HAZARD_DAMAGE,
            "moves": {
                names[seat]: move.direction.name.lower() for seat, move in turn.decisions.items()
            },
            "after": self._contents(after) | {"eliminated": eliminated},
        }
        return json.dumps(fields, separators=(",", ":"), check_circular=False).encode() + b"\n"

    def _contents(self, state: BoardState) -> dict[str, Any]:
        points = self._points
        snakes = [
            {"id": self._names[seat], "health": health, "body": [points[cell] for cell in body]}
            for seat, body, health, _ in state.snakes
        ]
        return {"snakes": snakes, "food": [points[cell] for cell in cells_in(state.food)]}


@dataclass
class Standings:
    """The totals of the games so far."""

    names: list[str]
    games: int = 0
    turns: int = 0
    wins: Counter[str | None] = field(default_factory=Counter)
    drew: Counter[str] = field(default_factory=Counter)
    deaths: Counter[tuple[str, Cause]] = field(default_factory=Counter)
    moves: Counter[str] = field(default_factory=Counter)
    seconds: Counter[str] = field(default_factory=Counter)
    misses: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, result: MatchResult) -> None:
        self.games += 1
        self.turns += result.turns
        self.wins[result.winner] += 1
        self.drew.update(result.drew)
        self.deaths.update(result.deaths.items())
        self.moves.update(result.moves)
        self.seconds.update(result.seconds)
        self.misses.update(result.misses)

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
    entrants = line_up(args.bots)
    check_line_up(args.board, len(entrants))
    rules, recorded = RULES[args.rules], args.record is not None
    tournament = Tournament(args.board, entrants, rules, args.budget, args.seed, recorded)
    standings = Standings([entrant.name for entrant in entrants])
    with (
        replacing(args.record, TOURNAMENT_RECORD) if recorded else nullcontext() as record,
        start_workers(min(args.jobs, args.games)) as workers,
    ):
        results = workers.map(partial(play, tournament), range(args.games))
        for result in with_progress(results, args.games, "games"):
            standings.add(result)
            if record:
                with gzip.open(BytesIO(result.record), "rb") as lines:
                    shutil.copyfileobj(lines, record, COPY_BYTES)
    for (name, why), count in standings.misses.items():
        complain(f"{name} missed {count} of its {standings.moves[name]} moves: {why}")
    if args.json:
        conditions = {"board": str(args.board), "rules": rules.name, "seed": args.seed}
        print(json.dumps(standings.summary() | conditions | {"budget": args.budget}))
    else:
        title = f"{args.games} {rules.name} games on {args.board} from seed {args.seed}"
        print_table(f"{title}, {standings.wins[None]} drawn", standings.rows())
    return 0

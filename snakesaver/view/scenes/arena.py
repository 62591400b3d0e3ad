"""Several snakes fight until one is left."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from snakesaver.arena.bots import line_up
from snakesaver.arena.bots.base import Entrant
from snakesaver.arena.exhibition import exhibition_match, rules_for_game, turns_per_second
from snakesaver.arena.match import Match, Turn
from snakesaver.arena.rules import FULL_HEALTH, BoardState, Cause, Death
from snakesaver.errors import UserError
from snakesaver.grid.board import Board, cells_in
from snakesaver.settings.table import Settings
from snakesaver.view.drawing.hud import Item
from snakesaver.view.scenes.base import Context, Scene, Script, counted
from snakesaver.view.steps import Casualty, Result, SnakeStep, Step

CAUSES = {
    Cause.STARVED: "starved",
    Cause.WALL: "hit the wall",
    Cause.SELF: "hit itself",
    Cause.BODY: "ran into {}",
    Cause.HEAD: "met {} head on",
    Cause.HAZARD: "fell in the zone",
}


class ArenaFacts(NamedTuple):
    turn: int
    state: BoardState
    fates: Mapping[int, str]  # By seat: how each dead snake died.
    wins: Counter[str]


class ArenaScene(Scene[ArenaFacts]):
    smallest_grid = 8
    longest_match = math.inf  # In turns. The rules end a stalemate by themselves.

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.wins: Counter[str] = Counter()
        self.games = 0  # Those begun.
        self.match: Match | None = None

    def entrants(self) -> list[Entrant]:
        try:
            return line_up(self.settings.bots)
        except UserError as error:  # A genome's file can go while the saver runs.
            self.context.notices.append(f"{error}; using the default bots")
            return line_up(Settings.bots)

    def rules_name(self) -> str:
        return rules_for_game(self.settings.rules, self.first_number + self.games)

    def new_game(self, board: Board) -> Script[ArenaFacts]:
        if self.match:
            self.match.close()
        seed, speed = next(self.seeds), self.settings.fixed_speed
        self.match = exhibition_match(board, self.entrants(), seed, self.rules_name(), speed)
        self._speed = speed  # It sets how much the bots think.
        self.games += 1
        return Script(self.match.board, self.play(self.match))

    def play(self, match: Match) -> Iterator[Step[ArenaFacts] | None]:
        names, fates = [entrant.name for entrant in match.entrants], dict[int, str]()
        while not match.over and match.turns < self.longest_match:
            turn = match.step()
            if turn is None:
                yield None
                continue
            fallen = {death.seat: _fate(death, names) for death in turn.deaths}
            casualties = [Casualty(seat, f"{names[seat]} {fate}") for seat, fate in fallen.items()]
            state, facts = turn.before, ArenaFacts(turn.number, turn.before, fates, self.wins)
            food = tuple(cells_in(state.food))
            snakes = _snake_steps(turn, self.settings.show_path)
            yield Step(snakes, food, facts, None, state.hazards, casualties)
            fates = fates | fallen
        state, result = match.state, Result.UNDECIDED
        if match.winner is not None:
            self.wins, result = self.wins + Counter([names[match.winner]]), Result.WON
        resting = [
            SnakeStep(snake.seat, state.board.direction(snake.body[1], snake.body[0]), False)
            for snake in state.snakes
        ]
        facts = ArenaFacts(match.turns, state, fates, self.wins)
        yield Step(resting, tuple(cells_in(state.food)), facts, result, state.hazards)

    @property
    def rate(self) -> float:
        assert self.match
        return turns_per_second(self.match.rules.name, self.settings.fixed_speed)

    @property
    def is_waiting(self) -> bool:
        return self.match is not None and self.match.waiting

    def hud(self, step: Step[ArenaFacts]) -> list[Item]:
        assert self.match
        turn, state, fates, wins = step.facts
        living, items = {snake.seat: snake for snake in state.snakes}, []
        for seat, entrant in enumerate(self.match.entrants):
            name, snake = entrant.name, living.get(seat)
            won = f" · {counted(wins[name], 'win')}" if wins[name] else ""
            if snake is None:
                items.append(Item("", f"{name} {fates[seat]}{won}", 30, None, seat))
            else:
                health = snake.health / FULL_HEALTH
                items.append(Item(name, f"{len(snake.body)} long{won}", 30, health, seat))
        verdict = self.heading()
        if step.result:
            winner = self.match.winner
            words = "A draw" if winner is None else f"{self.match.entrants[winner].name} wins"
            verdict = words, f"in {counted(turn, 'turn')}"
        return [*items, Item(*verdict, 26)]

    def heading(self) -> tuple[str, str]:
        """Return the strong and the quiet words at the end of the HUD."""
        assert self.match
        return self.match.rules.name.capitalize(), f"game {self.games:,}"

    def replay_flags(self) -> list[str]:
        assert self.match
        return [
            *("--bots", ",".join(self.settings.bots), "--rules", self.match.rules.name),
            *("--speed", str(self._speed), "--board", str(self.match.board)),
            *("--seed", str(self.match.seed)),
        ]

    def close(self) -> None:
        if self.match:
            self.match.close()


def _fate(death: Death, names: list[str]) -> str:
    return CAUSES[death.cause].format("" if death.by is None else names[death.by])


def _snake_steps(turn: Turn, with_routes: bool) -> list[SnakeStep]:
    steps = []
    for snake in turn.before.snakes:
        move, body = turn.decisions[snake.seat], snake.body
        opening = body if turn.number == 1 else ()
        tail_moves = body[-1] != body[-2]
        # A route may be worked out only when it is read, and at some cost.
        route = tuple(move.route) if with_routes else ()
        steps.append(SnakeStep(snake.seat, move.direction, tail_moves, route, False, opening))
    return steps


SCENE = ArenaScene

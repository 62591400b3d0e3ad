"""One game between bots, played a slice at a time so that a screen can keep drawing."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from snakesaver.arena.bots.base import DEFAULT_BUDGET, Entrant, Move
from snakesaver.arena.bots.remote import RemoteBot
from snakesaver.arena.placing import opening, shrink_zone, spawn_food
from snakesaver.arena.remote.api import DEFAULT_TIMEOUT_MS, game_object
from snakesaver.arena.rules import BoardState, Death, Snake, advance
from snakesaver.arena.rulesets import STANDARD, Ruleset
from snakesaver.arena.senses import Senses
from snakesaver.colours import Colour
from snakesaver.grid.board import Board
from snakesaver.grid.caching import cached_per_board

STALEMATE_TURNS = 600  # And one more for each cell.


class Turn(NamedTuple):
    number: int  # From 1.
    before: BoardState
    decisions: dict[int, Move]  # By seat, for every snake in `before`.
    after: BoardState  # The survivors, with any food and hazards that have just appeared.
    deaths: list[Death]


class Match:
    """A game in which seat n is `entrants[n]`, and each may spend `budget` units on a move.

    It is `over` when at most one snake is left, when nobody has died for `stalemate_after` turns,
    or after the rules' last turn. `winner` is then a seat, or None for a draw. A remote snake has
    Battlesnake's usual time for each answer.
    """

    def __init__(
        self,
        board: Board,
        entrants: Sequence[Entrant],
        seed: int,
        budget: int = DEFAULT_BUDGET,
        rules: Ruleset = STANDARD,
    ) -> None:
        self.board = _wrapped(board) if rules.wrapped else board
        self.entrants, self.seed, self.budget, self.rules = entrants, seed, budget, rules
        self.stalemate_after = STALEMATE_TURNS + board.area
        self._rng = Random(seed)
        self.state = opening(self.board, len(entrants), self._rng, first_seat=seed)
        if rules.constrictor:
            self.state = self.state._replace(food=0, constrictor=True)
        self.state = self.state._replace(shrinks_in=rules.shrink_every)
        self.turns = 0
        self.waiting = False  # True while there is nothing to do but wait for a remote snake.
        self.slowest_answer = 0.0  # Seconds, among the remote snakes in the last turn.
        self.thinking_seconds = [0.0] * len(entrants)
        self._last_death = 0
        self._bots = [entrant.make() for entrant in entrants]
        self._remotes = {
            seat: bot for seat, bot in enumerate(self._bots) if isinstance(bot, RemoteBot)
        }
        self._game = game_object(board, rules, DEFAULT_TIMEOUT_MS) if self._remotes else {}
        self._owed_an_end: dict[int, Snake] = {}  # Remote snakes as they last were, by seat.
        self._slices = self._play()

    @property
    def over(self) -> bool:
        return (
            len(self.state.snakes) <= 1
            or self.turns - self._last_death >= self.stalemate_after
            or self.turns == self.rules.last_turn
        )

    @property
    def winner(self) -> int | None:
        snakes: Sequence[Snake] = self.state.snakes
        if self.turns == self.rules.last_turn:
            most = max((len(snake.body) for snake in snakes), default=0)
            snakes = [snake for snake in snakes if len(snake.body) == most]
        return snakes[0].seat if len(snakes) == 1 else None

    @property
    def misses(self) -> dict[int, Counter[str]]:
        """By each remote snake's seat, how many moves it has missed for each reason."""
        return {seat: bot.misses for seat, bot in self._remotes.items()}

    @property
    def colours(self) -> dict[int, Colour]:
        """By seat, the colours that remote snakes have asked for."""
        return {seat: colour for seat, bot in self._remotes.items() if (colour := bot.colour)}

    def step(self) -> Turn | None:
        """Do one slice of work, and return the turn if that finished it. It never blocks."""
        return next(self._slices, None)

    def play(self) -> Iterator[Turn]:
        """Yield all the remaining turns, sleeping while remote snakes think."""
        for turn in self._slices:
            if turn:
                yield turn
            elif self.waiting:
                for bot in self._remotes.values():
                    bot.call.wait()

    def close(self) -> None:
        """Tell any remote snakes that the game has ended, without waiting for them."""
        living = {snake.seat: snake for snake in self.state.snakes}
        for seat, snake in self._owed_an_end.items():
            self._remotes[seat].send(
                "end", self._game, self.turns, self.state, living.get(seat, snake)
            )
        self._owed_an_end.clear()

    def _play(self) -> Iterator[Turn | None]:
        self._send("start")
        yield from self._wait_for_remotes()
        while not self.over:
            senses, decisions = Senses(self.state), {}
            asked = self._send("move") if self._remotes else []
            for snake in self.state.snakes:
                if snake in asked:
                    continue
                started = time.perf_counter()
                for decision in self._bots[snake.seat].think(senses, snake, self.budget):
                    decisions[snake.seat] = decision
                    self.thinking_seconds[snake.seat] += time.perf_counter() - started
                    yield None
                    started = time.perf_counter()
            if asked:
                yield from self._wait_for_remotes()
            self.slowest_answer = 0.0
            for snake in asked:
                bot = self._remotes[snake.seat]
                [decisions[snake.seat]] = bot.think(senses, snake, self.budget)
                self.thinking_seconds[snake.seat] += bot.call.seconds
                self.slowest_answer = max(self.slowest_answer, bot.call.seconds)
            turn = self._finish_turn(decisions)
            if self._remotes and self.over:
                self.close()
            yield turn
        yield from self._wait_for_remotes()

    def _send(self, route: str) -> list[Snake]:
        """Begin a call to each living remote snake, and return those snakes."""
        snakes = [snake for snake in self.state.snakes if snake.seat in self._remotes]
        for snake in snakes:
            self._remotes[snake.seat].send(route, self._game, self.turns, self.state, snake)
            self._owed_an_end[snake.seat] = snake
        return snakes

    def _wait_for_remotes(self) -> Iterator[None]:
        for bot in self._remotes.values():
            while bot.call.pending:
                self.waiting = True
                yield
        self.waiting = False

    def _finish_turn(self, decisions: dict[int, Move]) -> Turn:
        before, step = self.state, self.board.step
        heads = [step(snake.body[0], decisions[snake.seat].direction) for snake in before.snakes]
        after, deaths = advance(before, heads)
        self.turns += 1
        if not self.rules.constrictor:
            after = spawn_food(after, self._rng)
        if every := self.rules.shrink_every:
            if self.turns % every == 0:
                after = shrink_zone(after, self._rng)
            after = after._replace(shrinks_in=every - self.turns % every)
        if deaths:
            self._last_death = self.turns
        self.state = after
        return Turn(self.turns, before, decisions, after, deaths)


@cached_per_board
def _wrapped(board: Board) -> Board:
    return Board(board.width, board.height, board.walls, wrapped=True)

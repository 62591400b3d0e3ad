"""One snake fills the board."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from snakesaver.errors import UserError
from snakesaver.files import data_folder
from snakesaver.grid.board import Board
from snakesaver.solo.game import Outcome
from snakesaver.solo.pace import Pace
from snakesaver.solo.saved_game import Moment, SoloGame, describe, moment_of, read_series
from snakesaver.solo.schedule import SIZES
from snakesaver.solo.series import Series
from snakesaver.view.drawing.floor import SOLO_SEAT
from snakesaver.view.drawing.hud import Item
from snakesaver.view.forecast import schedule_for, sign_for
from snakesaver.view.scenes.base import Context, Scene, Script
from snakesaver.view.steps import Result, SnakeStep, Step
from snakesaver.wording import counted, plural

ENDINGS = {
    Outcome.FILLED: (Result.FILLED, "filled the board"),
    Outcome.CRASHED: (Result.CRASHED, "crashed"),
    Outcome.LOOPED: (Result.UNDECIDED, "is going in circles"),
}


class SoloFacts(NamedTuple):
    mode: str
    length: int
    steps: int
    before: Moment | None = None  # The game to save while this step is shown.


class SoloScene(Scene[SoloFacts]):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        path = None
        if context.resumes:
            try:
                path = self._save_path(context.monitor)
            except UserError as error:
                context.notices.append(f"The game is not being saved: {error}")
        self.series = Series(self.seeds, path, context.monitor)
        self.outlasts_screen, self.span = context.resumes, context.span
        self._solo: SoloGame | None = None
        self._pace, self._mode = Pace(SIZES[0]), ""

    @property
    def player_name(self) -> str:
        return self._solo.setup.player if self._solo else ""

    @property
    def speed(self) -> int:
        return round(self.rate)

    @property
    def rate(self) -> float:
        speed = self.context.settings.speed
        return self._pace.rate if isinstance(speed, str) else speed

    def first_number_on(self, monitor: int) -> int:
        with suppress(UserError):
            if self.context.resumes:
                return read_series(_monitor_path(monitor)).rotation.number
        return 0

    def new_game(self, board: Board) -> Script[SoloFacts]:
        """Return the next game, on a board of the schedule's choosing."""
        context, is_first = self.context, self._solo is None
        self.sign = sign_for(self.settings, context.notices)
        schedule = schedule_for(
            self.settings, context.screen, self.sign, context.board, context.span
        )
        self._solo = solo = self.series.next_game(
            replace(schedule, opens_short=not context.preview)
        )
        self._pace = Pace(schedule.stride(solo.setup.player, solo.setup.board))
        self._pass_on_notices()
        if is_first:
            self._first_number = self.series.number
        skip_to = context.skip_to if is_first or context.preview else 0
        steps = self.play(solo, skip_to, schedule.most_steps(solo.setup))
        return Script(solo.setup.board, steps, solo.player.track)

    def play(
        self, solo: SoloGame, skip_to: float, most_steps: float
    ) -> Iterator[Step[SoloFacts] | None]:
        """Yield the game's steps, from when the board is `skip_to` percent full."""
        game, position = solo.game, solo.game.position
        body, area = position.body, position.board.area
        unseen_until, is_shown = min(skip_to / 100 * area, area - 1), False
        before = None
        while game.outcome is None:
            food, length = position.food, len(body)
            if self.series.is_saved and length >= unseen_until:
                before = moment_of(solo, before)
            while (decision := solo.player.decide(position)) is None:
                yield None
            why = solo.player.why(position, decision) if length >= unseen_until else None
            body_before = () if is_shown else tuple(body)
            game.step(decision.direction)
            if decision.stalling and game.steps >= most_steps:
                game.outcome = game.outcome or Outcome.LOOPED
            if length < unseen_until and game.outcome is None:
                self.progress = f"Skipping ahead: {length / area:.0%}"
                yield None
                continue
            is_shown, self.progress, direction = True, "", decision.direction
            if game.outcome is Outcome.CRASHED:
                last = SnakeStep(SOLO_SEAT, direction, False, body=body_before)
                break
            tail_moves = len(body) == length
            move = SnakeStep(
                SOLO_SEAT, direction, tail_moves, decision.route, decision.stalling, body_before
            )
            facts = SoloFacts(decision.mode, length, game.steps, before)
            yield Step((move,), (food,), facts, why=why)
            last = SnakeStep(SOLO_SEAT, direction, False)  # It glides to the middle of its cell.
        assert game.outcome
        result, words = ENDINGS[game.outcome]
        left = (position.food,) if position.free else ()
        yield Step((last,), left, SoloFacts(words, len(body), game.steps), result)

    def shown(self, step: Step[SoloFacts]) -> None:
        assert self._solo
        game, facts, move = self._solo.game, step.facts, step.snakes[0]
        if step.result and game.outcome:
            self.series.finish(game.outcome)
        elif facts.before and self.series.moment:
            self.series.moment = facts.before
        area = game.position.board.area
        self._pace.ease(area if move.stalling else len(move.route), area - facts.length)
        if facts.mode != self._mode:
            self._mode, self.has_news = facts.mode, True

    def hud(self, step: Step[SoloFacts]) -> list[Item]:
        assert self._solo
        (mode, length, steps, _), area = step.facts, self._solo.setup.board.area
        wins, games = self.series.wins, self.series.games
        player = self.player_name.capitalize()
        if self.settings.strategy == "auto":
            player += " (auto)"
        tally = Item(f"{wins:,}", f"{plural(wins, 'win')} in {counted(games, 'game')}", 20)
        return [
            Item(f"{length:,}", f"of {area:,} cells", 19, length / area),
            Item(f"{steps:,}", plural(steps, "step"), 15),
            Item(player, mode, 38),
            tally if games else Item("", "First game", 20),
        ]

    def replay_flags(self) -> list[str]:
        assert self._solo
        if self.context.span:
            return []
        player, level, board = self._solo.setup
        flags = ["--strategy", player, "--level", level, "--board", str(board)]
        sign = ["--sign", self.settings.sign] if self.sign else []
        return [*flags, "--seed", str(self._solo.seed), *sign]

    def save(self) -> None:
        self.series.save(wait=False)
        self._pass_on_notices()

    def close(self) -> None:
        self.series.save()
        self._pass_on_notices()

    def _save_path(self, monitor: int) -> Path:
        if span := self.context.span:  # Each arrangement keeps its game for when it comes back.
            shape = describe(span.board(SIZES[-1])).encode()
            return _monitor_path(monitor).with_name(f"span-{zlib.crc32(shape):08x}.json")
        return _monitor_path(monitor)

    def _pass_on_notices(self) -> None:
        self.context.notices += self.series.notices
        self.series.notices.clear()


def _monitor_path(monitor: int) -> Path:
    return data_folder() / "games" / f"monitor-{monitor}.json"


SCENE = SoloScene

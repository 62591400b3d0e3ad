"""What every scene shares: a game that is played a little ahead of its picture.

The queue of steps between the two lets a player think in slices across frames without a
stutter, and lets the HUD leave a corner before the head arrives.
"""

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from typing import Generic, NamedTuple, Protocol, TypeVar

from snakesaver.grid.board import Board, fit_board
from snakesaver.settings.table import Settings
from snakesaver.view.drawing.effects import Effects, Wave
from snakesaver.view.drawing.floor import Floor
from snakesaver.view.drawing.hud import Hud, Panel
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.theme import Colour, load_theme

LOOKAHEAD_SECONDS = 2
BATCH_STEPS = 12  # Thinking for several steps at once finds the processor's caches warm.
THINKING_SHARE = 0.22  # Of the time between frames; doubled when the queue runs low.
LONGEST_THOUGHT = 0.04
AT_REST = 0.5  # The phase at which a head is in the middle of its cell.


class Moment(Protocol):
    """One step of a game, as the picture needs it."""

    @property
    def busy(self) -> int:
        """The mask of the heads and the food."""

    @property
    def last(self) -> bool:
        """The game ends half way through this step."""


Step = TypeVar("Step", bound=Moment)


class Ending(NamedTuple):
    title: str
    colour: Colour
    detail: str
    seconds: float
    wave: Wave | None


class Scene(ABC, Generic[Step]):
    """One kind of game, played again and again. It never sleeps and never reads events."""

    smallest_grid = 4
    pace = 1.0  # Its steps for each one of the `speed` setting.
    hud_stay = 0.6

    def __init__(self, settings: Settings, seeds: Iterator[int]) -> None:
        self.settings, self.seeds = settings, seeds
        self.theme = load_theme(settings.theme)
        self.notices: list[str] = []  # For the show to pass on to the user.

    @abstractmethod
    def play(self, board: Board) -> Iterator[Step | None]:
        """A new game's steps, with None after each slice of thinking."""

    @abstractmethod
    def begin_step(self, step: Step) -> None: ...

    @abstractmethod
    def finish_step(self, step: Step) -> None: ...

    @abstractmethod
    def end(self, step: Step) -> Ending: ...

    @abstractmethod
    def snakes(self, stage: Stage, step: Step) -> list[Sprite]:
        """Lay the snakes and their routes on the floor, and return their heads."""

    @abstractmethod
    def panel(self, stage: Stage, step: Step) -> Panel: ...

    def waiting(self, stage: Stage) -> list[Sprite]:
        """What to show until the first step is known."""
        return []

    def close(self) -> None:
        """Put away anything that should outlast this launch."""

    def board_for(self, screen: tuple[int, int]) -> Board:
        return fit_board(screen, max(self.smallest_grid, self.settings.grid_size))

    def start(self, screen: tuple[int, int]) -> None:
        self.floor = Floor(self.board_for(screen))
        self.effects = Effects()
        self.hud = Hud(self.hud_stay)
        self.step: Step | None = None
        self.steps_shown = 0
        self.phase = AT_REST
        self.ending: Ending | None = None
        self.ended_for = 0.0
        self._queue: deque[Step] = deque()
        self._game = self.play(self.floor.board)

    @property
    def rate(self) -> float:
        return self.settings.speed * self.pace

    @property
    def finished(self) -> bool:
        return self.ending is not None and self.ended_for >= self.ending.seconds

    def advance(self, seconds: float) -> None:
        self.effects.now += seconds
        if self.ending:
            self.ended_for += seconds
            if self.ending.wave:
                self.ending.wave.show(self.ended_for)
            return
        self._think(seconds)
        self._move(seconds * self.rate)

    def step_once(self) -> None:
        """Move on to the middle of the next cell, if the move is known by now."""
        if not self.ending:
            self._think(1)
            self._move(AT_REST - self.phase + (self.phase >= AT_REST - 1e-9))
            self.hud.refresh()

    def _think(self, seconds: float) -> None:
        queue, wanted = self._queue, LOOKAHEAD_SECONDS * self.rate
        if len(queue) >= wanted:
            return
        allowed = seconds * THINKING_SHARE * (2 if len(queue) < wanted / 4 else 1)
        deadline = time.perf_counter() + (
            min(allowed, LONGEST_THOUGHT) if self.step else LONGEST_THOUGHT
        )
        for step in self._game:
            if step is not None:
                queue.append(step)
            if len(queue) >= wanted + BATCH_STEPS or time.perf_counter() > deadline:
                break

    def _move(self, steps: float) -> None:
        if self.step is None:
            if not self._queue:
                return
            self.step, steps = self._queue.popleft(), 0
            self.begin_step(self.step)
        self.phase += steps
        while self.phase >= 1 and self._queue:
            self.phase -= 1
            self.finish_step(self.step)
            self.steps_shown += 1
            self.step = self._queue.popleft()
            self.begin_step(self.step)
        self.phase = min(self.phase, 1)  # A slow player is waited for; the time is not made up.
        if self.step.last and self.phase >= AT_REST:
            self.phase = AT_REST
            self.ending = self.end(self.step)
            self.hud.refresh()

    def sprites(self, stage: Stage) -> list[Sprite]:
        step = self.step
        if step is None:
            return self.waiting(stage)
        sprites = self.effects.food_sprites(stage) + self.snakes(stage, step)
        sprites += self.effects.sprites(stage)
        if self.settings.show_hud:
            now = self.effects.now
            sprites += self.hud.sprites(stage, now, lambda _: self.panel(stage, step), self._busy)
        if self.ending:
            sprites.append(self._banner(stage, self.ending, step))
        return sprites

    def _busy(self) -> tuple[list[int], int]:
        assert self.step
        return [self.step.busy, *(step.busy for step in self._queue)], 2 + int(0.3 * self.rate)

    def _banner(self, stage: Stage, ending: Ending, step: Step) -> Sprite:
        """In the half of the screen where it hides less of what ended the game."""
        detail = "" if stage.is_thumbnail else ending.detail
        card = stage.lettering.card(ending.title, ending.colour, detail, 2.1 if detail else 1.6)
        middle = stage.board.cell(0, stage.board.height // 2)
        busy_below = 2 * (step.busy >> middle).bit_count() >= step.busy.bit_count()
        return stage.floating(card, 0.3 if busy_below else 0.7)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

"""One snake fills the board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from snakesaver.grid.board import Board
from snakesaver.settings.table import Settings
from snakesaver.solo.game import Outcome
from snakesaver.solo.players.base import Decision
from snakesaver.solo.run import Run, new_game
from snakesaver.view.drawing.effects import Wave
from snakesaver.view.drawing.floor import Line
from snakesaver.view.drawing.hud import Panel
from snakesaver.view.drawing.snake import SnakeView
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.drawing.tiles import LineStyle
from snakesaver.view.scenes.base import Ending, Scene, counted
from snakesaver.view.theme import ALARM, ASH, GOLD, WHITE, ramp


class SoloStep(NamedTuple):
    decision: Decision
    food: tuple[int, ...]
    tail_moves: bool
    steps: int
    busy: int
    outcome: Outcome | None

    @property
    def last(self) -> bool:
        return self.outcome is not None


class SoloScene(Scene[SoloStep]):
    def __init__(self, settings: Settings, seeds: Iterator[int], skip_to: float = 0) -> None:
        super().__init__(settings, seeds)
        self.run = Run(settings.strategy)
        self._skip_to = skip_to
        self._skipped = 0.0

    def play(self, board: Board) -> Iterator[SoloStep | None]:
        self.run.strategy = self.settings.strategy
        self._player_name = self.run.next_player
        game, player = new_game(self._player_name, board, next(self.seeds))
        position, bit = game.position, board.bit
        body = position.body
        unseen_until = min(self._skip_to / 100 * board.area, board.area - 1)
        self._skip_to, shown = 0, False
        while game.outcome is None:
            decision = player.decide(position)
            if decision is None:
                yield None
                continue
            head, tail, food, length = body[-1], body[0], position.food, len(body)
            game.step(decision.direction)
            last = decision
            crashed = game.outcome is Outcome.CRASHED
            if not shown:
                if length < unseen_until and game.outcome is None:
                    self._skipped = length / board.area
                    yield None
                    continue
                before = list(body) if crashed else [tail] * (len(body) == length) + list(body)[:-1]
                self._set_out(before, decision, player.track)
                shown, self._skipped = True, 0
            moves, busy = len(body) == length and not crashed, bit[head] | bit[food]
            yield SoloStep(
                decision, (food,), moves, game.steps, busy, game.outcome if crashed else None
            )
        if not crashed:  # Glide on to the middle of the last cell.
            left = (position.food,) if position.free else ()
            rest = last._replace(route=())
            yield SoloStep(rest, left, False, game.steps, bit[body[-1]], game.outcome)

    def _set_out(self, body: list[int], first: Decision, track: Sequence[int]) -> None:
        floor, theme = self.floor, self.theme
        colours = ramp(theme.snake, max(32, floor.board.width + floor.board.height))
        self.snake = SnakeView(floor, body, first.direction, colours)
        self._track = track
        self._track_line = Line(floor, LineStyle(0, theme.path, 26, 0.04))
        self._route_lines = (
            Line(floor, LineStyle(1, theme.path, 105, 0.05)),
            Line(floor, LineStyle(1, GOLD, 150, 0.05)),
        )
        self._routed: tuple[SoloStep | None, bool] = None, False

    def begin_step(self, step: SoloStep) -> None:
        self.snake.begin_step(step.decision.direction, step.tail_moves)
        self.effects.set_food(step.food)

    def finish_step(self, step: SoloStep) -> None:
        self.snake.finish_step()

    def end(self, step: SoloStep) -> Ending:
        assert step.outcome
        self.run.count(step.outcome)
        snake, area = self.snake, self.floor.board.area
        if step.outcome is Outcome.FILLED:
            self.effects.fireworks(snake, (WHITE, *self.theme.rivals))
            detail = f"{area:,} cells in {step.steps:,} steps"
            return Ending("Board filled", GOLD, detail, 4, Wave(snake, GOLD, 0.95))
        detail = f"{len(snake.segments):,} of {area:,} cells after {counted(step.steps, 'step')}"
        if step.outcome is Outcome.LOOPED:
            return Ending("Loop detected", self.theme.text, detail, 2.6, Wave(snake, ASH, 0.85))
        snake.alive = False
        for _ in range(12):
            self.effects.spark(snake.segments[-1].cell, ALARM, 0.45, 2.2)
        return Ending("Crashed", ALARM, detail, 2.6, Wave(snake, ASH, 0.85))

    def snakes(self, stage: Stage, step: SoloStep) -> list[Sprite]:
        show = self.settings.show_path
        if step is not self._routed[0] or show != self._routed[1]:
            if show != self._routed[1] and self._track:
                self._track_line.lay(self._track[-1], self._track if show else (), self._track[0])
            self._routed = step, show
            decision = step.decision
            self._route_lines[not decision.stalling].lift()
            route = decision.route if show else ()
            self._route_lines[decision.stalling].lay(self.snake.segments[-1].cell, route)
        return [self.snake.pose(stage, self.phase)]

    def waiting(self, stage: Stage) -> list[Sprite]:
        if not self._skipped:
            return []
        title = f"Skipping ahead: {self._skipped:.0%}"
        return [stage.floating(stage.lettering.card(title, self.theme.text))]

    def panel(self, stage: Stage, step: SoloStep) -> Panel:
        theme, length, area = self.theme, len(self.snake.segments), stage.board.area
        panel = Panel(stage, 13.6, 3.9)
        panel.write(f"{length:,} / {area:,}", 0, 0.45, theme.text, size=1.1, bold=True)
        panel.write(counted(step.steps, "step"), panel.width, 0.55, anchor=1)
        panel.bar(0, 1.5, panel.width, length / area, theme.snake[0])
        mode_colour = GOLD if step.decision.stalling else theme.text
        panel.write(step.decision.mode.capitalize(), 0, 2.4, mode_colour)
        auto = "auto: " if self.run.strategy == "auto" else ""
        panel.write(auto + self._player_name, 0, 3.5, size=0.7)
        tally = f"{counted(self.run.games, 'game')} · {counted(self.run.wins, 'win')}"
        panel.write(tally, panel.width, 3.5, size=0.7, anchor=1)
        return panel

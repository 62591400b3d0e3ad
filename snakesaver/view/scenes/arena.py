"""Several snakes fight until one is left."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from snakesaver.arena.bots import line_up
from snakesaver.arena.bots.base import SCREEN_BUDGET, Entrant, Move
from snakesaver.arena.match import Match
from snakesaver.arena.rules import FULL_HEALTH, BoardState, Cause, Death
from snakesaver.errors import UserError
from snakesaver.grid.board import Board, Direction, cells_in
from snakesaver.settings.table import Settings
from snakesaver.view.drawing.effects import Wave
from snakesaver.view.drawing.floor import Line
from snakesaver.view.drawing.hud import Panel
from snakesaver.view.drawing.snake import SnakeView
from snakesaver.view.drawing.stage import Sprite, Stage
from snakesaver.view.drawing.tiles import LineStyle
from snakesaver.view.scenes.base import Ending, Scene, counted
from snakesaver.view.theme import ALARM, ASH, BLACK, WHITE, mix, ramp

ROW = 1.15  # Ems.
LOW_HEALTH = 25
CAUSES = {
    Cause.STARVED: "starved",
    Cause.WALL: "hit the wall",
    Cause.SELF: "hit itself",
    Cause.BODY: "ran into {}",
    Cause.HEAD: "met {} head on",
}


class ArenaStep(NamedTuple):
    number: int
    before: BoardState
    decisions: dict[int, Move]  # By seat. None at all in the last step.
    deaths: list[Death]

    @property
    def busy(self) -> int:
        return self.before.board.mask(snake.body[0] for snake in self.before.snakes)

    @property
    def last(self) -> bool:
        return not self.decisions


class ArenaScene(Scene[ArenaStep]):
    smallest_grid = 8
    pace = 0.25
    hud_stay = 2.5
    panel_width = 15.5
    longest_match = math.inf  # In turns. The rules end a stalemate by themselves.

    def __init__(self, settings: Settings, seeds: Iterator[int]) -> None:
        super().__init__(settings, seeds)
        self.wins: Counter[str] = Counter()
        self.games = 0

    def entrants(self) -> list[Entrant]:
        try:
            return line_up(self.settings.bots)
        except UserError as error:  # A genome's file can go while the saver runs.
            self.notices.append(f"{error}; using the default bots")
            self.settings = replace(self.settings, bots=Settings.bots)
            return line_up(Settings.bots)

    def play(self, board: Board) -> Iterator[ArenaStep | None]:
        entrants = self.entrants()
        self.names = [entrant.name for entrant in entrants]
        # More thinkers, or a faster pace, share out the same work for each second.
        thinkers = max(1, sum(name.startswith("futures") for name in self.names))
        haste = max(1, self.settings.speed / Settings.speed)
        match = Match(board, entrants, next(self.seeds), round(SCREEN_BUDGET / thinkers / haste))
        self._views: dict[int, tuple[SnakeView, Line]] = {}
        self._fallen: dict[int, str] = {}
        self._routed: tuple[int, bool] | None = None
        while not match.over and match.turns < self.longest_match:
            turn = match.step()
            yield turn and ArenaStep(turn.number, turn.before, turn.decisions, turn.deaths)
        yield ArenaStep(match.turns, match.position, {}, [])

    def begin_step(self, step: ArenaStep) -> None:
        for seat, body, _, _ in step.before.snakes:
            if step.last:
                view = self._views[seat][0]
                view.begin_step(Direction(view.segments[-1].entry), False)
                continue
            direction = step.decisions[seat].direction
            if seat not in self._views:
                self._set_out(seat, body[0], direction)
            self._views[seat][0].begin_step(direction, body[-1] != body[-2])
        self.effects.set_food(cells_in(step.before.food))

    def _set_out(self, seat: int, cell: int, direction: Direction) -> None:
        colour = self.theme.rivals[seat]
        colours = ramp((mix(colour, WHITE, 0.08), mix(colour, BLACK, 0.12)), 12)
        self._views[seat] = (
            SnakeView(self.floor, [cell], direction, colours),
            Line(self.floor, LineStyle(seat, colour, 90, 0.06)),
        )

    def finish_step(self, step: ArenaStep) -> None:
        for death in step.deaths:
            view, line = self._views.pop(death.seat)
            colour = self.theme.rivals[death.seat]
            cause = CAUSES[death.cause].format("" if death.by is None else self.names[death.by])
            self._fallen[death.seat] = cause
            self.effects.shatter(view, colour)
            caption = f"{self.names[death.seat]} {cause}"
            self.effects.caption(view.segments[-1].cell, caption, colour)
            line.lift()
        for view, _ in self._views.values():
            view.finish_step()

    def end(self, step: ArenaStep) -> Ending:
        self.games += 1
        turns, survivors = counted(step.number, "turn"), step.before.snakes
        if len(survivors) != 1:
            why = f"{len(survivors)} are left" if survivors else "Nobody is left"
            return Ending("Draw", self.theme.text, f"{why} after {turns}", 3, None)
        seat = survivors[0].seat
        view, colour = self._views[seat][0], self.theme.rivals[seat]
        self.wins[self.names[seat]] += 1
        self.effects.fireworks(view, (colour, WHITE, colour, WHITE))
        detail = f"Last one left after {turns}"
        return Ending(f"{self.names[seat]} wins", colour, detail, 3, Wave(view, WHITE, 0.25))

    def snakes(self, stage: Stage, step: ArenaStep) -> list[Sprite]:
        show = self.settings.show_path and not step.last
        if self._routed != (step.number, show):
            self._routed = step.number, show
            for seat, (view, line) in self._views.items():
                line.lay(view.segments[-1].cell, step.decisions[seat].route if show else ())
        return [view.pose(stage, self.phase) for view, _ in self._views.values()]

    def panel(self, stage: Stage, step: ArenaStep) -> Panel:
        panel = Panel(stage, self.panel_width, ROW * (len(self.names) + 0.75))
        self.scoreboard(panel, step, 0.3, f"game {self.games + (not self.ending):,}")
        return panel

    def scoreboard(self, panel: Panel, step: ArenaStep, top: float, heading: str) -> None:
        panel.write(heading, 0, top, size=0.65)
        panel.write("length", 8, top, size=0.65, anchor=1)
        panel.write("health", 8.8, top, size=0.65)
        panel.write("wins", panel.width, top, size=0.65, anchor=1)
        living = {snake.seat: snake for snake in step.before.snakes}
        for seat, name in enumerate(self.names):
            y, colour, snake = top + ROW * (seat + 1), self.theme.rivals[seat], living.get(seat)
            panel.write(name, 0, y, colour if snake else mix(colour, ASH, 0.6), bold=True, room=5.4)
            panel.write(f"{self.wins[name]:,}", panel.width, y, self.theme.text, anchor=1)
            if snake is None:
                panel.write(self._fallen[seat], 5.9, y, size=0.7, room=panel.width - 7.2)
                continue
            panel.write(str(len(snake.body)), 8, y, self.theme.text, anchor=1)
            health = ALARM if snake.health < LOW_HEALTH else colour
            panel.bar(8.8, y, 4.2, snake.health / FULL_HEALTH, health)

"""A population learns between frames, while its leaders play a predator on screen."""

import time
from collections.abc import Iterator, Sequence
from functools import lru_cache

import pygame
from pygame import Surface

from snakesaver.arena.bots.base import Entrant
from snakesaver.arena.evolution.live import LiveEvolution
from snakesaver.arena.evolution.population import Record
from snakesaver.settings.table import Settings
from snakesaver.view.drawing.hud import Panel
from snakesaver.view.drawing.stage import Stage
from snakesaver.view.scenes.arena import ROW, ArenaScene, ArenaStep
from snakesaver.view.theme import Colour

LEARNING_SHARE = 0.11  # Of one core.
LONGEST_LESSON = 0.012  # Seconds in one frame.
CURVE_HEIGHT = 3.4
FORMULA_LINES = 3


class EvolutionScene(ArenaScene):
    longest_match = 400  # By then there are better leaders to show.

    def __init__(self, settings: Settings, seeds: Iterator[int]) -> None:
        super().__init__(settings, seeds)
        self.learner = LiveEvolution(next(seeds))
        self.notices = self.learner.notices
        self._time_in_hand = 0.0

    def entrants(self) -> list[Entrant]:
        self._on_show = self.learner.generation
        return self.learner.entrants()

    def close(self) -> None:
        self.learner.close()

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        self._time_in_hand = min(LONGEST_LESSON, self._time_in_hand + LEARNING_SHARE * seconds)
        started = time.perf_counter()
        while time.perf_counter() < started + self._time_in_hand:
            self.learner.work()
        self._time_in_hand -= time.perf_counter() - started  # An overrun is paid back.

    def panel(self, stage: Stage, step: ArenaStep) -> Panel:
        learner, theme = self.learner, self.theme
        scores_top = CURVE_HEIGHT + 3.9
        formula_top = scores_top + ROW * len(self.names) + 1.4
        panel = Panel(stage, self.panel_width, formula_top + 0.95 * FORMULA_LINES + 0.4)
        accent, width = theme.rivals[0], panel.width
        panel.write(f"Generation {learner.generation:,}", 0, 0.45, theme.text, size=1.1, bold=True)
        panel.bar(0, 1.5, width, learner.progress, accent)
        history = learner.history
        panel.write("fitness", 0, 2.4, size=0.65)
        if history:
            best, mean = history[-1].best, history[-1].mean
            panel.write(f"best {best:.2f}", width - 4.2, 2.4, accent, size=0.65, anchor=1)
            panel.write(f"mean {mean:.2f}", width, 2.4, size=0.65, anchor=1)
        size = panel.pixels(width), panel.pixels(CURVE_HEIGHT)
        curves = _curves(size, history, accent, theme.quiet_text)
        panel.put(curves, 0, 3 + CURVE_HEIGHT / 2)
        self.scoreboard(panel, step, scores_top, f"generation {self._on_show:,}")
        panel.write("The newest leader scores each move by", 0, formula_top, size=0.65)
        panel.paragraph(learner.formula, formula_top + 0.95, FORMULA_LINES, accent)
        return panel


@lru_cache(1)
def _curves(
    size: tuple[int, int], history: Sequence[Record], best: Colour, mean: Colour
) -> Surface:
    """Best and mean fitness by generation, from 0 at the bottom to 1 at the top."""
    large = Surface((4 * size[0], 4 * size[1]), pygame.SRCALPHA)
    large.fill((*mean, 14))
    stroke = max(4, large.height // 36)
    inside = large.get_rect().inflate(-2 * stroke, -2 * stroke)
    last = max(10, history[-1].generation) if history else 1
    for name, colour in (("mean", mean), ("best", best)):
        points = [
            (
                inside.left + inside.width * (record.generation - 1) / (last - 1),
                inside.bottom - inside.height * getattr(record, name),
            )
            for record in history
        ]
        if len(points) > 1:
            pygame.draw.lines(large, colour, False, points, stroke)
        if points:
            pygame.draw.circle(large, colour, points[-1], stroke * 1.3)
    return pygame.transform.smoothscale(large, size)

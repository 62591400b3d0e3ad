"""A population learns between frames, while its leaders play a predator on screen."""

import time

from snakesaver.arena.bots.base import Entrant
from snakesaver.arena.evolution.live import LiveEvolution
from snakesaver.arena.rulesets import STANDARD
from snakesaver.view.drawing.chart import Chart
from snakesaver.view.scenes.arena import ArenaScene
from snakesaver.view.scenes.base import Context

LEARNING_SHARE = 0.025  # Of one core.
LESSON_SECONDS = 0.006  # Learning in a few long bursts finds the processor's caches warm.
FEWEST_GENERATIONS_CHARTED = 10


class EvolutionScene(ArenaScene):
    longest_match = 400  # By then there are better leaders to show.
    has_chart = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.learner = LiveEvolution(next(self.seeds), saving=not context.preview)
        self._time_in_hand = 0.0
        self._chart: tuple[int, Chart] | None = None

    def entrants(self) -> list[Entrant]:
        self._on_show = self.learner.generation
        return self.learner.entrants()

    def rules_name(self) -> str:
        return STANDARD.name  # The rules that the population learns under.

    def heading(self) -> tuple[str, str]:
        return "", f"Generation {self._on_show:,}"

    def replay_flags(self) -> list[str]:
        return []

    def work(self, seconds: float) -> None:
        self._time_in_hand += LEARNING_SHARE * seconds
        if self._time_in_hand < LESSON_SECONDS:
            return
        started = time.perf_counter()
        while time.perf_counter() < started + self._time_in_hand:
            self.learner.work()
        self._time_in_hand -= time.perf_counter() - started  # An overrun is paid back.
        while self.learner.notices:
            self.context.notices.append(self.learner.notices.pop(0))

    def chart(self) -> Chart:
        generation = self.learner.generation
        if self._chart is None or self._chart[0] != generation:
            self._chart = generation, self._draw_up_chart()
        return self._chart[1]

    def _draw_up_chart(self) -> Chart:
        learner, history = self.learner, self.learner.history
        span = max(FEWEST_GENERATIONS_CHARTED, learner.generation - 1) - 1
        return Chart(
            f"Generation {learner.generation:,}",
            f"Best {history[-1].best:.0%}" if history else "Best",
            tuple(((record.generation - 1) / span, record.best) for record in history),
            f"Average {history[-1].mean:.0%}" if history else "Average",
            tuple(((record.generation - 1) / span, record.mean) for record in history),
            "Score against predators, by generation",
            learner.leader_in_words,
        )

    def close(self) -> None:
        super().close()
        self.learner.close()


SCENE = EvolutionScene

"""A population learns between frames, while its leader plays on screen the duel it is bred for."""

import time

from snakesaver.arena.bots import BOTS, LEADER
from snakesaver.arena.bots.evolved import genome_entrant
from snakesaver.arena.evolution.generation import PREDATORS
from snakesaver.arena.evolution.live import LiveEvolution
from snakesaver.arena.evolution.live_generation import DUEL, DUEL_TURNS
from snakesaver.arena.evolution.wording import habits, in_words
from snakesaver.arena.match import Match
from snakesaver.grid.board import Board
from snakesaver.view.drawing.chart import Chart, Curve
from snakesaver.view.drawing.hud import Item
from snakesaver.view.scenes.arena import ArenaFacts, ArenaScene
from snakesaver.view.scenes.base import Context
from snakesaver.view.steps import Step

LEARNING_SHARE = 0.025  # Of one core.
LESSON_SECONDS = 0.006  # Learning in a few long bursts finds the processor's caches warm.
ANCESTOR = "ancestor"
RIVALS = (*PREDATORS, ANCESTOR)  # In turn.


class EvolutionScene(ArenaScene):
    has_chart = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.learner = LiveEvolution(next(self.seeds), saving=not context.preview)
        self._time_in_hand = 0.0
        self._chart: tuple[int, Chart] | None = None

    def new_match(self, board: Board, seed: int) -> Match:
        self.learner.board = board
        leader, name = self.learner.leader, RIVALS[(self.first_number + self.games) % len(RIVALS)]
        if name == ANCESTOR and leader.ancestor:
            rival = genome_entrant(ANCESTOR, leader.ancestor)
        else:
            rival = BOTS[name if name in PREDATORS else PREDATORS[-1]]
        return Match(board, [genome_entrant(LEADER, leader.genome), rival], seed, rules=DUEL)

    def cast(self, match: Match) -> list[tuple[str, str]]:
        return [(entrant.name.capitalize(), "") for entrant in match.entrants]

    def title(self, match: Match) -> str:
        rival = match.entrants[1].name
        return f"The leader meets {'its first ancestor' if rival == ANCESTOR else rival.title()}"

    def heading(self, step: Step[ArenaFacts]) -> Item:
        return Item("", f"turn {step.facts.turn} of {DUEL_TURNS}", 20)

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
        learner, history = self.learner, self.learner.population.history
        best = tuple((record.generation, record.best) for record in history)
        # In a save from 2.0.0 the mean was of other games than the best, and may be above it.
        mean = tuple((record.generation, min(record.mean, record.best)) for record in history)
        older = [habit for habit in habits(learner.leader.genome) if habit not in learner.news]
        notes = [("The leader", in_words(older))] if older or not learner.news else []
        if learner.news:
            notes.append(("Newly learned", in_words(learner.news)))
        return Chart(
            f"Generation {learner.generation:,}",
            Curve("Best", best),
            Curve("Average", mean),
            "Duels won, by generation",
            tuple(notes),
        )

    def close(self) -> None:
        super().close()
        self.learner.close()


SCENE = EvolutionScene
